#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "rigproof/contents.h"
#include "rigproof/draw_list.h"
#include "rigproof/event.h"
#include "rigproof/listeners.h"
#include "rigproof/playing.h"

// What each format's src/binding/ implements, and runtime/api/ offers to games.
namespace rigproof::binding {

using Name = std::optional<std::string_view>;

class Instance;

class Asset : public std::enable_shared_from_this<Asset> {
 public:
  virtual ~Asset() = default;

  /// `rig` is one of `contents.rigs`.
  [[nodiscard]] virtual std::shared_ptr<Instance> instantiate(const RigInfo& rig,
                                                              const InstanceOptions& options) const = 0;
  /// The format's own asset, if `type` is the `type_tag` of its class.
  [[nodiscard]] virtual const void* own(const char* type) const = 0;

  /// Throws on an unknown name. Without one it is the first.
  [[nodiscard]] const RigInfo& rig(Name name) const;

  Contents contents;
};

/// Each virtual method is rigproof::Instance's of that name, which has checked that numbers are finite and
/// that the rig has the animation that is to be steered.
class Instance : public std::enable_shared_from_this<Instance> {
 public:
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  virtual ~Instance() = default;

  /// The format's own instance, if `type` is the `type_tag` of its class.
  virtual void* own(const char* type) = 0;

  virtual void play(std::string_view animation, std::optional<int> times) = 0;
  virtual void fade(std::string_view animation, const FadeOptions& options) = 0;
  virtual void stop(Name animation) = 0;
  virtual void set_paused(bool paused, Name animation) = 0;
  virtual void set_speed(double factor, Name animation) = 0;
  virtual void set_weight(double weight, Name animation) = 0;
  virtual void seek(double seconds, Name animation) = 0;
  virtual void set_skin(Name /*skin*/) { lacks("skins"); }
  virtual std::shared_ptr<Instance> nested(std::string_view /*slot*/) {
    lacks("nested rigs that a game can reach");
  }

  virtual DrawList draw_list() = 0;
  virtual std::span<const Bone> bones() = 0;
  virtual Matrix bone(std::string_view name) = 0;
  virtual std::span<const Bone> points() { return {}; }
  virtual std::span<const Box> boxes() = 0;
  virtual Name hit(Point point) = 0;
  virtual std::optional<Playback> playback(Name animation) = 0;
  virtual std::uint64_t id() { return 0; }

  void advance(double seconds);
  void set_placement(const Placement& placement);
  virtual void set_flip(bool x, bool y);
  ListenerId listen(Listeners<Event>::Callback listener);
  void remove_listener(ListenerId id) { listeners_.remove(id); }

  [[noreturn]] void lacks(std::string_view what) const;

  const std::shared_ptr<const Asset> asset;
  const RigInfo& rig;

 protected:
  Instance(std::shared_ptr<const Asset> owner, const RigInfo& info, Conventions conventions)
      : asset(std::move(owner)), rig(info), conventions_(conventions) {}

  virtual void step(double seconds) = 0;
  /// The flip is part of the scale, unless `set_flip` is overridden.
  virtual void place(const Placement& placement) = 0;
  /// From now on, call `tell`. Until a game listens, it pays nothing for events.
  virtual void subscribe() = 0;

  void tell(const Event& event);
  /// Makes a `start` the first event of the next advance, in place of any that waits on that track.
  void start_later(std::string_view animation, unsigned track = 0);
  void cancel_start(unsigned track = 0);

  [[nodiscard]] Conventions conventions() const { return conventions_; }
  [[nodiscard]] bool common() const { return conventions_ == Conventions::common; }

 private:
  struct Start {
    std::string_view animation;
    unsigned track;
  };
  void tell_starts();
  void notify(const Event& event);
  void place(const Placement& placement, Point flip);

  Conventions conventions_;
  Placement placement_;
  Point flip_{1, 1};
  Listeners<Event> listeners_;
  std::vector<Start> waiting_starts_;
  std::vector<Start> due_starts_;
  bool subscribed_ = false;
  bool in_listener_ = false;
};

/// For a format that knows a texture only by its file.
template <class Range>
std::vector<TextureInfo> textures_named(const Range& files) {
  std::vector<TextureInfo> textures;
  textures.reserve(files.size());
  for (const auto& file : files) textures.push_back({std::string(file), std::string(file)});
  return textures;
}

template <class Range>
std::vector<AnimationInfo> animations_of(const Range& own) {
  std::vector<AnimationInfo> animations;
  animations.reserve(own.size());
  for (const auto& one : own) animations.push_back({std::string(one.name), one.duration});
  return animations;
}

}  // namespace rigproof::binding
