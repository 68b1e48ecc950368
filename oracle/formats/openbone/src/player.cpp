#include "player.h"

#include <algorithm>

#include "binding/binding.h"
#include "frames.h"
#include "inspect/inspector.h"
#include "rigproof/error.h"
#include "rigproof/openbone/inspector.h"
#include "steps.h"

namespace rigproof::openbone::harness {
namespace {

/// Far more than a game allows, so that a verdict does not depend on how fast the machine is.
constexpr InstanceOptions options_for_checks{
    .conventions = Conventions::format, .script_call_seconds = 0.25, .script_load_seconds = 0.25};

class OpenBonePlayer final : public run::Player {
 public:
  OpenBonePlayer(const rigproof::Asset& asset, const std::vector<std::string>& bone_names)
      : asset_(*asset.as<Asset>()),
        bone_names_(bone_names),
        stage_{rigproof::Instance(asset, {}, options_for_checks)} {
    stage_.instance.listen([this](const rigproof::Event& event) { hear(event); });
  }

  void apply(const scenarios::Step& step) override { apply_step(stage_, step); }

  void advance(double seconds, trace::Frame& frame) override {
    stage_.instance.advance(seconds);
    const std::span<const Bone> bones = stage_.instance.bones();
    frame.bones.resize(bone_names_.size());
    for (std::size_t i = 0; i < bone_names_.size(); ++i) {
      frame.bones[i].name = bone_names_[i];
      frame.bones[i].world = bones[i].world;
    }
    frame.nested_bones.clear();
    frame.events = std::exchange(events_, {});
    frame.groups = {};
    write_picture(stage_.own, asset_.contents(), frame);
    frame.groups.set("bounds", stage_.queries.answer(stage_.own.bounds(), asset_));
    made_sound_ = !audio_.empty();
    frame.groups.set("audio", std::exchange(audio_, {}));
    frame.groups.set("script_errors", std::exchange(script_errors_, {}));
  }

  DrawList advance_untraced(double seconds) override {
    traced_ = false;
    stage_.instance.advance(seconds);
    return stage_.instance.draw_list();
  }

  void note_coverage(run::Coverage& coverage) const override {
    inspector_->note_coverage(coverage);
    if (made_sound_) coverage.features.insert("audio");
  }

  [[nodiscard]] diff::Inspection inspect(const diff::Subject& subject) const override {
    diff::Inspection inspection = inspector_->inspect(subject);
    if (!last_script_error_.empty()) inspection.facts.push_back({"last script error", last_script_error_});
    return inspection;
  }

 private:
  void hear(const rigproof::Event& event) {
    const bool failed = event.type == EventType::script_error;
    // The format plays on after an exception. How far a script got before a limit stopped it is not
    // reproducible, so that ends the scenario.
    if (failed && event.strings[2] != "exception") throw Error(std::string(event.strings[1]));
    if (!traced_) return;
    if (event.type == EventType::custom) events_.push_back(to_trace(event));
    if (event.sound || event.type == EventType::mute) audio_.push_back(audio_command(event));
    if (!failed) return;
    last_script_error_ = event.strings[1];
    script_errors_.emplace_back(json::Object{
        {"script", event.name}, {"function", event.strings[0]}, {"message", last_script_error_}});
  }

  const Asset& asset_;
  const std::vector<std::string>& bone_names_;
  Stage stage_;
  std::unique_ptr<inspect::Inspector> inspector_ = inspection::make_inspector(stage_.own);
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
                                                   const diff::Switches& /*flipped*/) const override {
    return std::make_unique<OpenBonePlayer>(common_, bone_names_);
  }

 private:
  Asset asset_;
  rigproof::Asset common_{bind_asset(asset_)};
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
