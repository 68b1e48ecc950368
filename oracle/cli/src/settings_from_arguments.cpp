#include "settings_from_arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <thread>

#include "cache_from_arguments.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::cli {
namespace {

std::filesystem::path absolute_path(const std::string& path) {
  if (path.empty()) throw Error("a path is empty");
  return std::filesystem::absolute(path);
}

std::filesystem::path existing(const std::string& path, std::string_view flag) {
  std::error_code failure;
  std::filesystem::path found = std::filesystem::canonical(absolute_path(path), failure);
  if (failure) throw Error(path, fmt::format("cannot be read for {}: {}", flag, failure.message()));
  return found;
}

trace::Fields parse_fields(std::string_view list) {
  trace::Fields fields;
  for (std::size_t at = list.find_first_not_of(", "); at != list.npos;
       at = list.find_first_not_of(", ", at)) {
    const std::size_t end = std::min(list.find_first_of(", ", at), list.size());
    fields.emplace_back(list.substr(at, end - at));
    at = end;
  }
  if (fields.empty()) throw Error("--fields needs at least one group, or nothing would have to be compared");
  return fields;
}

diff::Shard parse_shard(std::string_view text) {
  const auto read = [](std::string_view digits, std::size_t& number) {
    const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return failure == std::errc() && end == digits.data() + digits.size();
  };
  diff::Shard shard;
  const std::size_t slash = text.find('/');
  if (slash == text.npos || !read(text.substr(0, slash), shard.index) ||
      !read(text.substr(slash + 1), shard.count) || shard.index < 1 || shard.index > shard.count) {
    throw Error("--shard takes I/N with I from 1 to N, not " + excerpt(text, 40));
  }
  return shard;
}

void add_reference(const std::string& text, run::Formats formats, run::Settings& settings) {
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos)
    throw Error("--reference takes FORMAT=PATH or FORMAT=native, not " + excerpt(text, 80));
  const std::string name = text.substr(0, equals);
  const std::string build = text.substr(equals + 1);
  std::vector<std::string> names;
  for (const run::Format* format : formats) names.emplace_back(format->info().name);
  if (!trace::contains(names, name)) throw Error("--reference: " + unknown_name("format", name, names));
  settings.references[name] = build == "native" ? build : existing(build, "--reference").string();
}

void refuse_conflicts(const Arguments& arguments) {
  const auto refuse = [](bool conflict, const char* why) {
    if (conflict) throw Error(why);
  };
  // An empty variable in a CI script must not turn a check of the port into a check of our runtime.
  refuse(arguments.port && arguments.port->find_first_not_of(" \t\n") == std::string::npos,
         "--port needs a command");
  refuse(arguments.port && arguments.actual,
         "--port and --actual each name the runtime under test; give one");
  refuse(arguments.with != "native" && arguments.with != "reference", "--with takes native or reference");
  refuse(arguments.port && arguments.with == "reference",
         "--port and --with reference each say who plays; give one");
  refuse(arguments.update_expect && !arguments.expect, "--update-expect needs --expect FILE");
  refuse(arguments.update_expect && (arguments.shard || !arguments.filters.empty()),
         "--update-expect needs a whole run: leave out --filter, and with shards give it to `merge`");
  refuse(arguments.timeout && !(*arguments.timeout > 0 && *arguments.timeout <= 1e6),
         "--timeout takes seconds, above 0 and up to a million");
}

}  // namespace

run::Settings settings_from(const Arguments& arguments, run::Formats formats) {
  refuse_conflicts(arguments);
  run::Settings settings;
  std::transform(arguments.paths.begin(), arguments.paths.end(), std::back_inserter(settings.paths),
                 absolute_path);
  settings.port = arguments.port.value_or("");
  if (arguments.actual) settings.actual = existing(*arguments.actual, "--actual");
  if (arguments.traces) settings.traces = existing(*arguments.traces, "--traces");
  settings.cache = cache_from(arguments);
  settings.defects = arguments.defects == "on";
  for (const std::string& reference : arguments.references) add_reference(reference, formats, settings);
  settings.tolerance = diff::Tolerance::parse(arguments.tolerance);
  settings.required = parse_fields(arguments.fields);
  if (arguments.boundaries) settings.boundaries = *arguments.boundaries == "on";
  settings.allow_missing_atlas = arguments.allow_missing_atlas;
  const std::string encoding =
      arguments.encoding.value_or(arguments.command == "record" ? "binary" : "jsonl");
  if (encoding != "binary" && encoding != "jsonl") throw Error("--encoding takes jsonl or binary");
  if (encoding == "binary") settings.encoding = trace::Encoding::binary;
  settings.filters = arguments.filters;
  if (arguments.shard) settings.shard = parse_shard(*arguments.shard);
  settings.jobs = arguments.jobs.value_or(std::clamp(std::thread::hardware_concurrency(), 1U, 16U));
  settings.timeout_seconds = arguments.timeout.value_or(settings.timeout_seconds);
  return settings;
}

}  // namespace rigproof::cli
