#include "native.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "binding/binding.h"
#include "rigproof/error.h"
#include "run/switched_assets.h"
#include "trace_frame.h"

namespace rigproof::formats::spriter_parts {
namespace {

Point pair_of(const scenarios::Step& step, std::string_view key, Point fallback) {
  const json::Value* value = step.option(key);
  if (value == nullptr) return fallback;
  if (value->items().size() != 2) throw Error(fmt::format("`{}` takes two numbers, x and y", key));
  return {value->items()[0].number(), value->items()[1].number()};
}

class SpriterPlayer final : public run::Player {
 public:
  SpriterPlayer(const Asset& asset, const trace::Fields& fields, const std::string& rig, bool metadata_events)
      : instance_(asset, rig, {Conventions::format}),
        own_(*instance_.as<spriter::Instance>()),
        fields_(fields) {
    // Its events view only the project and the instance, so they may be kept.
    instance_.listen([this, metadata_events](const Event& event) {
      const bool is_metadata = event.type == EventType::variable || event.type == EventType::tag;
      if (metadata_events || !is_metadata) events_.push_back(event);
    });
  }

  void apply(const scenarios::Step& step) override {
    const std::string& verb = step.verb;
    const json::Value& argument = step.argument();
    const auto name = argument.is(json::Type::string) ? Instance::Name(argument.string()) : std::nullopt;
    if (verb == "play" || verb == "fade") {
      if (step.number_or("layer", 0) != 0) throw Error("Spriter has no layers, so `layer` must be 0");
      const json::Value* times = step.option("times");
      instance_.fade(argument.string(), step.number_or("duration", 0),
                     times != nullptr ? std::optional(static_cast<int>(times->number())) : std::nullopt);
    }
    if (verb == "weight") instance_.set_weight(argument.number(), step.string_or("animation", ""));
    if (verb == "seek") instance_.seek(argument.number());
    if (verb == "speed") instance_.set_speed(argument.number());
    if (verb == "stop" || verb == "resume") instance_.set_paused(verb == "stop", name);
    if (verb == "place")
      instance_.set_placement(
          {pair_of(step, "place", {}), step.number_or("angle", 0), pair_of(step, "scale", {1, 1})});
    if (verb == "flip") {
      if (name != "x" && name != "y" && name != "xy" && name != "none")
        throw Error("`flip` takes x, y, xy or none");
      instance_.set_flip(name == "x" || name == "xy", name == "y" || name == "xy");
    }
    if (verb == "character_map") {
      if (!name) return own_.clear_character_maps();
      step.boolean_or("on", true) ? own_.apply_character_map(*name) : own_.remove_character_map(*name);
    }
  }

  void advance(double seconds, trace::Frame& frame) override {
    advance_untraced(seconds);
    write_frame(instance_, events_, fields_, frame);
  }

  DrawList advance_untraced(double seconds) override {
    events_.clear();
    instance_.advance(seconds);
    return instance_.draw_list();
  }

  /// A trace holds the untrimmed corners.
  [[nodiscard]] double vertex_sum(DrawList /*drawn*/) const override {
    double sum = 0;
    for (const spriter::Sprite& sprite : own_.sprites())
      sum = std::accumulate(sprite.corners.begin(), sprite.corners.end(), sum);
    return sum;
  }

  void note_coverage(run::Coverage& coverage) const override { inspector_->note_coverage(coverage); }

  [[nodiscard]] diff::Inspection inspect(const diff::Subject& subject) const override {
    return inspector_->inspect(subject);
  }

 private:
  Instance instance_;
  spriter::Instance& own_;
  std::unique_ptr<inspect::Inspector> inspector_ = spriter::inspection::make_inspector(own_);
  const trace::Fields& fields_;
  std::vector<Event> events_;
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
  explicit SpriterAsset(const spriter::Asset& asset) : asset_(asset), fields_(fields_of(asset_)) {}

  [[nodiscard]] scenarios::Catalog catalog() const override {
    const Contents contents = spriter::bind_asset(asset_, {})->contents;
    scenarios::Catalog catalog{.warnings = contents.warnings};
    for (inspect::RigOutline& outline : spriter::inspection::outlines(asset_)) {
      const RigInfo& rig = contents.rigs[catalog.rigs.size()];
      auto& animations =
          catalog.rigs.emplace_back(scenarios::RigEntry{rig.name, outline.values_per_frame}).animations;
      for (const auto& [name, duration] : rig.animations)
        animations.push_back({name, duration, std::move(outline.key_times[animations.size()])});
    }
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
  spriter::Asset asset_;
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
          {{"place", Type::numbers}, {{"angle", Type::number}, {"scale", Type::numbers}}}};
}

std::unique_ptr<run::NativeAsset> native_asset(const Asset& asset) {
  return std::make_unique<SpriterAsset>(*asset.as<spriter::Asset>());
}

}  // namespace rigproof::formats::spriter_parts
