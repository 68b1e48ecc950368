#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "caveats.h"
#include "common/json_text.h"
#include "json_report.h"
#include "page.h"
#include "page_textures.h"
#include "phrases.h"
#include "reports/documents.h"
#include "rigproof/support/wording.h"
#include "viewer_text.h"

namespace rigproof::reports {
namespace {

// The page stays under 20 MB. Replays get what the others leave.
constexpr std::size_t page_budget = 18'000'000;
constexpr std::size_t row_budget = 2'500'000;
constexpr std::size_t detail_budget = 4'000'000;
constexpr std::size_t picture_budget = 5'000'000;
constexpr std::size_t texture_budget = 4'000'000;
constexpr std::size_t asset_budget = 1'000'000;
constexpr std::size_t max_page_causes = 200;

std::size_t size_in_page(const json::Value& value) {
  const std::string text = json::to_text(value);
  return text.size() + 5 * static_cast<std::size_t>(std::ranges::count(text, '<'));
}

struct Place {
  std::size_t asset;
  std::size_t scenario;

  [[nodiscard]] std::string id(std::string_view kind) const {
    return fmt::format("{}-{}-{}", kind, asset, scenario);
  }
};

/// All scenarios, those that most deserve room first: causes' examples, then by status. Each animation comes
/// before the copies of any (`walk@twice`), and the assets take turns.
std::vector<Place> by_importance(const diff::RunVerdict& run) {
  std::set<std::pair<std::size_t, std::size_t>> examples;
  for (const diff::Cause& cause : run.causes) examples.emplace(cause.example_asset, cause.example_scenario);
  std::multimap<std::tuple<bool, int, bool, std::size_t>, Place> ranked;
  for (std::size_t a = 0; a < run.assets.size(); ++a) {
    std::set<std::pair<diff::Status, std::string>> animations;
    std::map<std::pair<diff::Status, bool>, std::size_t> turns;
    for (std::size_t s = 0; s < run.assets[a].scenarios.size(); ++s) {
      const diff::ScenarioVerdict& scenario = run.assets[a].scenarios[s];
      const diff::Status status = scenario.status;
      const bool is_copy =
          !animations.emplace(status, scenario.name.substr(0, scenario.name.find('@'))).second;
      ranked.emplace(std::tuple(!examples.contains({a, s}), -static_cast<int>(status), is_copy,
                                turns[{status, is_copy}]++),
                     Place{a, s});
    }
  }
  std::vector<Place> places;
  places.reserve(ranked.size());
  for (const auto& [rank, place] : ranked) places.push_back(place);
  return places;
}

json::Value detail_json(const diff::ScenarioVerdict& scenario) {
  json::Value detail = scenario_json(scenario);
  json::Array origins;
  for (const diff::Finding& finding : scenario.findings) origins.emplace_back(describe(finding.origin));
  for (const char* bulky : {"features", "first", "suspects"}) detail[bulky] = nullptr;
  detail["origins"] = std::move(origins);
  detail["gist"] = gist_of(scenario);
  return detail;
}

/// What a row says beside its status.
json::Array tags_of(const diff::ScenarioVerdict& scenario) {
  json::Array tags;
  if (is_refused(scenario)) tags.emplace_back("refused");
  if (!scenario.worse_than_listed.empty()) tags.emplace_back("worse than listed");
  if (scenario.passed() && !scenario.unseen_groups.empty()) tags.emplace_back("compared in part");
  if (scenario.change != diff::Change::none) tags.emplace_back(name_of(scenario.change));
  return tags;
}

class Page {
 public:
  explicit Page(const diff::RunVerdict& run)
      : run_(run), references_(references_used(run)), rows_(run.assets.size()), textures_(run.assets.size()) {
    std::vector<Place> detailed;
    for (const Place place : by_importance(run)) {
      if (add_row(place) && add_detail(place)) detailed.push_back(place);
    }
    for (const Place place : detailed) add_replay(place);
  }

  std::string text() {
    blocks_ += data_block("run", json::to_text(outline()));
    return page_text(
        {html_document.mark, headline(run_), blocks_, viewer_script, markdown_document.file_name});
  }

 private:
  [[nodiscard]] const diff::ScenarioVerdict& scenario_at(Place place) const {
    return run_.assets[place.asset].scenarios[place.scenario];
  }

  bool spend(std::size_t bytes, std::size_t& budget) {
    if (bytes > std::min(budget, page_left_)) return false;
    budget -= bytes;
    page_left_ -= bytes;
    return true;
  }

  bool add_block(const std::string& id, std::string_view json_text, std::size_t& budget) {
    const std::string block = data_block(id, json_text);
    const bool fits = spend(block.size(), budget);
    if (fits) blocks_ += block;
    return fits;
  }

  bool add_row(Place place) {
    const diff::ScenarioVerdict& scenario = scenario_at(place);
    const auto reference = std::ranges::find_if(references_, [&](const ReferenceUse& use) {
      return use.reference == scenario.reference && use.format == run_.assets[place.asset].format;
    });
    json::Value row = json::Array{place.scenario,           scenario.name,
                                  name_of(scenario.status), scenario.frames,
                                  scenario.tally.values,    scenario.tally.events,
                                  scenario.tally.max_error, scenario.tally.max_usage,
                                  causes_behind(scenario),  reference - references_.begin(),
                                  tags_of(scenario)};
    const bool fits = spend(size_in_page(row), rows_left_);
    if (fits) rows_[place.asset].emplace(place.scenario, std::move(row));
    rows_left_out_ += fits ? 0 : 1;
    return fits;
  }

