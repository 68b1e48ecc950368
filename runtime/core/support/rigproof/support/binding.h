#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "rigproof/bone_offset.h"
#include "rigproof/contents.h"
#include "rigproof/draw_list.h"
#include "rigproof/event.h"
#include "rigproof/listeners.h"
#include "rigproof/playing.h"
#include "rigproof/support/batcher.h"
#include "rigproof/support/prefetcher.h"

// What each format's src/binding/ implements, and runtime/api/ offers to games.
namespace rigproof::binding {

using Name = std::optional<std::string_view>;

class Instance;

class Asset : public std::enable_shared_from_this<Asset> {
 public:
  explicit Asset(Contents held);
  Asset(const Asset&) = delete;
  Asset& operator=(const Asset&) = delete;
  virtual ~Asset() = default;

  /// `rig` is one of `contents.rigs`.
  [[nodiscard]] virtual std::shared_ptr<Instance> instantiate(const RigInfo& rig,
                                                              const InstanceOptions& options) const = 0;
  /// The format's own asset, if `type` is the `type_tag` of its class.
  [[nodiscard]] virtual const void* own(const char* type) const = 0;

  /// Throws on an unknown name. Without one it is the first.
  [[nodiscard]] const RigInfo& rig(Name name) const;
  /// Into `contents.textures`, or `no_texture`.
  [[nodiscard]] std::int32_t texture_index(std::string_view name) const;

  const Contents contents;

 private:
  std::unordered_map<std::string_view, std::int32_t> texture_indices_;
};

/// Each virtual method is rigproof::Instance's of that name, which has checked that numbers are finite and
/// that the rig has the animation that is to be steered.
class Instance {
 public:
  /// Spans a call in which a listener may drop the last handle. The instance is then deleted at its end.
  class Hold {
   public:
    explicit Hold(Instance& instance) : instance_(instance) { ++instance_.holds_; }
    Hold(const Hold&) = delete;
    Hold& operator=(const Hold&) = delete;
    ~Hold() { instance_.release(); }
    Instance* operator->() const { return &instance_; }

   private:
    Instance& instance_;
  };

  /// The only way to make one. A hold is a plain count, which costs a frame less than a shared pointer.
  template <class Bound, class... Arguments>
  static std::shared_ptr<Instance> make(Arguments&&... arguments) {
    return {new Bound(std::forward<Arguments>(arguments)...), [](Instance* made) { made->release(); }};
  }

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

  virtual void set_offset(std::string_view bone, const BoneOffset& offset) = 0;
  virtual BoneOffset offset(std::string_view bone) = 0;
  virtual Name parent(std::string_view bone) = 0;
  virtual std::vector<std::string_view> bone_names() = 0;
  virtual std::vector<std::string_view> slot_names() = 0;

  virtual std::span<const TextureInfo> textures() { return asset->contents.textures; }
  virtual std::optional<std::size_t> first_texture(const Asset& of);
  virtual std::int32_t texture_index(const DrawItem& item) { return asset->texture_index(item.texture); }

  virtual DrawList draw_list() = 0;
  virtual std::span<const Bone> bones() = 0;
  virtual Matrix bone(std::string_view name) = 0;
  virtual std::span<const Bone> points() { return {}; }
  virtual std::span<const Box> boxes() = 0;
  virtual Name hit(Point point) = 0;
  virtual bool hits(std::string_view slot, Point point) = 0;
  virtual std::optional<Playback> playback(Name animation) = 0;
  virtual std::uint64_t id() { return 0; }
  /// `rig`, unless the game has given it other animations.
  virtual const RigInfo& current_rig() { return rig; }

  /// Adds the memory that a frame touches, `depth` pointers away from this object. A crowd asks for each
  /// depth in turn, so a call may read what those before it have added.
  static constexpr int prefetch_depths = 4;
  virtual void list_memory(int /*depth*/, Prefetcher& /*prefetcher*/) {}

  void advance(double seconds);
  BatchList batches();
  BatchList batches_in(Batcher& batcher);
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
  virtual void add_batches(Batcher& batcher) { add_items(batcher, draw_list()); }

  void add_items(Batcher& batcher, DrawList items);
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
  void release() {
    if (--holds_ == 0) delete this;
  }
  void step_with_starts(double seconds);
  void tell_starts();
  void notify(const Event& event);
  void place(const Placement& placement, Point flip);

  Placement placement_;
  Point flip_{1, 1};
  Listeners<Event> listeners_;
  std::unique_ptr<Batcher> batcher_;
  // Every frame reads the rest, and then the format's own members.
  std::vector<Start> waiting_starts_;
  std::vector<Start> due_starts_;
  /// All the handles together count as one.
  unsigned holds_ = 1;
  Conventions conventions_;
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
