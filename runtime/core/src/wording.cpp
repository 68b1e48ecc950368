#include "rigproof/support/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <vector>

#include "rigproof/support/listing.h"
#include "rigproof/support/text.h"

namespace rigproof {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replace = diagonal + (ascii_lower(c) == ascii_lower(to[i - 1]) ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replace, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string join(std::span<const std::string> parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string with_commas(std::size_t count) {
  if (count < 1000) return std::to_string(count);
  return fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string unknown_name(std::string_view kind, std::string_view name, std::span<const std::string> known) {
  constexpr std::size_t most_listed = 30;
  constexpr std::size_t longest_compared = 100;
  std::string message = fmt::format("unknown {} {}", kind, excerpt(name, longest_compared));
  if (known.empty()) return message + "; there are none";

  const std::string* nearest = nullptr;
  std::size_t least = std::min(name.size(), 2 + name.size() / 4 + 1);
  for (const std::string& candidate : known) {
    if (std::max(name.size(), candidate.size()) > longest_compared) continue;
    if (const std::size_t distance = edit_distance(name, candidate); distance < least) {
      least = distance;
      nearest = &candidate;
    }
  }
  if (nearest != nullptr) message += fmt::format(" (did you mean \"{}\"?)", *nearest);
  return message + "; the choices are " + first_few(known, most_listed);
}

}  // namespace rigproof
