#include "run/expectations.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "common/glob.h"
#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/text.h"

namespace rigproof::run {
namespace {

using diff::Status;

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t");
  return first == text.npos ? std::string_view()
                            : text.substr(first, text.find_last_not_of(" \t") - first + 1);
}

/// Where the comment starts: at a `#` that starts the line or follows a blank.
std::size_t comment_start(std::string_view line) {
  for (std::size_t at = line.find('#'); at != line.npos; at = line.find('#', at + 1)) {
    if (at == 0 || line[at - 1] == ' ' || line[at - 1] == '\t') return at;
  }
  return line.size();
}

/// The only text that a glob matches, unless it has a wildcard.
std::optional<std::string> plain_text_of(std::string_view glob) {
  if (glob.find_first_of("*?") != glob.npos) return std::nullopt;
  std::string text;
  for (std::size_t i = 0; i < glob.size(); ++i)
    text += glob[i] == '\\' && i + 1 < glob.size() ? glob[++i] : glob[i];
  return text;
}

/// A line that selects this scenario. What a line cannot hold becomes `?`.
std::string entry_for(const diff::AssetVerdict& asset, const diff::ScenarioVerdict& scenario,
                      const std::string& reason) {
  const std::string glob = glob_for(asset.asset + ":" + scenario.name);
  std::string line;
  for (std::size_t i = 0; i < glob.size(); ++i) {
    const bool blank_at_edge = glob[i] == ' ' && (i == 0 || i + 1 == glob.size());
    if (glob[i] == '#' && (i == 0 || glob[i - 1] == ' ')) line += '\\';
    line += static_cast<unsigned char>(glob[i]) < ' ' || blank_at_edge ? '?' : glob[i];
  }
  return reason.empty() ? line : line + "  # " + printable(reason);
}

std::vector<std::string> path_ends_of(const diff::AssetVerdict& asset) {
  std::vector<std::string> ends;
  for (std::size_t slash = asset.path.find('/'); slash != std::string::npos;
       slash = asset.path.find('/', slash + 1)) {
    ends.push_back(asset.path.substr(slash + 1));
  }
  return ends;
}

std::string reason_for(const diff::RunVerdict& run, const diff::ScenarioVerdict& scenario) {
  const auto cause = scenario.findings.empty() ? scenario.trouble_cause : scenario.findings.front().cause;
  return cause ? run.causes[*cause].title : "";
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
  if (text.find("\r\n") != text.npos) parsed.line_end_ = "\r\n";
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    const std::size_t comment = comment_start(line);
    parsed.lines_.push_back({std::string(line), std::string(trimmed(line.substr(0, comment))),
                             std::string(trimmed(line.substr(std::min(comment + 1, line.size()))))});
    const std::string& glob = parsed.lines_.back().glob;
    if (glob.empty()) continue;
    const std::size_t number = parsed.lines_.size() - 1;
    if (auto plain = plain_text_of(glob)) {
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
  const auto look_up = [&](const std::string& text) {
    for (auto [line, end] = plain_lines_.equal_range(text); line != end; ++line) numbers.insert(line->second);
  };
  look_up(scenario);
  std::vector<std::string> names = path_ends_of(asset);
  names.push_back(asset.asset);
  for (std::string& name : names) {
    look_up(name);
    look_up(name.append(":").append(scenario));
  }
  for (const std::size_t number : wild_lines_) {
    if (selects(lines_[number].glob, asset, scenario)) numbers.insert(number);
  }
  return {numbers.begin(), numbers.end()};
}

void Expectations::apply(diff::AssetVerdict& asset) const {
  for (diff::ScenarioVerdict& scenario : asset.scenarios) {
    if (scenario.status == Status::error) continue;
    const std::vector<std::size_t> numbers = lines_for(asset, scenario.name);
    const bool listed = !numbers.empty();
    scenario.reason = listed ? lines_[numbers.front()].reason : "";
    scenario.status = scenario.failed() ? (listed ? Status::expected : Status::fail)
                                        : (listed ? Status::unexpected_pass : Status::pass);
  }
}

std::string Expectations::rewritten(const diff::RunVerdict& run) const {
  // For each line, the entries that replace it if it covers a pass.
  std::vector<std::string> still_failing(lines_.size());
  std::vector<bool> covers_pass(lines_.size());
  std::string added;
  for (const diff::AssetVerdict& asset : run.assets) {
    for (const diff::ScenarioVerdict& scenario : asset.scenarios) {
      const std::vector<std::size_t> numbers = lines_for(asset, scenario.name);
      if (scenario.status == Status::pass || scenario.status == Status::unexpected_pass) {
        for (const std::size_t number : numbers) covers_pass[number] = true;
      } else if (!numbers.empty()) {
        still_failing[numbers.front()] +=
            entry_for(asset, scenario, lines_[numbers.front()].reason) + line_end_;
      } else if (scenario.failed()) {
        added += entry_for(asset, scenario, reason_for(run, scenario)) + line_end_;
      }
    }
  }
  std::string text;
  for (std::size_t i = 0; i < lines_.size(); ++i)
    text += covers_pass[i] ? still_failing[i] : lines_[i].text + line_end_;
  return text + added;
}

}  // namespace rigproof::run