  bool add_detail(Place place) {
    const diff::ScenarioVerdict& scenario = scenario_at(place);
    if (scenario.status == diff::Status::pass) return false;
    const bool fits = add_block(place.id("detail"), json::to_text(detail_json(scenario)), details_left_);
    details_left_out_ += fits ? 0 : 1;
    return fits;
  }

  void add_replay(Place place) {
    const diff::ScenarioVerdict& scenario = scenario_at(place);
    if (scenario.findings.empty()) return;
    const bool has_pictures =
        !scenario.pictures.empty() &&
        add_block(place.id("pictures"), json::to_text(pictures_json(scenario)), pictures_left_);
    const bool has_replay =
        !scenario.replay.empty() && add_block(place.id("replay"), scenario.replay, replays_left_);
    if (has_replay) add_textures(place.asset, scenario.replay_textures);
    replays_left_out_ += has_pictures || (has_replay && scenario.pictures.empty()) ? 0 : 1;
  }

  void add_textures(std::size_t asset, const std::set<std::string>& names) {
    for (const std::string& name : names) {
      if (name.empty() || textures_[asset].contains(name)) continue;
      const auto url = texture_url(run_.assets[asset], name, texture_budget);
      const std::string id = fmt::format("texture-{}", texture_count_++);
      const bool added = url && add_block(id, json::to_text(*url), textures_left_);
      textures_left_out_ += added ? 0 : 1;
      textures_[asset][name] = added ? json::Value(id) : json::Value();
    }
  }

  [[nodiscard]] json::Array left_out() const {
    json::Array lines;
    const auto note = [&](std::size_t count, std::string_view noun, std::string_view remedy) {
      if (count > 0) lines.emplace_back(fmt::format("{}: {}", counted(count, noun), remedy));
    };
    note(replays_left_out_, "replay", "a scenario's own command makes a report that has it");
    note(details_left_out_, "diagnosis text", "report.json has them all");
    note(rows_left_out_, "scenario row", "report.json has them all");
    note(assets_left_out_, "asset row", "report.json has them all");
    note(run_.causes.size() - std::min(run_.causes.size(), max_page_causes), "small cause",
         "report.json has them all");
    note(textures_left_out_, "texture", "not found or too large, so outlines are drawn");
    return lines;
  }

  json::Array asset_rows() {
    json::Array assets;
    std::size_t bytes = 0;
    for (std::size_t a = 0; a < run_.assets.size(); ++a) {
      const diff::AssetVerdict& asset = run_.assets[a];
      json::Value object = asset_json(asset);
      for (const char* bulky : {"path", "atlases", "warnings", "notes"}) object[bulky] = nullptr;
      object["index"] = a;
      object["remarks"] = remarks_on(asset);
      object["scenario_count"] = asset.scenarios.size();
      object["failed_count"] = std::count_if(asset.scenarios.begin(), asset.scenarios.end(),
                                             [](const auto& s) { return s.failed(); });
      bytes += size_in_page(object);
      const bool is_example = std::any_of(run_.causes.begin(), run_.causes.end(),
                                          [&](const auto& cause) { return cause.example_asset == a; });
      if (bytes > asset_budget && !is_example) {
        ++assets_left_out_;
        continue;
      }
      object["textures"] = textures_[a];
      json::Value& rows = object["rows"] = json::Array{};
      for (auto& [index, row] : rows_[a]) rows.push_back(std::move(row));
      assets.push_back(std::move(object));
    }
    return assets;
  }

  json::Value outline() {
    json::Value object = run_json(run_);
    json::Array causes = json::items_of(object.at("causes"));
    causes.resize(std::min(causes.size(), max_page_causes));
    for (std::size_t i = 0; i < causes.size(); ++i) {
      causes[i]["precedence"] = precedence_of(run_, run_.causes[i]);
      causes[i]["reach"] = reach_of(run_.causes[i]);
    }
    object["causes"] = std::move(causes);
    json::Array references;
    for (const ReferenceUse& use : references_) references.push_back(reference_json(use));
    object["references"] = std::move(references);
    object["not_compared"] = not_compared(run_);
    object["headline"] = headline(run_);
    object["totals"] = totals(run_);
    object["assets"] = asset_rows();
    object["left_out"] = left_out();
    return object;
  }

  const diff::RunVerdict& run_;
  std::vector<ReferenceUse> references_;
  std::string blocks_;
  std::vector<std::map<std::size_t, json::Value>> rows_;
  /// For each asset, from a texture's name to its block's id.
  std::vector<json::Value> textures_;
  std::size_t texture_count_ = 0;

  std::size_t page_left_ = page_budget;
  std::size_t rows_left_ = row_budget;
  std::size_t details_left_ = detail_budget;
  std::size_t pictures_left_ = picture_budget;
  std::size_t replays_left_ = page_budget;
  std::size_t textures_left_ = texture_budget;
  std::size_t assets_left_out_ = 0;
  std::size_t rows_left_out_ = 0;
  std::size_t details_left_out_ = 0;
  std::size_t replays_left_out_ = 0;
  std::size_t textures_left_out_ = 0;
};

}  // namespace

std::string html_report(const diff::RunVerdict& run) {
  return Page(run).text();
}

}  // namespace rigproof::reports
