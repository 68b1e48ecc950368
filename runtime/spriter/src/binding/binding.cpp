#include "binding/binding.h"

#include <array>
#include <utility>

#include "access.h"

namespace rigproof::spriter {
namespace {

using binding::Name;

class BoundEntity final : public binding::Instance {
 public:
  BoundEntity(std::shared_ptr<const binding::Asset> owner, const RigInfo& info, spriter::Instance own,
              Conventions rules)
      : Instance(std::move(owner), info, rules), own_(std::move(own)) {
    if (common()) own_.stop();
  }
  ~BoundEntity() override {
    if (subscription_) own_.listeners().remove(*subscription_);  // A call on `own_` may have more to tell.
  }

  void* own(const char* type) override {
    return type == &binding::type_tag<spriter::Instance> ? &own_ : nullptr;
  }

  void play(std::string_view animation, std::optional<int> times) override {
    fade(animation, {.times = times});
  }
  void fade(std::string_view animation, const FadeOptions& options) override {
    if (options.layer != 0) lacks("layers");
    if (options.speed || options.weight != 1) lacks("`speed` or `weight` for a fade");
    own_.fade(animation, options.seconds.value_or(0), options.times);
    if (!common()) return;
    start_later(own_.animation());
    rig_paused_ = animation_paused_ = false;
    if (animation_speed_ != 1) set_speeds(rig_speed_, 1);
  }
  void stop(Name animation) override {
    if (!plays(animation)) return;
    own_.stop();
    cancel_start();
  }
  void set_paused(bool paused, Name animation) override {
    if (!plays(animation)) return;
    (animation && common() ? animation_paused_ : rig_paused_) = paused;
    own_.set_paused(rig_paused_ || animation_paused_);
  }
  void set_speed(double factor, Name animation) override {
    if (plays(animation))
      animation&& common() ? set_speeds(rig_speed_, factor) : set_speeds(factor, animation_speed_);
  }
  void set_weight(double weight, Name animation) override {
    if (!animation) throw Error("a weight needs the name of the animation to mix in");
    own_.blend(*animation, weight);
  }
  void seek(double seconds, Name animation) override {
    if (!plays(animation) || own_.animation().empty()) return;
    own_.seek(seconds);
    if (common()) Access::state(own_).playhead.seek_through_passes(seconds * 1000);
  }

  void set_offset(std::string_view bone, const BoneOffset& offset) override { own_.set_offset(bone, offset); }
  BoneOffset offset(std::string_view bone) override { return own_.offset(bone); }
  Name parent(std::string_view bone) override { return own_.parent(bone); }
  std::vector<std::string_view> bone_names() override { return own_.bone_names(); }
  std::vector<std::string_view> slot_names() override { return own_.object_names(); }

  DrawList draw_list() override { return own_.draw_list(); }
  Matrix bone(std::string_view name) override { return own_.bone(name); }
  bool hits(std::string_view slot, Point point) override { return own_.hits(slot, point); }

  std::span<const rigproof::Bone> bones() override {
    bones_.clear();
    for (const Bone& one : own_.bones()) bones_.push_back({one.name, one.world, one.nested});
    return bones_;
  }

  std::span<const rigproof::Bone> points() override {
    points_.clear();
    for (const ActionPoint& point : own_.points()) points_.push_back({point.name, point.world});
    return points_;
  }

