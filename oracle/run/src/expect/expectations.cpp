#include "run/expectations.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "common/glob.h"
#include "diff/symptoms.h"
#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/listing.h"
#include "rigproof/support/text.h"

namespace rigproof::run {
namespace {

using diff::Status;

std::vector<std::string> path_ends_of(const diff::AssetVerdict& asset) {
  std::vector<std::string> ends;
  for (std::size_t slash = asset.path.find('/'); slash != std::string::npos;
       slash = asset.path.find('/', slash + 1)) {
    ends.push_back(asset.path.substr(slash + 1));
  }
  return ends;
}

}  // namespace

bool selects(std::string_view glob, const diff::AssetVerdict& asset, std::string_view scenario) {
  const auto selects_as = [&](const std::string& name) {
    return matches_glob(glob, name) || matches_glob(glob, name + ":" + std::string(scenario));
  };
  if (matches_glob(glob, scenario) || selects_as(asset.asset)) return true;
  // Ends of the path let one list serve a run on the whole folder and a run on one asset. Only a glob that
  // names a file may use them, or `hero/*` would select all that stands anywhere below a folder called hero.
  const std::string_view file = glob.substr(0, glob.find(':'));
  if (file.find_first_of("*?") != std::string_view::npos) return false;
  const std::vector<std::string> ends = path_ends_of(asset);
  return std::any_of(ends.begin(), ends.end(), selects_as);
}

Expectations Expectations::load(const std::filesystem::path& file) {
  constexpr std::size_t max_bytes = std::size_t{16} << 20;
  constexpr std::ptrdiff_t max_lines = 500'000;
  std::error_code failure;
  if (std::filesystem::file_size(file, failure) > max_bytes && !failure)
    throw Error(file.string(), "is too large for a list of known failures; the limit is 16 MiB");
  const std::string text = decode_text(read_file(file), file.string());
  if (std::max(std::count(text.begin(), text.end(), '\n'), std::count(text.begin(), text.end(), '\r')) >
      max_lines)
    throw Error(file.string(), "has too many lines; the limit is 500,000");
  if (text.find('\0') != text.npos)
    throw Error(file.string(), "is not text, so not a list of known failures");
  Expectations loaded = parse(text);
  for (std::size_t i = 0; i < loaded.lines_.size(); ++i) {
    if (is_utf8(loaded.lines_[i].glob)) continue;
    throw Error(file.string(), fmt::format("line {}", i + 1),
                "has a name in another encoding; save the file as UTF-8");
  }
  return loaded;
}

Expectations Expectations::parse(std::string_view text) {
  Expectations parsed;
  parsed.is_given_ = true;
  if (text.find("\r\n") != text.npos) parsed.line_end_ = "\r\n";
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    const ExpectationLine& added = parsed.lines_.emplace_back(ExpectationLine::parse(line));
    if (added.glob.empty()) continue;
    const std::size_t number = parsed.lines_.size() - 1;
    if (auto plain = added.plain_text()) {
      parsed.plain_lines_.emplace(std::move(*plain), number);
    } else {
      parsed.wild_lines_.push_back(number);
    }
  }
  return parsed;
}

std::vector<std::size_t> Expectations::lines_for(const diff::AssetVerdict& asset,
                                                 const std::string& scenario) const {
  std::set<std::size_t> numbers;
  std::optional<std::size_t> own_entry;
  const auto look_up = [&](const std::string& text, bool may_be_another_asset, bool names_scenario) {
    for (auto [line, end] = plain_lines_.equal_range(text); line != end; ++line) {
      const bool is_bounded = !lines_[line->second].bounds.empty();
      if (is_bounded && may_be_another_asset) continue;
      numbers.insert(line->second);
      if (is_bounded && names_scenario && !own_entry) own_entry = line->second;
    }
  };
  look_up(scenario, false, false);
  // The longest come first. An entry with bounds names one asset, so `hero.json` is not `dlc/hero.json`.
  std::vector<std::string> names = path_ends_of(asset);
  names.push_back(asset.asset);
  const std::string& shortest_name = asset.short_name.empty() ? asset.asset : asset.short_name;
  for (const std::string& name : names) {
    const bool is_repeat = !asset.path.ends_with(asset.asset) && name != asset.asset;
    const bool may_be_another_asset = name.size() < shortest_name.size() || is_repeat;
    look_up(name, may_be_another_asset, false);
    look_up(std::string(name).append(":").append(scenario), may_be_another_asset, true);
  }
  for (const std::size_t number : wild_lines_) {
    if (selects(lines_[number].glob, asset, scenario)) numbers.insert(number);
  }
  if (!own_entry) return {numbers.begin(), numbers.end()};
  // Other entries with bounds fit a shorter end of its path, and are another asset's.
  std::vector<std::size_t> ordered{*own_entry};
  std::copy_if(numbers.begin(), numbers.end(), std::back_inserter(ordered), [&](std::size_t number) {
    const ExpectationLine& line = lines_[number];
    return number != *own_entry &&
           (line.bounds.empty() || !line.plain_text() || line.glob == lines_[*own_entry].glob);
  });
  return ordered;
}

