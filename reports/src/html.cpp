#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "caveats.h"
#include "json_report.h"
#include "page_textures.h"
#include "phrases.h"
#include "reports/documents.h"
#include "rigproof/support/json_writer.h"
#include "rigproof/support/wording.h"
#include "viewer_text.h"

namespace rigproof::reports {
namespace {

// Together these keep the page under 20 MB.
constexpr std::size_t row_budget = 2'500'000;
constexpr std::size_t detail_budget = 4'000'000;
constexpr std::size_t replay_budget = 7'500'000;
constexpr std::size_t texture_budget = 4'000'000;
constexpr std::size_t max_page_causes = 200;

/// JSON that no HTML parser can take for markup.
std::string inert(std::string_view json_text) {
  std::string text;
  for (const char c : json_text) c == '<' ? void(text += "\\u003c") : void(text += c);
  return text;
}

/// Blocks of JSON that the viewer parses only when it shows them.
class DataBlocks {
 public:
  /// Returns false, and adds nothing, if the block does not fit what is left of `budget`.
  bool add(const std::string& id, std::string_view json_text, std::size_t& budget) {
    const std::string block =
        fmt::format("<script type=\"application/json\" id=\"{}\">{}</script>\n", id, inert(json_text));
    if (block.size() > budget) return false;
    budget -= block.size();
    text += block;
    return true;
  }

  std::string text;
};

struct Place {
  std::size_t asset;
  std::size_t scenario;

