// Reads a scenario, and plays its steps on the fixture that it names. No path in an input is ever opened.
#include <map>

#include "common/json_text.h"
#include "formats.h"
#include "fuzz/checks.h"
#include "fuzz/target.h"
#include "rigproof/support/files.h"
#include "scenarios/reader.h"

namespace rigproof::fuzz {
namespace {

struct Fixture {
  const run::Format* format;
  std::unique_ptr<run::NativeAsset> asset;
  scenarios::Catalog catalog;
};

/// The assets of all the fixtures' scenarios, by file name.
std::map<std::filesystem::path, Fixture> load_fixtures() {
  std::map<std::filesystem::path, Fixture> loaded;
  for (const auto& file : fixtures("", ".scenario.json")) {
    json::Document document;
    const scenarios::Scenario outline = scenarios::read_outline(document.load(file), file.parent_path());
    if (loaded.contains(outline.asset.filename())) continue;
    Candidate candidate(outline.asset);
    const run::Format& format = *run::format_of(candidate, cli::registered_formats());
    attempt([&] {
      auto asset = format.load({outline.asset, outline.atlases});
      scenarios::Catalog catalog = asset->catalog();
      loaded[outline.asset.filename()] = {&format, std::move(asset), std::move(catalog)};
    });
  }
  return loaded;
}

void play_steps(const scenarios::Scenario& scenario, const Fixture& fixture, bool defects) {
  constexpr std::size_t frames_per_step = 3;
  const auto player =
      fixture.asset->start(scenario.rig.value_or(""), fixture.format->info().switches_for(defects));
  trace::Frame frame;
  run::Coverage coverage;
  for (const scenarios::Step& step : scenario.steps) {
    // A seek may replay particles from 0, which for an hour takes long by design.
    const bool slow = step.verb == "seek" && step.number_or("seek", 0) > 2;
    if (step.verb != "advance" && !slow) player->apply(step);
    for (std::size_t i = 0; i < std::min(step.frames(), frames_per_step); ++i) {
      player->advance(step.argument().get<double>(), frame);
      if (i == 0) player->note_coverage(coverage);
    }
  }
}

void play_scenario(const Input& input) {
  static const std::map<std::filesystem::path, Fixture> known = load_fixtures();
  json::Document document;
  const json::View root = document.parse(decode_text(input.document, "scenario"), "scenario");
  const auto found = known.find(scenarios::read_outline(root, "/").asset.filename());
  if (found == known.end()) root.fail("the asset is no fixture");
  const Fixture& fixture = found->second;
  const auto read = [&](json::View object) {
    return scenarios::read_scenario(object, "/", fixture.format->info().steps, fixture.catalog);
  };
  const scenarios::Scenario scenario = read(root);
  const json::Value written = to_json(scenario);
  require(json::same(to_json(read(document.parse(json::to_text(written), "written"))), written),
          "a scenario reads back as it was written");
  attempt([&] { play_steps(scenario, fixture, input.calls.size() % 2 == 0); });
}

std::vector<Input> scenario_seeds() {
  std::vector<Input> seeds;
  for (const auto& file : fixtures("", ".scenario.json")) seeds.push_back({read_file(file)});
  return seeds;
}

}  // namespace

std::vector<Target> targets() {
  return {{"scenario", scenario_seeds, play_scenario}};
}

}  // namespace rigproof::fuzz
