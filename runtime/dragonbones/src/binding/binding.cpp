#include "binding/binding.h"

#include <algorithm>
#include <array>
#include <utility>

#include "access.h"
#include "binding/texture_table.h"
#include "play/stages.h"
#include "rigproof/dragonbones/inspection.h"
#include "rigproof/dragonbones/rig.h"
#include "transform.h"

namespace rigproof::dragonbones {
namespace {

using binding::Name;

static_assert(static_cast<int>(BoxShape::polygon) == static_cast<int>(rigproof::BoxShape::polygon));

template <class Named>
std::vector<std::string_view> name_views(const std::vector<Named>& things) {
  std::vector<std::string_view> names;
  names.reserve(things.size());
  for (const Named& thing : things) names.emplace_back(thing.name);
  return names;
}

/// What the common API's views point to.
struct Answers {
  RigInfo with_replaced;
  /// The animations that `with_replaced` lists.
  std::optional<std::vector<const model::Animation*>> described;
  std::vector<inspection::PosedBone> posed;
  std::vector<std::string> paths;
  std::vector<Bone> bones;
  std::vector<Box> boxes;
  std::vector<std::string_view> strings;
};

class BoundRig final : public binding::Instance {
 public:
  BoundRig(const std::shared_ptr<const binding::Asset>& owner, Rig own, Conventions rules,
           std::shared_ptr<TextureTable> table = {})
      : Instance(owner, owner->rig(own.name()), rules), own_(std::move(own)), table_(std::move(table)) {
    Access::world(own_).common_conventions = common();
  }
  ~BoundRig() override {
    if (subscription_) own_.remove_listener(*subscription_);  // Another handle may keep the rig playing.
  }

  void* own(const char* type) override { return type == &binding::type_tag<Rig> ? &own_ : nullptr; }

  void play(std::string_view animation, std::optional<int> times) override { own_.play(animation, times); }
  void fade(std::string_view animation, const FadeOptions& options) override {
    own_.fade_in(animation, {.duration = options.seconds,
                             .times = options.times,
                             .layer = options.layer,
                             .speed = options.speed,
                             .weight = options.weight});
  }
  void stop(Name animation) override {
    if (!common()) return for_runs_of(animation, [](const Playback& run) { run.fade_out(0); });
    const Playback named = run_of(animation);
    for (play::Run* run : Access::node(own_).active) {
      // What it was fading in over ends with it.
      const bool ends =
          !animation || (named && run->layer == named.layer() &&
                         (run->animation->name == *animation || run->fade.way == play::Fade::Way::out));
      if (ends && run->parent == nullptr) play::fade_out(*run, 0, true);
    }
  }
  void set_paused(bool paused, Name animation) override {
    if (!animation && common()) return own_.set_paused(paused);
    if (paused) return animation ? run_of(animation).stop() : own_.stop();
    for_runs_of(animation, [](const Playback& run) { run.resume(); });
  }
  void set_speed(double factor, Name animation) override {
    animation ? run_of(animation).set_speed(factor) : own_.set_speed(factor);
  }
  void set_weight(double weight, Name animation) override { run_of(animation).set_weight(weight); }
  void seek(double seconds, Name animation) override {
    if (!common()) return run_of(animation).seek(seconds);
    if (play::Run* run = Access::run(run_of(animation))) play::seek_through_passes(*run, seconds);
  }

  void set_flip(bool x, bool y) override { own_.set_flip(x, y); }
  void set_skin(Name skin) override {
    if (!skin && rig.skins.empty()) return;
    // The default is the one of that name, or else the first.
    const bool usual = std::ranges::count(rig.skins, "default") > 0;
    own_.set_skin(skin.value_or(usual ? std::string_view("default") : rig.skins.front()));
  }
  std::shared_ptr<Instance> nested(std::string_view slot) override {
    std::optional<Rig> guest = own_.nested(slot);
    if (!guest) return nullptr;
    const bool is_borrowed = &Access::model(guest->asset()) != &Access::model(own_.asset());
    return make<BoundRig>(is_borrowed ? bind_asset(guest->asset()) : asset, std::move(*guest), conventions(),
                          table());
  }

  void set_offset(std::string_view bone, const BoneOffset& offset) override { own_.set_offset(bone, offset); }
  BoneOffset offset(std::string_view bone) override { return own_.offset(bone); }
  Name parent(std::string_view bone) override {
    (void)own_.bone(bone);  // Throws on an unknown name.
    const model::Armature& armature = Access::node(own_).armature;
    const model::Index above = armature.bones[armature.bone_names.find(bone)].parent;
    return above == model::none ? std::nullopt : Name(armature.bones[above].name);
  }
  std::vector<std::string_view> bone_names() override {
    return name_views(Access::node(own_).armature.bones);
  }
  std::vector<std::string_view> slot_names() override {
    return name_views(Access::node(own_).armature.slots);
  }

  const RigInfo& current_rig() override {
    const auto& borrowed = Access::node(own_).extras->borrowed;
    if (!borrowed || !borrowed->animations) return rig;
    Answers& answers = answers_.edit();
    if (borrowed->animations != answers.described) {
      answers.with_replaced = {rig.name, binding::animations_of(own_.animations()), rig.skins};
      answers.described = borrowed->animations;
    }
    return answers.with_replaced;
  }

  std::span<const TextureInfo> textures() override { return table()->all(own_.draw_list()); }
  std::optional<std::size_t> first_texture(const binding::Asset& of) override {
    const auto* file = static_cast<const Asset*>(of.own(&binding::type_tag<Asset>));
    return file != nullptr ? table()->first_of(Access::model(*file)) : std::nullopt;
  }
  std::int32_t texture_index(const DrawItem& item) override {
    // Most rigs draw from one page, and so need no table.
    const std::vector<model::Page>& pages = Access::node(own_).world.files.front()->pages;
    return !pages.empty() && pages.front().image.data() == item.texture.data() ? 0 : table()->index_of(item);
  }

