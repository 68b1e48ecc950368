#include "run/expectation_line.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "common/glob.h"
#include "diff/symptoms.h"
#include "rigproof/support/text.h"

namespace rigproof::run {
namespace {

constexpr std::string_view bounds_arrow = " => ";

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

/// Reads what `diff::to_text` writes.
std::optional<diff::Symptom> parse_bound(const std::string& text) {
  std::istringstream words(text);
  diff::Symptom bound;
  std::string from;
  std::string frame;
  const auto read_count = [&](std::size_t& count) {
    return (words >> std::ws).peek() != '-' && words >> count;
  };
  if (!(words >> bound.kind >> from >> frame) || from != "from" || frame != "frame" ||
      !read_count(bound.frame))
    return std::nullopt;
  bound.clear_frame = bound.frame;
  for (char first = 0; words >> first;) {
    const bool is_read =
        first == 'x' ? read_count(bound.count) : first == 'b' && words.get() == 'y' && words >> bound.error;
    if (!is_read) return std::nullopt;
  }
  return bound;
}

/// Empty unless all of the text is bounds.
std::vector<diff::Symptom> parse_bounds(std::string_view text) {
  std::vector<diff::Symptom> bounds;
  std::istringstream parts{std::string(text)};
  for (std::string part; std::getline(parts, part, ',');) {
    const auto bound = parse_bound(part);
    if (!bound) return {};
    bounds.push_back(*bound);
  }
  return bounds;
}

}  // namespace

ExpectationLine ExpectationLine::parse(std::string_view text) {
  const std::size_t comment = comment_start(text);
  std::string_view entry = text.substr(0, comment);
  ExpectationLine line{.text = std::string(text),
                       .reason = std::string(trimmed(text.substr(std::min(comment + 1, text.size()))))};
  // An arrow that no bounds follow is part of a name.
  if (const std::size_t arrow = entry.rfind(bounds_arrow); arrow != entry.npos) {
    line.bounds = parse_bounds(entry.substr(arrow + bounds_arrow.size()));
    if (!line.bounds.empty()) entry = entry.substr(0, arrow);
  }
  line.glob = trimmed(entry);
  return line;
}

std::optional<std::string> ExpectationLine::plain_text() const {
  std::string plain;
  for (std::size_t i = 0; i < glob.size(); ++i) {
    if (glob[i] == '*' || glob[i] == '?') return std::nullopt;
    plain += glob[i] == '\\' && i + 1 < glob.size() ? glob[++i] : glob[i];
  }
  return plain;
}

std::string glob_naming(const diff::AssetVerdict& asset, const diff::ScenarioVerdict& scenario) {
  const std::string glob = glob_for(asset.asset + ":" + scenario.name);
  std::string line;
  for (std::size_t i = 0; i < glob.size(); ++i) {
    const bool blank_at_edge = glob[i] == ' ' && (i == 0 || i + 1 == glob.size());
    if (glob[i] == '#' && (i == 0 || glob[i - 1] == ' ')) line += '\\';
    line += static_cast<unsigned char>(glob[i]) < ' ' || blank_at_edge ? '?' : glob[i];
  }
  return line;
}

std::string expectation_text(const std::string& glob, std::span<const diff::Symptom> bounds,
                             const std::string& reason) {
  std::string text = glob;
  for (const diff::Symptom& bound : bounds)
    text.append(&bound == bounds.data() ? bounds_arrow : ", ").append(to_text(bound));
  return reason.empty() ? text : text + "  # " + printable(reason);
}

}  // namespace rigproof::run
