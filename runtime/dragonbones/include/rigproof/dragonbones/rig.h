#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "rigproof/bone_offset.h"
#include "rigproof/dragonbones/asset.h"
#include "rigproof/dragonbones/boxes.h"
#include "rigproof/dragonbones/controls.h"
#include "rigproof/dragonbones/event.h"
#include "rigproof/dragonbones/playback.h"
#include "rigproof/draw_list.h"
#include "rigproof/listeners.h"

namespace rigproof::dragonbones {

namespace play {
struct Run;
struct World;
}  // namespace play

/// One animated instance of an armature; y points down. One thread at a time may use it. Rigs share nothing
/// but their asset, which they keep alive.
///
/// A call throws Error, and changes nothing, if it is given a name that the armature lacks or a number that
/// is not finite, or if the rig has been moved from. Changes show after the next advance.
class Rig {
 public:
  /// In the setup pose, with nothing playing. Without a name it is the file's first armature.
  explicit Rig(const Asset& asset, std::optional<std::string_view> armature = {});
  Rig(Rig&&) noexcept = default;
  Rig& operator=(Rig&&) noexcept = default;
  ~Rig() = default;

  /// Plays in place of everything else, from the start. `times` 0 loops for ever; unset, the asset decides.
  Playback play(std::string_view animation, std::optional<int> times = {});
  Playback fade_in(std::string_view animation, const FadeDef& def = {});
  /// Resumes the latest run if it is stopped, or else plays it again. With none, plays the default animation.
  Playback play_default(std::optional<int> times = {});
  /// As `play`, from a place in the animation.
  Playback play_from(std::string_view animation, Position start, std::optional<int> times = {});
  /// Shows that place in the animation, in place of everything else, and holds it.
  Playback stop_at(std::string_view animation, Position place);
  /// Drops every run at once, without events. The pose stays.
  void reset();
  /// The latest run of this animation, on this layer if one is given, or else the latest of any. The handle
  /// is false if there is none. Runs that a blend node steers do not count.
  [[nodiscard]] Playback playback(std::optional<std::string_view> animation = {},
                                  std::optional<int> layer = {}) const;
  /// The same, but those do count, as in the reference's `getState`.
  [[nodiscard]] Playback any_playback(std::string_view animation, std::optional<int> layer = {}) const;
  /// What it can play now.
  [[nodiscard]] std::vector<AnimationInfo> animations() const;
  /// Holds every playhead.
  void stop();
  /// Holds all time, that of fades and of nested rigs too, until `play` or `fade_in`. An advance still poses.
  void set_paused(bool paused);
  /// Scales time for this rig and those nested in it.
  void set_speed(double factor);

  /// Moves on by 0 or more seconds, then tells the listeners what happened. A listener may make any call on
  /// the rig but this one. Only an advance that starts an animation or shows something new may allocate.
  /// As in the reference, a step of 0 does nothing at all.
  void advance(double seconds);
  /// An advance that takes no time, and so shows what other calls have changed.
  void pose();
  /// What to draw, nested rigs included. It lasts until the rig next changes.
  [[nodiscard]] DrawList draw_list();
  /// The bounding boxes on show, in drawing order, nested rigs included.
  [[nodiscard]] std::span<const BoxItem> boxes();

  /// Hears every event, those of nested rigs too. With no listener, no event is made.
  ListenerId on_event(std::function<void(const Event&)> listener);
  /// Hears only sounds, each after the listeners above.
  ListenerId on_sound(std::function<void(const Event&)> listener);
  void remove_listener(ListenerId id);

  void set_flip(bool x, bool y);
  /// Maps the root rig's space to the game's: its draw list, boxes, bones and hit tests are then in that.
  void set_placement(const Matrix& placement);
  /// Slots that the skin leaves out get what the default skin gives them.
  void set_skin(std::string_view skin);
  /// Shows one of the slot's displays at once, or nothing for -1, until an animation changes it.
  void set_display(std::string_view slot, int index);
  /// Puts a new rig of the same asset in place of the slot's current display. Unset, it removes one.
  void nest(std::string_view slot, std::optional<std::string_view> armature);
  /// The same with a rig of any asset.
  void nest_from(std::string_view slot, const Donor& donor);
  /// Whether this nested rig takes its host's speed and animations, and starts anew whenever it appears.
  void set_inherit_animation(bool inherit);

