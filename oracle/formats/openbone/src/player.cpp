#include "player.h"

#include <utility>

#include "frames.h"
#include "inspect/inspector.h"
#include "rigproof/error.h"
#include "steps.h"

namespace rigproof::openbone::harness {
namespace {

/// Far more than a game allows, so that a verdict does not depend on how fast the machine is.
constexpr InstanceOptions options_for_checks{
    .conventions = Conventions::format, .script_call_seconds = 0.25, .script_load_seconds = 0.25};

class OpenBonePlayer final : public run::InstancePlayer {
 public:
  explicit OpenBonePlayer(const rigproof::Asset& asset)
      : InstancePlayer(asset, {}, options_for_checks), asset_(*asset.as<Asset>()) {
    inspector = inspection::make_inspector(stage_.own);
  }

  void apply(const scenarios::Step& step) override { apply_step(stage_, step); }

  void note_coverage(run::Coverage& coverage) const override {
    inspector->note_coverage(coverage);
    if (made_sound_) coverage.features.insert("audio");
  }

  [[nodiscard]] diff::Inspection inspect(const diff::Subject& subject) const override {
    diff::Inspection inspection = inspector->inspect(subject);
    if (!last_script_error_.empty()) inspection.facts.push_back({"last script error", last_script_error_});
    return inspection;
  }

 private:
  void react(const rigproof::Event& event) override {
    // The format plays on after an exception. How far a script got before a limit stopped it is not
    // reproducible, so that ends the scenario.
    if (event.type == EventType::script_error && event.strings[2] != "exception")
      throw Error(std::string(event.strings[1]));
  }

  std::optional<trace::Event> record(const rigproof::Event& event) override {
    if (event.sound || event.type == EventType::mute) audio_.push_back(audio_command(event));
    if (event.type == EventType::script_error && event.strings[2] == "exception") {
      last_script_error_ = event.strings[1];
      script_errors_.emplace_back(json::Object{
          {"script", event.name}, {"function", event.strings[0]}, {"message", last_script_error_}});
    }
    return event.type == EventType::custom ? std::optional(to_trace(event)) : std::nullopt;
  }

  void complete_frame(trace::Frame& frame) override {
    write_picture(stage_.own, asset_.contents(), frame);
    frame.groups["bounds"] = stage_.queries.answer(stage_.own.bounds(), asset_);
    made_sound_ = !audio_.empty();
    frame.groups["audio"] = std::exchange(audio_, {});
    frame.groups["script_errors"] = std::exchange(script_errors_, {});
  }

  const Asset& asset_;
  Stage stage_{instance};
  json::Array audio_;
  json::Array script_errors_;
  std::string last_script_error_;
  bool made_sound_ = false;
};

class OpenBoneAsset final : public run::NativeAsset {
 public:
  explicit OpenBoneAsset(const rigproof::Asset& asset) : asset_(asset) {}

  [[nodiscard]] scenarios::Catalog catalog() const override {
    return run::catalog_of(asset_.contents(), inspection::outlines(*asset_.as<Asset>()));
  }

  [[nodiscard]] trace::Fields fields() const override {
    trace::Fields groups = published_groups();
    groups.insert(groups.end(), {"boxes", "bounds", "masks", "styles", "script_errors"});
    return groups;
  }

  [[nodiscard]] std::unique_ptr<run::Player> start(const std::string& /*rig*/,
                                                   const diff::Switches& /*flipped*/) const override {
    return std::make_unique<OpenBonePlayer>(asset_);
  }

 private:
  rigproof::Asset asset_;
};

}  // namespace

std::string rig_name(const Asset& asset) {
  return asset.contents().name.empty() ? "rig" : asset.contents().name;
}

trace::Fields published_groups() {
  return {"bones", "slots",        "events",        "texture",     "uvs",   "indices",
          "blend", "slot_details", "event_details", "slot_states", "audio", "states"};
}

std::unique_ptr<run::NativeAsset> native_asset(const rigproof::Asset& asset) {
  return std::make_unique<OpenBoneAsset>(asset);
}

}  // namespace rigproof::openbone::harness
