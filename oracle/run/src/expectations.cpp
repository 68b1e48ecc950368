#include "run/expectations.h"

#include <algorithm>
#include <set>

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
  for (std::size_t slash = asset.path.find('/'); slash != std::string::npos;
       slash = asset.path.find('/', slash + 1)) {
    if (selects_as(asset.path.substr(slash + 1))) return true;
  }
  return false;
}

Expectations Expectations::load(const std::filesystem::path& file) {
  return parse(decode_text(read_file(file), file.string()));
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
  }
  return parsed;
}

void Expectations::apply(diff::AssetVerdict& asset) const {
  for (diff::ScenarioVerdict& scenario : asset.scenarios) {
    if (scenario.status == Status::error) continue;
    const auto entry = std::find_if(lines_.begin(), lines_.end(), [&](const Line& line) {
      return !line.glob.empty() && selects(line.glob, asset, scenario.name);
    });
    const bool listed = entry != lines_.end();
    scenario.reason = listed ? entry->reason : "";
    scenario.status = scenario.failed() ? (listed ? Status::expected : Status::fail)
                                        : (listed ? Status::unexpected_pass : Status::pass);
  }
}

std::string Expectations::rewritten(const diff::RunVerdict& run) const {
  std::string text;
  std::set<const diff::ScenarioVerdict*> listed;
  for (const Line& line : lines_) {
    std::string still_failing;
    bool any_passes = false;
    for (const diff::AssetVerdict& asset : run.assets) {
      for (const diff::ScenarioVerdict& scenario : asset.scenarios) {
        if (line.glob.empty() || !selects(line.glob, asset, scenario.name)) continue;
        const bool passes = scenario.status == Status::pass || scenario.status == Status::unexpected_pass;
        any_passes = any_passes || passes;
        if (!passes && listed.insert(&scenario).second)
          still_failing += entry_for(asset, scenario, line.reason) + line_end_;
      }
    }
    text += any_passes ? still_failing : line.text + line_end_;
  }
  for (const diff::AssetVerdict& asset : run.assets) {
    for (const diff::ScenarioVerdict& scenario : asset.scenarios) {
      if (scenario.failed() && !listed.contains(&scenario)) {
        text += entry_for(asset, scenario, reason_for(run, scenario)) + line_end_;
      }
    }
  }
  return text;
}

}  // namespace rigproof::run