  /// Stays until the next call for that bone. It has no effect on a surface.
  void set_offset(std::string_view bone, const BoneOffset& offset);
  [[nodiscard]] BoneOffset offset(std::string_view bone) const;
  /// Hides the bone's own slots, not those of its children. Boxes and hit tests take no notice.
  void set_bone_visible(std::string_view bone, bool visible);
  [[nodiscard]] bool bone_visible(std::string_view bone) const;
  void set_slot_visible(std::string_view slot, bool visible);
  /// Only runs of this animation or group then set the slot's display and colour. Unset, all do.
  void set_display_controller(std::string_view slot, std::optional<std::string_view> controller);
  /// Puts the game's own in place of the slot's current display. Unset, it removes one.
  void attach(std::string_view slot, std::optional<OwnAttachment> attachment);

  // These four match bones and slots by name. They throw, and change nothing, if the donor does not fit: if a
  // mesh is bound to a bone that this rig lacks, or a surface differs, or nothing matches at all.

  /// Puts a display of the donor's default skin in place of one of the slot's. An image takes the old
  /// display's transform, and on a mesh it changes only the texture. It outlasts a change of skin.
  void replace_display(std::string_view slot, const Donor& donor, std::string_view display,
                       const DisplayDef& def = {});
  /// The same with all the displays of a slot. Unset, `from_slot` has the same name.
  void replace_displays(std::string_view slot, const Donor& donor,
                        std::optional<std::string_view> from_slot = {});
  /// "default" is the donor's default skin, which also serves the slots that another skin leaves out.
  void replace_skin(const Donor& donor, std::string_view skin = "default", const SkinDef& def = {});
  /// Takes the donor's animations, and nested rigs take those of their counterparts. What runs goes on. With
  /// `keep_others`, it keeps those of other names.
  void replace_animations(const Donor& donor, bool keep_others = false);

  /// A handle on the rig that the slot shows, if any. Its `advance`, `draw_list`, `boxes` and listeners are
  /// those of the root; its other calls have the nested rig's own names and space.
  [[nodiscard]] std::optional<Rig> nested(std::string_view slot) const;

  [[nodiscard]] Asset asset() const;
  [[nodiscard]] std::string_view name() const;
  [[nodiscard]] RigId id() const;
  /// From the bone's space to this rig's.
  [[nodiscard]] Matrix bone(std::string_view name) const;
  [[nodiscard]] SlotView slot(std::string_view name);
  /// The hindmost of this rig's own slots whose bounding box holds the point.
  [[nodiscard]] std::optional<std::string_view> hit(Point point);
  /// A segment that lies wholly inside a box does not cross it.
  [[nodiscard]] std::optional<SegmentHit> hit(Point from, Point to);
  /// The same two for one slot.
  [[nodiscard]] bool hit_slot(std::string_view slot, Point point);
  [[nodiscard]] std::optional<SegmentHit> hit_slot(std::string_view slot, Point from, Point to);

 private:
  friend struct Access;
  Rig(std::shared_ptr<play::World> world, std::shared_ptr<play::Node> node);
  [[nodiscard]] play::Node& node() const;
  /// Null unless this is the root, and it has one.
  [[nodiscard]] const Matrix* placement() const;
  void step(std::optional<double> seconds);
  [[nodiscard]] Playback handle_of(const play::Run* run) const;
  [[nodiscard]] std::optional<std::string_view> hit_among(std::span<const std::uint32_t> slots, Point point);
  [[nodiscard]] std::optional<SegmentHit> hit_among(std::span<const std::uint32_t> slots, Point from,
                                                    Point to);

  std::shared_ptr<play::World> world_;
  std::shared_ptr<play::Node> node_;
};

}  // namespace rigproof::dragonbones