  std::span<const rigproof::Box> boxes() override {
    boxes_.clear();
    corners_.resize(own_.boxes().size());
    for (const Box& box : own_.boxes()) {
      const auto corner = [&](double across, double down) {
        return box.world.apply({(across - box.pivot.x) * box.size.x, (down - box.pivot.y) * box.size.y});
      };
      const auto [a, b, c, d] = std::array{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
      const auto& corners = corners_[boxes_.size()] = {a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y};
      boxes_.push_back({box.name, {}, BoxShape::rectangle, corners});
    }
    return boxes_;
  }

  Name hit(Point point) override {
    for (const Box& box : own_.boxes()) {
      if (box.contains(point)) return box.name;
    }
    return std::nullopt;
  }

  std::optional<Playback> playback(Name animation) override {
    if (!plays(animation) || own_.animation().empty()) return std::nullopt;
    return Playback{own_.animation(), own_.time(), own_.finished()};
  }

 private:
  void step(double seconds) override {
    stepping_ = own_.animation();
    looped_ = false;
    own_.advance(seconds);
  }

  void place(const rigproof::Placement& placement) override {
    own_.set_placement({placement.position, placement.angle, placement.scale});
  }

  void subscribe() override {
    stepping_ = own_.animation();
    subscription_ = own_.listeners().add([this](const Event& event) { pass_on(event); });
  }

  void pass_on(const Event& event) {
    if (event.type == EventType::loop && common()) {
      if (std::exchange(looped_, true) || own_.events().back().type == EventType::finish) return;
    }
    using To = rigproof::EventType;
    // In the order of our own EventType.
    constexpr std::array types{To::custom, To::sound, To::variable, To::tag, To::loop, To::complete};
    rigproof::Event told{
        .type = types.at(static_cast<std::size_t>(event.type)), .name = event.name, .animation = stepping_};
    if (told.type == To::variable)
      told.value = std::visit([](auto held) { return EventValue(held); }, event.value);
    if (told.type == To::tag) told.value = event.value == Value(1.0);
    if (told.type == To::sound) told.sound = {event.sound.file, event.sound.volume, event.sound.panning};
    tell(told);
  }

  [[nodiscard]] bool plays(Name animation) const { return !animation || *animation == own_.animation(); }

  void set_speeds(double of_rig, double of_animation) {
    own_.set_speed(of_rig * of_animation);
    rig_speed_ = of_rig;
    animation_speed_ = of_animation;
  }

  spriter::Instance own_;
  std::optional<ListenerId> subscription_;
  double rig_speed_ = 1;
  double animation_speed_ = 1;
  bool rig_paused_ = false;
  bool animation_paused_ = false;
  /// The animation whose events are being told. A listener may have started another.
  std::string_view stepping_;
  bool looped_ = false;
  std::vector<rigproof::Bone> bones_;
  std::vector<rigproof::Bone> points_;
  std::vector<rigproof::Box> boxes_;
  std::vector<std::array<double, 8>> corners_;
};

Contents contents_of(const Asset& own) {
  Contents contents{.format = "spriter",
                    .title = "Spriter",
                    .textures = binding::textures_named(own.textures()),
                    .warnings = {own.warnings().begin(), own.warnings().end()}};
  for (const EntityInfo& entity : own.entities())
    contents.rigs.push_back({std::string(entity.name), binding::animations_of(entity.animations)});
  return contents;
}

class BoundProject final : public binding::Asset {
 public:
  BoundProject(const spriter::Asset& own, Defects defects, Choices choices)
      : binding::Asset(contents_of(own)), own_(own), defects_(defects), choices_(choices) {}

  [[nodiscard]] std::shared_ptr<binding::Instance> instantiate(
      const RigInfo& info, const rigproof::InstanceOptions& options) const override {
    spriter::Instance played(own_,
                             {info.name, defects_, options.conventions == Conventions::common, choices_});
    return binding::Instance::make<BoundEntity>(shared_from_this(), info, std::move(played),
                                                options.conventions);
  }

  [[nodiscard]] const void* own(const char* type) const override {
    return type == &binding::type_tag<spriter::Asset> ? &own_ : nullptr;
  }

 private:
  spriter::Asset own_;
  Defects defects_;
  Choices choices_;
};

}  // namespace

std::shared_ptr<const binding::Asset> bind_asset(const Asset& asset, Defects defects, Choices choices) {
  return std::make_shared<BoundProject>(asset, defects, choices);
}

}  // namespace rigproof::spriter
