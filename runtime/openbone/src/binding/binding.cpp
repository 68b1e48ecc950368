#include "binding/binding.h"

#include <fmt/core.h>

#include <algorithm>

#include "access.h"
#include "binding/events.h"
#include "maths.h"

namespace rigproof::openbone {
namespace {

using binding::Name;

class BoundTracks final : public binding::Instance {
 public:
  BoundTracks(std::shared_ptr<const binding::Asset> owner, const RigInfo& info, const Asset& document,
              const InstanceOptions& options)
      : Instance(std::move(owner), info, options.conventions),
        own_(document,
             {options.script_call_seconds, options.script_load_seconds, options.script_memory_bytes}),
        contents_(document.contents()) {}
  ~BoundTracks() override {
    if (subscription_) own_.remove_listener(*subscription_);  // A call on `own_` may have more to tell.
  }

  void* own(const char* type) override {
    return type == &binding::type_tag<openbone::Instance> ? &own_ : nullptr;
  }

  void play(std::string_view animation, std::optional<int> times) override {
    fade(animation, {.times = times});
    if (common()) for_tracks_of({}, [&](unsigned track) { track > 0 ? stop_track(track) : void(); });
  }
  void fade(std::string_view animation, const FadeOptions& options) override {
    if (options.layer < 0) throw Error(fmt::format("`layer` cannot be {}", options.layer));
    const auto track = static_cast<unsigned>(options.layer);
    const auto times = static_cast<unsigned>(options.times.value_or(0));
    own_.play(animation, {.track = track,
                          .loop = times != 1,
                          .fade = options.seconds.value_or(0),
                          .speed = options.speed.value_or(1),
                          .weight = options.weight,
                          .times = common() || times > 1 ? times : 0});
    // For a listener that comes after this call.
    if (const auto state = own_.track(track); state && common()) start_later(state->animation, track);
  }
  void stop(Name animation) override {
    if (animation) return for_tracks_of(animation, [&](unsigned track) { stop_track(track); });
    for_tracks_of({}, [&](unsigned track) { cancel_start(track); });
    own_.stop_all();
  }
  void set_paused(bool paused, Name animation) override {
    if (!animation) return own_.set_paused(paused);
    for_tracks_of(animation, [&](unsigned track) { own_.set_paused(track, paused); });
  }
  void set_speed(double factor, Name animation) override {
    if (!animation && common()) return own_.set_speed(factor);
    for_tracks_of(animation, [&](unsigned track) { own_.set_speed(track, factor); });
  }
  void set_weight(double weight, Name animation) override {
    for_tracks_of(animation, [&](unsigned track) { own_.set_weight(track, weight); });
  }
  void seek(double seconds, Name animation) override {
    Engine& engine = Access::engine(own_);
    const auto sought = playback(animation);
    if (common() && !sought && !engine.machine) return;
    bool alone = common();
    for_tracks_of({}, [&](unsigned track) { alone = alone && playing(track, animation); });
    if (animation && !alone) lacks("way to seek one animation; without a name it seeks all tracks");
    if (common() && sought && seconds < 0) {
      const double duration =
          std::ranges::find(rig.animations, sought->animation, &rigproof::AnimationInfo::name)->duration;
      seconds = duration > 0 ? cycled(seconds, duration) : 0;
    }
    own_.seek(seconds);
    if (common()) engine.tracks.owe_completions();
  }
  void set_skin(Name skin) override { own_.set_skin(skin.value_or("")); }

  void set_offset(std::string_view bone, const BoneOffset& offset) override { own_.set_offset(bone, offset); }
  BoneOffset offset(std::string_view bone) override { return own_.offset(bone); }
  Name parent(std::string_view bone) override { return own_.parent(bone); }
  std::vector<std::string_view> bone_names() override {
    return {contents_.bones.begin(), contents_.bones.end()};
  }
  std::vector<std::string_view> slot_names() override {
    return {contents_.slots.begin(), contents_.slots.end()};
  }

  std::int32_t texture_index(const DrawItem& item) override {
    return item.texture == particle_dot_texture ? dot_texture : asset->texture_index(item.texture);
  }

  bool hits(std::string_view slot, Point point) override { return own_.hit_test(slot, point); }
  DrawList draw_list() override { return own_.draw().items; }
  Matrix bone(std::string_view name) override { return own_.bone(name); }

  std::span<const Bone> bones() override {
    bones_.clear();
    for (const Matrix& world : own_.bones()) bones_.push_back({contents_.bones[bones_.size()], world});
    return bones_;
  }