void Expectations::apply(diff::AssetVerdict& asset) const {
  if (!is_given_) return;
  for (diff::ScenarioVerdict& scenario : asset.scenarios) {
    if (!scenario.failed() && !scenario.passed()) continue;
    const std::vector<std::size_t> numbers = lines_for(asset, scenario.name);
    const ExpectationLine* entry = numbers.empty() ? nullptr : &lines_[numbers.front()];
    scenario.reason = entry != nullptr ? entry->reason : "";
    scenario.worse_than_listed.clear();
    if (entry != nullptr && !entry->bounds.empty())
      scenario.worse_than_listed = diff::beyond(entry->bounds, diff::symptoms_of(scenario));
    const bool listed = entry != nullptr && scenario.worse_than_listed.empty();
    scenario.status = scenario.failed() ? (listed ? Status::expected : Status::fail)
                                        : (listed ? Status::unexpected_pass : Status::pass);
  }
}

void Expectations::refuse_silent_port(std::vector<diff::AssetVerdict>& assets) const {
  const auto has_answer = [](const diff::AssetVerdict& asset) {
    return std::any_of(asset.scenarios.begin(), asset.scenarios.end(),
                       [](const auto& scenario) { return scenario.was_answered(); });
  };
  if (!is_given_ || std::any_of(assets.begin(), assets.end(), has_answer)) return;
  for (diff::AssetVerdict& asset : assets) {
    for (diff::ScenarioVerdict& scenario : asset.scenarios) {
      if (!scenario.failed()) continue;
      scenario.status = Status::error;
      scenario.worse_than_listed.clear();
      scenario.message += "; a port that answers nothing cannot be listed as a known failure";
    }
  }
}

std::vector<std::string> Expectations::review(const diff::RunVerdict& run, bool is_whole) const {
  std::vector<bool> used(lines_.size());
  std::size_t slack = 0;
  for (const diff::AssetVerdict& asset : run.assets) {
    is_whole = is_whole && asset.error.empty();
    for (const diff::ScenarioVerdict& scenario : asset.scenarios) {
      if (scenario.status == Status::skipped) continue;
      const std::vector<std::size_t> numbers = lines_for(asset, scenario.name);
      for (const std::size_t number : numbers) used[number] = true;
      if (scenario.status != Status::expected || numbers.empty()) continue;
      const ExpectationLine& entry = lines_[numbers.front()];
      if (entry.plain_text() && !diff::beyond(diff::symptoms_of(scenario), entry.bounds).empty()) ++slack;
    }
  }
  std::size_t unbounded = 0;
  std::vector<std::string> unused;
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    if (lines_[i].glob.empty()) continue;
    unbounded += lines_[i].bounds.empty() ? 1 : 0;
    if (!used[i] && is_whole) unused.push_back(lines_[i].glob);
  }
  const auto entries = [](std::size_t count, const char* singular, const char* plural) {
    return fmt::format("{} {}", with_commas(count), count == 1 ? singular : plural);
  };
  std::vector<std::string> sentences;
  if (unbounded > 0) {
    sentences.push_back(entries(unbounded, "entry of --expect has", "entries of --expect have") +
                        " no bound, so any failure there passes the gate.");
  }
  if (!unused.empty()) {
    sentences.push_back(entries(unused.size(), "entry of --expect matches", "entries of --expect match") +
                        " nothing that was compared: " + first_few(unused, 5) + ".");
  }
  if (slack > 0) {
    sentences.push_back(entries(slack, "scenario fails", "scenarios fail") +
                        " less than listed; --update-expect tightens the bounds.");
  }
  return sentences;
}

}  // namespace rigproof::run
