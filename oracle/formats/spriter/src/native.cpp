#include "native.h"

#include <numeric>
#include <utility>

#include "binding/binding.h"
#include "rigproof/error.h"
#include "run/instance_player.h"
#include "run/switched_assets.h"
#include "trace_frame.h"

namespace rigproof::formats::spriter_parts {
namespace {

class SpriterPlayer final : public run::InstancePlayer {
 public:
  SpriterPlayer(const Asset& asset, const trace::Fields& fields, const std::string& rig, bool metadata_events)
      : InstancePlayer(asset, rig),
        own_(*instance.as<spriter::Instance>()),
        fields_(fields),
        metadata_events_(metadata_events) {
    inspector = spriter::inspection::make_inspector(own_);
  }

  void apply(const scenarios::Step& step) override {
    if (step.number_or("layer", 0) != 0) throw Error("Spriter has no layers, so `layer` must be 0");
    if (step.verb == "place") {
      return instance.set_placement({run::point_option(step, "place", {}), step.number_or("angle", 0),
                                     run::point_option(step, "scale", {1, 1})});
    }
    const std::optional<std::string> name = run::string_option(step, step.verb);
    // In the words of the reference's driver.
    if (step.verb == "flip" && name != "x" && name != "y" && name != "xy" && name != "none")
      throw Error("`flip` takes x, y, xy or none");
    if (step.verb != "character_map") return run::apply_common_step(instance, step);
    if (!name) return own_.clear_character_maps();
    step.boolean_or("on", true) ? own_.apply_character_map(*name) : own_.remove_character_map(*name);
  }

  /// A trace holds the untrimmed corners.
  [[nodiscard]] double vertex_sum(DrawList /*drawn*/) const override {
    double sum = 0;
    for (const spriter::Sprite& sprite : own_.sprites())
      sum = std::accumulate(sprite.corners.begin(), sprite.corners.end(), sum);
    return sum;
  }

 private:
  std::optional<trace::Event> record(const Event& event) override {
    if (const auto& sound = event.sound) {
      sounds_.emplace_back(json::Object{{"name", event.name},
                                        {"file", sound->file},
                                        {"volume", sound->volume},
                                        {"panning", sound->panning}});
    }
    const bool is_metadata = event.type == EventType::variable || event.type == EventType::tag;
    return metadata_events_ || !is_metadata ? std::optional(to_trace(event)) : std::nullopt;
  }

  void complete_frame(trace::Frame& frame) override {
    write_groups(own_, fields_, frame);
    frame.groups["sounds"] = std::exchange(sounds_, {});
  }

  spriter::Instance& own_;
  const trace::Fields& fields_;
  bool metadata_events_;
  json::Array sounds_;
};

spriter::Defects defects_without(const diff::Switches& flipped) {
  const auto has = [&](std::string_view name) { return !flipped.contains(name); };
  return {.mainline_curves = has("mainline-curves"),
          .coarse_bezier = has("coarse-bezier"),
          .small_changes = has("small-changes"),
          .late_timeline = has("late-timeline"),
          .zero_span = has("zero-span"),
          .zero_scale = has("zero-scale"),
          .lost_keys = has("lost-keys"),
          .long_step = has("long-step"),
          .missing_pivot = has("missing-pivot"),
          .sliding_pivot = has("sliding-pivot"),
          .map_pivot = has("map-pivot"),
          .box_pivot = has("box-pivot"),
          .stepped_variables = has("stepped-variables"),
          .silent_sound = has("silent-sound"),
          .tweened_pivot = has("tweened-pivot")};
}

spriter::Choices choices_with(const diff::Switches& flipped) {
  return {.fills_zero_size = !flipped.contains("zero-size"),
          .sorts_by_z_index = !flipped.contains("z-index-order")};
}

class SpriterAsset final : public run::NativeAsset {
 public:
  explicit SpriterAsset(const Asset& asset) : common_(asset), fields_(fields_of(asset_)) {}

  [[nodiscard]] scenarios::Catalog catalog() const override {
    scenarios::Catalog catalog = run::catalog_of(common_.contents(), spriter::inspection::outlines(asset_));
    auto rig = catalog.rigs.begin();
    for (const spriter::EntityInfo& entity : asset_.entities())
      (rig++)->skins.assign(entity.character_maps.begin(), entity.character_maps.end());
    return catalog;
  }

  [[nodiscard]] trace::Fields fields() const override { return fields_; }

  [[nodiscard]] std::unique_ptr<run::Player> start(const std::string& rig,
                                                   const diff::Switches& flipped) const override {
    const auto bind = [&] {
      return Asset(spriter::bind_asset(asset_, defects_without(flipped), choices_with(flipped)));
    };
    return std::make_unique<SpriterPlayer>(switched_.get(flipped, bind), fields_, rig,
                                           !flipped.contains("metadata-events"));
  }

 private:
  Asset common_;
  const spriter::Asset& asset_ = *common_.as<spriter::Asset>();
  run::SwitchedAssets switched_;
  trace::Fields fields_;
};

}  // namespace

std::vector<scenarios::StepRule> step_rules() {
  using Type = scenarios::FieldType;
  return {{{"play", Type::animation}, {{"times", Type::count}}},
          {{"fade", Type::animation},
           {{"duration", Type::seconds}, {"times", Type::count}, {"layer", Type::integer}}},
          {{"weight", Type::number}, {{"animation", Type::animation, true}}},
          {{"seek", Type::seconds}},
          {{"speed", Type::number}},
          {{"stop", Type::string_or_null}},
          {{"resume", Type::string_or_null}},
          {{"character_map", Type::string_or_null}, {{"on", Type::boolean}}},
          {{"flip", Type::string}},
          {{"offset", Type::string},
           {{"x", Type::number},
            {"y", Type::number},
            {"rotation", Type::number},
            {"skew", Type::number},
            {"scale", Type::numbers},
            {"mode", Type::string}}},
          {{"place", Type::numbers}, {{"angle", Type::number}, {"scale", Type::numbers}}}};
}

std::unique_ptr<run::NativeAsset> native_asset(const Asset& asset) {
  return std::make_unique<SpriterAsset>(asset);
}

}  // namespace rigproof::formats::spriter_parts