  [[nodiscard]] std::string id(std::string_view kind) const {
    return fmt::format("{}-{}-{}", kind, asset, scenario);
  }
};

/// All scenarios, those that most deserve room first: causes' examples, then by status, taking the assets in
/// turn.
std::vector<Place> by_importance(const diff::RunVerdict& run) {
  std::set<std::pair<std::size_t, std::size_t>> examples;
  for (const diff::Cause& cause : run.causes) examples.emplace(cause.example_asset, cause.example_scenario);
  std::multimap<std::tuple<bool, int, std::size_t>, Place> ranked;
  for (std::size_t a = 0; a < run.assets.size(); ++a) {
    std::map<diff::Status, std::size_t> turns;
    for (std::size_t s = 0; s < run.assets[a].scenarios.size(); ++s) {
      const diff::Status status = run.assets[a].scenarios[s].status;
      ranked.emplace(std::tuple(!examples.contains({a, s}), -static_cast<int>(status), turns[status]++),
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
  for (const char* bulky : {"features", "first", "suspects"}) detail.set(bulky, {});
  detail.set("origins", std::move(origins));
  detail.set("gist", gist_of(scenario));
  return detail;
}

class Page {
 public:
  explicit Page(const diff::RunVerdict& run)
      : run_(run), rows_(run.assets.size()), textures_(run.assets.size()) {
    for (const Place place : by_importance(run)) add_scenario(place);
  }

  std::string text() {
    std::size_t unlimited = ~std::size_t{0};
    blocks_.add("run", json::to_text(outline()), unlimited);
    return fmt::format(R"({}<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>rigproof: {}</title>
<style>{}</style>
</head>
<body>
<noscript>{}. This page needs JavaScript; summary.md beside it does not.</noscript>
<main id="page"></main>
{}<script type="module">{}</script>
</body>
</html>
)",
                       html_document.mark, headline(run_), viewer_style, headline(run_), blocks_.text,
                       viewer_script);
  }

 private:
  void add_scenario(Place place) {
    const diff::ScenarioVerdict& scenario = run_.assets[place.asset].scenarios[place.scenario];
    json::Array causes;
    for (const diff::Finding& finding : scenario.findings) {
      if (finding.cause) causes.emplace_back(*finding.cause);
    }
    if (scenario.trouble_cause) causes.emplace_back(*scenario.trouble_cause);
    json::Value row = json::Array{place.scenario,
                                  scenario.name,
                                  name_of(scenario.status),
                                  scenario.frames,
                                  scenario.tally.values,
                                  scenario.tally.events,
                                  scenario.tally.max_error,
                                  scenario.tally.max_usage,
                                  causes};
    const std::size_t size = inert(json::to_text(row)).size();
    if (size > rows_left_) {
      ++rows_left_out_;
      return;
    }
    rows_left_ -= size;
    rows_[place.asset].emplace(place.scenario, std::move(row));
    if (scenario.status == diff::Status::pass) return;

    const bool detailed =
        blocks_.add(place.id("detail"), json::to_text(detail_json(scenario)), details_left_);
    details_left_out_ += detailed ? 0 : 1;
    if (scenario.findings.empty()) return;
    if (detailed && !scenario.replay.empty() &&
        blocks_.add(place.id("replay"), scenario.replay, replays_left_)) {
      add_textures(place.asset, scenario.replay_textures);
    } else {
      ++replays_left_out_;
    }
  }

  void add_textures(std::size_t asset, const std::set<std::string>& names) {
    for (const std::string& name : names) {
      if (name.empty() || textures_[asset].find(name) != nullptr) continue;
      const auto url = texture_url(run_.assets[asset], name, texture_budget);
      const std::string id = fmt::format("texture-{}", texture_count_++);
      const bool added = url && blocks_.add(id, json::to_text(*url), textures_left_);
      textures_left_out_ += added ? 0 : 1;
      textures_[asset].set(name, added ? json::Value(id) : json::Value());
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
    constexpr std::size_t asset_budget = 1'000'000;
    json::Array assets;
    std::size_t bytes = 0;
    for (std::size_t a = 0; a < run_.assets.size(); ++a) {
      const diff::AssetVerdict& asset = run_.assets[a];
      json::Value object = asset_json(asset);
      for (const char* bulky : {"path", "atlases", "warnings", "notes"}) object.set(bulky, {});
      object.set("index", a);
      object.set("remarks", json::Value::array_of(remarks_on(asset)));
      object.set("scenario_count", asset.scenarios.size());
      object.set("failed_count", std::count_if(asset.scenarios.begin(), asset.scenarios.end(),
                                               [](const auto& s) { return s.failed(); }));
      bytes += inert(json::to_text(object)).size();
      const bool is_example = std::any_of(run_.causes.begin(), run_.causes.end(),
                                          [&](const auto& cause) { return cause.example_asset == a; });
      if (bytes > asset_budget && !is_example) {
        ++assets_left_out_;
        continue;
      }
      object.set("textures", textures_[a]);
      json::Value& rows = object.set("rows", json::Array{});
      for (auto& [index, row] : rows_[a]) rows.push(std::move(row));
      assets.push_back(std::move(object));
    }
    return assets;
  }

  json::Value outline() {
    json::Value object = run_json(run_);
    json::Array causes = object.find("causes")->items();
    causes.resize(std::min(causes.size(), max_page_causes));
    for (std::size_t i = 0; i < causes.size(); ++i) {
      causes[i].set("reach", reach_of(run_.causes[i]));
      causes[i].set("gist", example_of(run_, i).front());
      causes[i].set("place", json::Array{run_.causes[i].example_asset, run_.causes[i].example_scenario});
    }
    object.set("causes", std::move(causes));
    object.set("headline", headline(run_));
    object.set("totals", totals(run_));
    object.set("assets", asset_rows());
    object.set("left_out", left_out());
    return object;
  }

  const diff::RunVerdict& run_;
  DataBlocks blocks_;
  std::vector<std::map<std::size_t, json::Value>> rows_;
  /// For each asset, from a texture's name to its block's id.
  std::vector<json::Value> textures_;
  std::size_t texture_count_ = 0;

  std::size_t rows_left_ = row_budget;
  std::size_t details_left_ = detail_budget;
  std::size_t replays_left_ = replay_budget;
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
