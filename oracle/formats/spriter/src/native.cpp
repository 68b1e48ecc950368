#include "native.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "binding/binding.h"
#include "rigproof/error.h"
#include "run/switched_assets.h"
#include "trace_frame.h"
#include "traits.h"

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

  void note_coverage(run::Coverage& coverage) const override {
    Traits traits = traits_of(state());
    for (const spriter::Part& part : state().parts) traits.bits |= traits_of(state(), part).bits;
    for (std::size_t i = 0; i < trait_count; ++i) {
      if (!traits.bits[i]) continue;
      if (i < feature_count) {
        coverage.features.insert(features()[i].name);
      } else {
        coverage.defects.insert(defects()[i - feature_count].name);
      }
    }
  }

  [[nodiscard]] diff::Insight inspect(const diff::Subject& subject) const override {
    return spriter_parts::inspect(state(), subject);
  }

 private:
  [[nodiscard]] const spriter::State& state() const { return spriter::Inspection::of(own_); }

  Instance instance_;
  spriter::Instance& own_;
  const trace::Fields& fields_;
  std::vector<Event> events_;
};

scenarios::AnimationEntry entry_of(const spriter::Animation& animation) {
  std::set<double> times;
  const auto add_times = [&](const auto& keys) {
    for (const auto& key : keys) {
      if (key.time <= animation.length) times.insert(key.time / 1000);
    }
  };
  add_times(animation.mainline);
  for (const spriter::Timeline& timeline : animation.timelines) add_times(timeline.keys);
  for (const spriter::Line& line : animation.lines) add_times(line.keys);
  for (const spriter::Line& line : animation.object_lines) add_times(line.keys);
  return {animation.name, animation.length / 1000, {times.begin(), times.end()}};
}

/// `known` keeps each entity's count, or 0 before it is counted. The loader has ruled out cycles.
std::size_t values_per_frame(const spriter::Project& project, std::size_t entity,
                             std::vector<std::size_t>& known) {
  if (known[entity] > 0) return known[entity];
  std::size_t most = 1;
  for (const spriter::Animation& animation : project.entities[entity].animations) {
    for (const spriter::MainlineKey& key : animation.mainline) {
      std::size_t values = 6 * key.bones.size();
      for (const spriter::Ref& ref : key.objects) {
        const spriter::Index guest = animation.timelines[ref.timeline].keys[ref.key].entity;
        values += guest == spriter::none ? 12 : values_per_frame(project, guest, known);
      }
      most = std::max(most, values);
    }
  }
  return known[entity] = most;
}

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
  explicit SpriterAsset(const spriter::Asset& asset)
      : asset_(asset), fields_(fields_of(spriter::Inspection::of(asset_))) {}

  [[nodiscard]] scenarios::Catalog catalog() const override {
    const spriter::Project& project = spriter::Inspection::of(asset_);
    scenarios::Catalog catalog{.warnings = project.warnings};
    std::vector<std::size_t> counts(project.entities.size());
    for (const spriter::Entity& entity : project.entities) {
      scenarios::RigEntry rig{entity.name, values_per_frame(project, catalog.rigs.size(), counts)};
      for (const spriter::Animation& animation : entity.animations)
        rig.animations.push_back(entry_of(animation));
      catalog.rigs.push_back(std::move(rig));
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
