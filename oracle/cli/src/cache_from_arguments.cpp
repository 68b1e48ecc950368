#include "cache_from_arguments.h"

#include <cmath>

#include "os/program.h"
#include "rigproof/error.h"
#include "rigproof/support/numbers.h"
#include "rigproof/support/text.h"

namespace rigproof::cli {
namespace {

std::filesystem::path default_cache_folder() {
  const std::filesystem::path caches = os::caches_folder();
  return caches.empty() ? caches : caches / "rigproof";
}

std::uint64_t parse_size(const std::string& text, const std::string& origin) {
  double number = 0;
  const auto [end, failure] = rigproof::from_chars(text.data(), text.data() + text.size(), number);
  const std::string unit = ascii_lower(std::string_view(end, text.data() + text.size()));
  const std::size_t prefix = unit.empty() ? unit.npos : std::string_view("kmgt").find(unit[0]);
  const std::string rest = unit.substr(prefix == unit.npos ? 0 : 1);
  const double bytes = prefix == unit.npos ? number : std::ldexp(number, 10 * static_cast<int>(prefix + 1));
  // A bare number is refused, since 500 would be bytes to some and megabytes to others.
  const bool has_unit = prefix != unit.npos && (rest.empty() || rest == "b" || rest == "ib");
  if (failure != std::errc() || !(has_unit || text == "0") || !(bytes >= 0 && bytes < 0x1p62))
    throw Error(origin + " takes a size with K, M, G or T, such as 500M, not " + excerpt(text, 40));
  return static_cast<std::uint64_t>(bytes);
}

}  // namespace

std::optional<run::CacheSettings> cache_from(const Arguments& arguments) {
  // Generated cases never come again, and `dump` and `record` are asked for what the reference says now.
  if (arguments.command != "check" && arguments.command != "scenarios") return std::nullopt;
  const auto chosen = arguments.cache ? arguments.cache : os::variable("RIGPROOF_CACHE");
  if (chosen == "") throw Error("--cache takes a folder, or off");
  run::CacheSettings cache{chosen ? std::filesystem::absolute(*chosen) : default_cache_folder()};
  if (const auto size = arguments.cache_size ? arguments.cache_size : os::variable("RIGPROOF_CACHE_SIZE"))
    cache.max_bytes = parse_size(*size, arguments.cache_size ? "--cache-size" : "RIGPROOF_CACHE_SIZE");
  if (chosen == "off" || cache.folder.empty()) return std::nullopt;
  return cache;
}

}  // namespace rigproof::cli
