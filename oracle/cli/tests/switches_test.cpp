// Judging by intended values, and blaming a defect or a choice, try only the switches that are reported as
// met. So no switch may change a frame before it is.
#include <map>
#include <numeric>

#include "diff/frame_comparer.h"
#include "explore/case_kit.h"
#include "formats.h"
#include "rigproof/support/wording.h"
#include "scenarios/derive.h"
#include "scenarios/donor.h"
#include "scenarios/reader.h"
#include "testing.h"

namespace rigproof::cli {
namespace {

namespace fs = std::filesystem;

struct Played {
  std::vector<trace::Frame> frames;
  /// The frame in which each switch was first reported.
  std::map<std::string, std::size_t, std::less<>> met_in;
};

Played play(const run::NativeAsset& asset, const scenarios::Scenario& scenario, const diff::Switches& flipped,
            std::size_t frames) {
  const auto player = asset.start(scenario.rig.value_or(""), flipped);
  Played played;
  run::Coverage coverage;
  for (const scenarios::Step& step : scenario.steps) {
    if (step.verb != "advance") player->apply(step);
    for (std::size_t left = step.frames(); left > 0; --left) {
      if (played.frames.size() == frames) return played;
      player->advance(step.argument().get<double>(), played.frames.emplace_back());
      player->note_coverage(coverage);
      for (const std::string_view name : coverage.defects)
        played.met_in.emplace(name, played.frames.size() - 1);
    }
  }
  return played;
}

/// The switches that change a frame unreported, when set otherwise than in `flipped`.
std::vector<std::string> unreported(const run::Format& format, const run::NativeAsset& asset,
                                    const scenarios::Scenario& scenario, const diff::Switches& flipped) {
  const Played plain = play(asset, scenario, flipped, scenario.frames());
  const auto changes = [&](const diff::Switches& names, std::size_t frames) {
    const Played other = play(asset, scenario, diff::toggled(flipped, names), frames);
    diff::FrameComparer comparer(diff::Tolerance::parse("exact"), asset.fields());
    for (std::size_t i = 0; i < frames; ++i) {
      if (!comparer.compare(plain.frames[i], other.frames[i]).differences.empty()) return true;
    }
    return false;
  };
  std::vector<std::string> faults;
  diff::Switches never_met;
  for (const diff::Defect& one : format.info().defects) {
    const auto met = plain.met_in.find(one.name);
    if (met == plain.met_in.end()) {
      never_met.emplace(one.name);
    } else if (met->second > 0 && changes({met->first}, met->second)) {
      faults.push_back(met->first + " (reported late)");
    }
  }
  // Most are never met, and one run clears them all.
  if (!changes(never_met, plain.frames.size())) return faults;
  for (const std::string& name : never_met) {
    if (changes({name}, plain.frames.size())) faults.push_back(name);
  }
  if (faults.empty()) faults.emplace_back("several together");
  return faults;
}

void check_switches(const run::Format& format, const run::NativeAsset& asset,
                    const scenarios::Scenario& scenario) {
  diff::Switches all;
  for (const diff::Defect& one : format.info().defects) all.emplace(one.name);
  CAPTURE(scenario.name);
  CHECK_THAT(join(unreported(format, asset, scenario, {}), ", "), Catch::Matchers::Equals(""));
  CHECK_THAT(join(unreported(format, asset, scenario, all), ", "), Catch::Matchers::Equals(""));
}

void check_scenario_file(const run::Format& format, const fs::path& file) {
  json::Document document;
  const json::View root = document.load(file);
  const scenarios::Scenario outline = scenarios::read_outline(root, file.parent_path());
  const auto asset = format.load({outline.asset, outline.atlases});
  check_switches(format, *asset,
                 scenarios::read_scenario(root, file.parent_path(), format.info().steps, asset->catalog()));
}

}  // namespace

TEST_CASE("in the fixtures, a switch that changes a frame has been reported by then") {
  std::size_t assets = 0;
  for (const run::Format* format : registered_formats()) {
    if (format->info().defects.empty()) continue;
    for (const auto& entry :
         fs::recursive_directory_iterator(testing::fixture(std::string(format->info().name)))) {
      const fs::path& file = entry.path();
      if (entry.is_directory() || file.parent_path().extension() == ".traces") continue;
      CAPTURE(file);
      if (file.string().ends_with(".scenario.json")) {
        check_scenario_file(*format, file);
      } else if (Candidate candidate(file); run::format_of(candidate, registered_formats()) == format) {
        const auto asset = format->load({file});
        for (const auto& derived :
             scenarios::derive_scenarios(asset->catalog(), format->info().units_per_second))
          check_switches(*format, *asset, derived.scenario);
        ++assets;
      }
    }
  }
  CHECK(assets > 100);
}

TEST_CASE("in generated cases, a switch that changes a frame has been reported by then") {
  std::vector<int> seeds(200);
  std::iota(seeds.begin(), seeds.end(), 0);
  // These meet `lost-keys` or `deform-reset` in rarer ways.
  seeds.insert(seeds.end(), {829, 1016, 1263, 2227, 2617, 3293, 3530, 3574, 3733});
  for (const run::Format* format : registered_formats()) {
    const explore::CaseKit* kit = format->kit();
    if (kit == nullptr || format->info().defects.empty()) continue;
    const std::vector<std::string_view> features = kit->features();
    for (const int seed : seeds) {
      explore::Random random(seed);
      explore::Recipe recipe;
      for (int i = 0; i < 6; ++i) recipe.features.insert(random.pick(features));
      explore::Case made = kit->generate(random, recipe);
      const testing::ScratchFolder folder;
      run::AssetFiles files{folder.write(made.asset.name, kit->encode(made.asset, false))};
      for (const auto& atlas : made.atlases)
        files.atlases.push_back(folder.write(atlas.name, kit->encode(atlas, false)));
      for (const auto* documents : {&made.donors, &made.donor_atlases}) {
        for (const explore::Document& document : *documents)
          (void)folder.write(document.name, kit->encode(document, false));
      }
      for (scenarios::Step& step : made.steps)
        scenarios::rewrite_paths(step.fields,
                                 [&](const auto& file) { return (folder.path() / file).string(); });
      CAPTURE(format->info().name, seed);
      check_switches(*format, *format->load(files), {.rig = made.rig, .steps = made.steps});
    }
  }
}

}  // namespace rigproof::cli