  void list_memory(int depth, Prefetcher& prefetcher) override {
    const play::Node& node = Access::node(own_);
    play::list_memory(Access::world(own_), node, depth, prefetcher);
  }

  bool hits(std::string_view slot, Point point) override { return own_.hit_slot(slot, point); }
  DrawList draw_list() override { return own_.draw_list(); }
  Matrix bone(std::string_view name) override { return own_.bone(name); }
  Name hit(Point point) override { return own_.hit(point); }
  std::uint64_t id() override { return static_cast<std::uint64_t>(own_.id()); }

  std::span<const Bone> bones() override {
    Answers& answers = answers_.edit();
    inspection::list_bones(own_, answers.posed);
    const std::size_t count = answers.posed.size();
    if (answers.paths.size() < count) answers.paths.resize(count);
    answers.bones.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
      const auto& [path, name, matrix] = answers.posed[i];
      answers.bones[i] = {path.empty() ? name : answers.paths[i].assign(path).append(name), matrix,
                          !path.empty()};
    }
    return answers.bones;
  }

  std::span<const Box> boxes() override {
    std::vector<Box>& boxes = answers_.edit().boxes;
    boxes.clear();
    for (const BoxItem& box : own_.boxes())
      boxes.push_back({box.name, {}, static_cast<rigproof::BoxShape>(box.shape), box.vertices});
    return boxes;
  }

  std::optional<rigproof::Playback> playback(Name animation) override {
    const Playback run = run_of(animation);
    if (!run) return std::nullopt;
    return rigproof::Playback{run.animation(), run.time(), run.completed()};
  }

 private:
  void step(double seconds) override { seconds == 0 && common() ? own_.pose() : own_.advance(seconds); }

  void add_batches(Batcher& batcher) override {
    add_items(batcher, play::passing_draw_list(Access::node(own_).world));
  }

  void place(const Placement& placement) override {
    const auto& [position, angle, scale] = placement;
    const Point axis = unit_vector(angle * (pi / 180));
    own_.set_placement(
        {axis.x * scale.x, axis.y * scale.x, -axis.y * scale.y, axis.x * scale.y, position.x, position.y});
  }

  void subscribe() override {
    subscription_ = own_.on_event([this](const Event& event) { pass_on(event); });
  }

  void pass_on(const Event& event) {
    if (event.type == EventType::loop_complete && event.completed && common()) return;
    using enum rigproof::EventType;
    // In the order of our own EventType.
    constexpr std::array types{start,  loop, complete, fade_in, fade_in_complete, fade_out, fade_out_complete,
                               custom, sound};
    if (answers_ || !event.strings.empty())
      answers_.edit().strings.assign(event.strings.begin(), event.strings.end());
    tell({.type = types.at(static_cast<std::size_t>(event.type)),
          .name = event.name,
          .animation = event.animation,
          .time = event.time,
          .source = static_cast<std::uint64_t>(event.source),
          .rig = event.rig,
          .bone = event.bone,
          .slot = event.slot,
          .ints = event.ints,
          .floats = event.floats,
          .strings = answers_->strings,
          .sound = event.type == EventType::sound ? std::optional(Sound{}) : std::nullopt});
  }

  /// The reference also finds a run that a blend node steers, or that is fading out.
  [[nodiscard]] Playback run_of(Name animation) const {
    if (!common()) return animation ? own_.any_playback(*animation) : own_.playback();
    const Playback run = own_.playback(animation);
    return run.fading_out() ? Playback() : run;
  }

  /// The latest run of one animation, or of each.
  template <class Action>
  void for_runs_of(Name animation, Action action) {
    if (animation) return action(run_of(animation));
    for (const auto& one : current_rig().animations) action(run_of(one.name));
  }

  const std::shared_ptr<TextureTable>& table() {
    if (!table_) table_ = std::make_shared<TextureTable>(Access::node(own_).world);
    return table_;
  }

  Rig own_;
  /// Shared with the handles on nested rigs, so that all give the same indices.
  std::shared_ptr<TextureTable> table_;
  std::optional<ListenerId> subscription_;
  play::Rare<Answers> answers_;
};

Contents contents_of(const Asset& own) {
  Contents contents{.format = "dragonbones",
                    .title = "DragonBones",
                    .textures = binding::textures_named(own.textures()),
                    .warnings = own.warnings()};
  for (const std::string& name : own.rigs())
    contents.rigs.push_back({name, binding::animations_of(own.animations(name)), own.skins(name)});
  return contents;
}

class BoundSkeleton final : public binding::Asset {
 public:
  explicit BoundSkeleton(const dragonbones::Asset& own) : binding::Asset(contents_of(own)), own_(own) {}

  [[nodiscard]] std::shared_ptr<binding::Instance> instantiate(
      const RigInfo& info, const InstanceOptions& options) const override {
    return binding::Instance::make<BoundRig>(shared_from_this(), Rig(own_, info.name), options.conventions);
  }

  [[nodiscard]] const void* own(const char* type) const override {
    return type == &binding::type_tag<dragonbones::Asset> ? &own_ : nullptr;
  }

 private:
  dragonbones::Asset own_;
};

}  // namespace

std::shared_ptr<const binding::Asset> bind_asset(const Asset& asset) {
  return std::make_shared<BoundSkeleton>(asset);
}

}  // namespace rigproof::dragonbones