  std::span<const Bone> points() override {
    points_.clear();
    for (const std::string& slot : contents_.slots) {
      if (const auto world = own_.point(slot)) points_.push_back({slot, *world});
    }
    return points_;
  }

  std::span<const rigproof::Box> boxes() override {
    boxes_.clear();
    for (const Box& box : own_.bounds().boxes)
      boxes_.push_back({box.slot, box.attachment, BoxShape::polygon, box.vertices});
    return boxes_;
  }

  Name hit(Point point) override {
    const Box* box = own_.bounds().at(point);
    return box != nullptr ? Name(box->slot) : std::nullopt;
  }

  std::optional<rigproof::Playback> playback(Name animation) override {
    for (unsigned track = 0; track < max_tracks; ++track) {
      if (const auto state = playing(track, animation))
        return rigproof::Playback{state->animation, common() ? time_in_pass(track) : state->time,
                                  state->complete};
    }
    return std::nullopt;
  }

 private:
  void step(double seconds) override { own_.advance(seconds); }

  void place(const rigproof::Placement& placement) override {
    const auto& [position, angle, scale] = placement;
    own_.set_placement({position.x, position.y, scale.x, scale.y, angle});
  }

  void subscribe() override {
    subscription_ = own_.listen([this](const Notice& notice) {
      EventMaker maker{.completes_each_pass = !common()};
      const rigproof::Event event = std::visit(maker, notice);
      event.type == EventType::start&& common() ? start_later(event.animation, event.track) : tell(event);
    });
  }

  void add_batches(Batcher& batcher) override {
    const Drawing drawing = own_.draw();
    std::optional<std::size_t> masked_by;
    Batcher::Mask mask;
    for (std::size_t i = 0; i < drawing.items.size(); ++i) {
      const DrawItem& item = drawing.items[i];
      const DrawDetails& details = drawing.details[i];
      if (details.mask != masked_by) {
        masked_by = details.mask;
        const Mask shape = masked_by ? drawing.masks[*masked_by] : Mask{};
        mask = masked_by ? batcher.add_mask(shape.vertices, shape.indices) : Batcher::Mask{};
      }
      if (masked_by && mask.index_count == 0) continue;
      const Batcher::Context context{i, texture_index(item), details.dark, details.colors, mask};
      details.text ? batcher.add_placeholder(item, context) : batcher.add(item, context);
      if (details.stroke) batcher.add_outline(item, details.stroke->color, details.stroke->width, context);
    }
  }

  void stop_track(unsigned track) {
    cancel_start(track);
    own_.stop(track);
  }

  [[nodiscard]] std::optional<TrackState> playing(unsigned track, Name animation) const {
    const auto state = own_.track(track);
    return state && (!animation || state->animation == *animation) ? state : std::nullopt;
  }

  template <class Action>
  void for_tracks_of(Name animation, Action action) {
    for (unsigned track = 0; track < max_tracks; ++track) {
      if (playing(track, animation)) action(track);
    }
  }

  [[nodiscard]] double time_in_pass(unsigned track) {
    Engine& engine = Access::engine(own_);
    const Tracks::Entry& entry = *engine.tracks.current(track);
    return entry.playhead.layering(engine.doc, entry.animation).time;
  }

  openbone::Instance own_;
  const Contents& contents_;
  std::optional<ListenerId> subscription_;
  std::vector<Bone> bones_;
  std::vector<Bone> points_;
  std::vector<rigproof::Box> boxes_;
};

rigproof::Contents contents_of(const Contents& held) {
  rigproof::Contents contents{
      .format = "openbone",
      .title = "OpenBone",
      .y_up = true,
      .rigs = {{held.name.empty() ? "rig" : held.name, binding::animations_of(held.animations), held.skins}},
      .warnings = held.warnings};
  for (const Texture& texture : held.textures)
    contents.textures.push_back({texture.id, texture.source, texture.premultiplied});
  return contents;
}

class BoundDocument final : public binding::Asset {
 public:
  explicit BoundDocument(const openbone::Asset& own)
      : binding::Asset(contents_of(own.contents())), own_(own) {}

  [[nodiscard]] std::shared_ptr<binding::Instance> instantiate(
      const RigInfo& info, const InstanceOptions& options) const override {
    return binding::Instance::make<BoundTracks>(shared_from_this(), info, own_, options);
  }

  [[nodiscard]] const void* own(const char* type) const override {
    return type == &binding::type_tag<openbone::Asset> ? &own_ : nullptr;
  }

 private:
  openbone::Asset own_;
};

}  // namespace

std::shared_ptr<const binding::Asset> bind_asset(const Asset& asset) {
  return std::make_shared<BoundDocument>(asset);
}

}  // namespace rigproof::openbone
