#include "player.h"

#include <algorithm>

#include "explain.h"
#include "feature_list.h"
#include "frames.h"
#include "rigproof/error.h"
#include "steps.h"

namespace rigproof::openbone::harness {
namespace {

/// Far more than a game allows, so that a verdict does not depend on how fast the machine is.
constexpr ScriptLimits limits_for_checks{.call_seconds = 0.25, .load_seconds = 0.25};

class OpenBonePlayer final : public run::Player {
 public:
  OpenBonePlayer(const Asset& asset, const std::vector<std::string>& bone_names)
      : asset_(asset), bone_names_(bone_names), stage_{Instance(asset, limits_for_checks)} {
    stage_.instance.on<Event>([this](const Event& event) {
      if (traced_) events_.push_back(to_trace(event));
    });
    stage_.instance.on<AudioCommand>([this](const AudioCommand& command) {
      if (traced_) audio_.push_back(to_trace(command));
    });
    stage_.instance.on<ScriptError>([this](const ScriptError& error) { hear(error); });
  }

  void apply(const scenarios::Step& step) override { apply_step(stage_, step); }

  void advance(double seconds, trace::Frame& frame) override {
    stage_.instance.advance(seconds);
    frame.bones.resize(bone_names_.size());
    for (std::size_t i = 0; i < bone_names_.size(); ++i) {
      frame.bones[i].name = bone_names_[i];
      frame.bones[i].world = stage_.instance.bones()[i];
    }
    frame.nested_bones.clear();
    frame.events = std::exchange(events_, {});
    frame.groups = {};
    write_picture(stage_.instance, asset_.contents(), frame);
    frame.groups.set("bounds", stage_.queries.answer(stage_.instance.bounds(), asset_));
    made_sound_ = !audio_.empty();
    frame.groups.set("audio", std::exchange(audio_, {}));
    frame.groups.set("script_errors", std::exchange(script_errors_, {}));
  }

  DrawList advance_untraced(double seconds) override {
    traced_ = false;
    stage_.instance.advance(seconds);
    return stage_.instance.draw().items;
  }

  void note_coverage(run::Coverage& coverage) const override {
    FeatureSet features = Inspector(stage_.instance).features();
    if (made_sound_) features.set(static_cast<std::size_t>(Feature::audio));
    for (std::size_t i = 0; i < feature_count; ++i) {
      if (features[i]) coverage.features.insert(feature_name(static_cast<Feature>(i)));
    }
  }

  [[nodiscard]] diff::Insight inspect(const diff::Subject& subject) const override {
    diff::Insight insight =
        explain(Inspector(stage_.instance), subject, bone_names_, asset_.contents().slots);
    if (!last_script_error_.empty()) insight.facts.push_back({"last script error", last_script_error_});
    return insight;
  }

 private:
  /// The format plays on after an exception. How far a script got before a limit stopped it is not
  /// reproducible, so that ends the scenario.
  void hear(const ScriptError& error) {
    if (error.kind != ScriptError::Kind::exception) throw Error(error.message);
    if (!traced_) return;
    last_script_error_ = error.message;
    script_errors_.emplace_back(
        json::Object{{"script", error.script}, {"function", error.function}, {"message", error.message}});
  }

  const Asset& asset_;
  const std::vector<std::string>& bone_names_;
  Stage stage_;
  std::vector<trace::Event> events_;
  json::Array audio_;
  json::Array script_errors_;
  std::string last_script_error_;
  bool made_sound_ = false;
  bool traced_ = true;
};

class OpenBoneAsset final : public run::NativeAsset {
 public:
  explicit OpenBoneAsset(const Asset& asset) : asset_(asset), bone_names_(asset.contents().bones) {
    trace::number_repeats(bone_names_);
  }

  [[nodiscard]] scenarios::Catalog catalog() const override {
    scenarios::RigEntry rig{rig_name(asset_), Inspector::values_per_frame(asset_)};
    for (const AnimationInfo& animation : asset_.contents().animations) {
      std::vector<double> keys;
      const std::span<const double> times = Inspector::key_times(asset_, rig.animations.size());
      std::copy_if(times.begin(), times.end(), std::back_inserter(keys),
                   [&](double time) { return time >= 0 && time <= animation.duration; });
      rig.animations.push_back({animation.name, animation.duration, std::move(keys)});
    }
    return {.rigs = {std::move(rig)}, .warnings = asset_.contents().warnings};
  }

  [[nodiscard]] trace::Fields fields() const override {
    trace::Fields groups = published_groups();
    groups.insert(groups.end(), {"boxes", "bounds", "masks", "styles", "script_errors"});
    return groups;
  }

  [[nodiscard]] std::unique_ptr<run::Player> start(const std::string& /*rig*/,
                                                   bool /*defects*/) const override {
    return std::make_unique<OpenBonePlayer>(asset_, bone_names_);
  }

 private:
  Asset asset_;
  std::vector<std::string> bone_names_;
};

}  // namespace

std::string rig_name(const Asset& asset) {
  return asset.contents().name.empty() ? "rig" : asset.contents().name;
}

trace::Fields published_groups() {
  return {"bones", "slots",        "events",        "texture",     "uvs",   "indices",
          "blend", "slot_details", "event_details", "slot_states", "audio", "states"};
}

std::unique_ptr<run::NativeAsset> native_asset(const Asset& asset) {
  return std::make_unique<OpenBoneAsset>(asset);
}

}  // namespace rigproof::openbone::harness
