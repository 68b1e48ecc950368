#include "settings_from_arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sstream>
#include <thread>

#include "cache_from_arguments.h"
#include "fixtures_from_arguments.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"
#include "run/outside_format.h"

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

/// Each word once, from lists that commas or spaces divide.
std::vector<std::string> words_of(const std::vector<std::string>& lists) {
  std::string text = join(lists, " ");
  std::replace(text.begin(), text.end(), ',', ' ');
  std::vector<std::string> words;
  std::istringstream stream(text);
  for (std::string word; stream >> word;) {
    if (!trace::contains(words, word)) words.push_back(word);
  }
  return words;
}

void choose_groups(const Arguments& arguments, run::Settings& settings) {
  settings.required = words_of(arguments.fields);
  if (settings.required.empty())
    throw Error("--fields needs at least one group, or nothing would have to be compared");
  settings.ignored = words_of(arguments.ignore);
  for (const std::string& word : settings.ignored) {
    if (word.find(':') != word.npos && (!word.starts_with("events:") || word.ends_with(':')))
      throw Error("--ignore takes groups and events:TYPE, not " + excerpt(word, 40));
  }
  std::erase_if(settings.required,
                [&](const std::string& group) { return trace::is_ignored(group, settings.ignored); });
}

void choose_tolerance(const Arguments& arguments, run::Settings& settings) {
  settings.tolerance = diff::Tolerance::parse(arguments.tolerance);
  if (!arguments.position_tolerance) return;
  settings.position_tolerance = *arguments.position_tolerance;
  if (!(settings.position_tolerance > 0) || std::isinf(settings.position_tolerance))
    throw Error("--position-tolerance takes a number above 0");
  settings.tolerance.position.absolute = settings.position_tolerance;
}

void choose_judge(const Arguments& arguments, run::Formats formats, run::Settings& settings) {
  if (arguments.judge != "reference")
    settings.judge = arguments.judge == "either" ? run::Judge::either : run::Judge::intended;
  std::vector<std::string> known;
  for (const run::Format* format : formats) {
    settings.flipped.merge(format->info().switches_for(settings.judge != run::Judge::intended));
    for (const diff::Defect& defect : format->info().defects) known.emplace_back(defect.name);
  }
  settings.waived = words_of(arguments.waive);
  for (const std::string& name : settings.waived) {
    if (!trace::contains(known, name))
      throw Error("--waive: " + unknown_name("choice or defect", name, known));
    settings.flipped.insert(name);
  }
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
    throw Error("--reference takes FORMAT=PATH or FORMAT=native or FORMAT=VERSION, not " + excerpt(text, 80));
  const std::string name = text.substr(0, equals);
  const std::string build = text.substr(equals + 1);
  std::vector<std::string> names;
  for (const run::Format* format : formats) names.emplace_back(format->info().name);
  if (!trace::contains(names, name)) throw Error("--reference: " + unknown_name("format", name, names));
  const run::FormatInfo& info = formats[std::find(names.begin(), names.end(), name) - names.begin()]->info();
  const bool is_named = build == "native" || info.reference_version(build) != nullptr;
  if (std::error_code ignored;
      !is_named && !info.reference_versions.empty() && !std::filesystem::exists(build, ignored)) {
    std::vector<std::string> versions;
    for (const run::ReferenceVersion& version : info.reference_versions) versions.emplace_back(version.name);
    throw Error(build, "--reference names no such file or folder, nor a version that comes with rigproof: " +
                           join(versions, ", "));
  }
  settings.references[name] = is_named ? build : existing(build, "--reference").string();
}

bool names_a_folder(const run::Settings& settings) {
  return std::ranges::any_of(settings.paths, [](const auto& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored);
  });
}

void choose_fixtures(const Arguments& arguments, run::Settings& settings) {
  // A failure's own command names one file, to which the configuration file must not add.
  const bool names_only_files = !settings.paths.empty() && !names_a_folder(settings);
  if (arguments.fixtures.empty() || (names_only_files && arguments.config_places.contains("--fixtures")))
    return;
  settings.fixtures = fixture_folders(words_of(arguments.fixtures));
}

void choose_outside_format(const Arguments& arguments, run::Formats formats, run::Settings& settings) {
  const std::string command = arguments.reference_port.value_or("");
  if (arguments.reference_port && command.find_first_not_of(" \t\n") == std::string::npos)
    throw Error("--reference-port needs a command");
  if (arguments.reference_port && arguments.assets.empty())
    throw Error("--reference-port needs --assets GLOB, which names the files that the driver reads");
  if (arguments.assets.empty()) {
    // Or a check of recordings would pass over those files without a word.
    const auto recorded =
        arguments.traces ? run::recorded_outside_assets(settings.traces) : std::vector<std::string>();
    if (!recorded.empty()) settings.outside = std::make_shared<run::OutsideFormat>(recorded, "", formats);
    return;
  }
  if (trace::contains(arguments.assets, "")) throw Error("--assets needs a glob");
  const bool asks_reference = trace::contains({"check", "dump", "record", "scenarios"}, arguments.command);
  if (asks_reference && command.empty() && !arguments.traces)
    throw Error(
        "--assets needs --reference-port CMD, the driver for those files, or recordings with --traces");
  settings.outside = std::make_shared<run::OutsideFormat>(arguments.assets, command, formats);
  // The configuration file also serves commands that name single files of other formats.
  settings.needs_outside_assets = !arguments.config_places.contains("--assets") || names_a_folder(settings);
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

run::Settings read_settings(const Arguments& arguments, run::Formats formats) {
  refuse_conflicts(arguments);
  run::Settings settings;
  std::transform(arguments.paths.begin(), arguments.paths.end(), std::back_inserter(settings.paths),
                 absolute_path);
  choose_fixtures(arguments, settings);
  settings.port = arguments.port.value_or("");
  settings.name = arguments.name;
  settings.wide_suite = arguments.suite == "wide";
  settings.nearest_filtering = arguments.filtering == "nearest";
  if (arguments.actual) settings.actual = existing(*arguments.actual, "--actual");
  if (arguments.traces) settings.traces = existing(*arguments.traces, "--traces");
  settings.cache = cache_from(arguments);
  settings.defects = arguments.defects == "on";
  for (const std::string& reference : arguments.references) add_reference(reference, formats, settings);
  choose_tolerance(arguments, settings);
  choose_groups(arguments, settings);
  choose_judge(arguments, formats, settings);
  choose_outside_format(arguments, formats, settings);
  std::vector<const run::Format*> all_formats(formats.begin(), formats.end());
  if (settings.outside) all_formats.push_back(settings.outside.get());
  settings.profile = run::Profile(words_of(arguments.without), all_formats);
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

}  // namespace

run::Settings settings_from(const Arguments& arguments, run::Formats formats) {
  try {
    return read_settings(arguments, formats);
  } catch (const Error& error) {
    // Each message names its flag, which the user may never have typed.
    for (const auto& [flag, place] : arguments.config_places) {
      if (error.cause().find(flag + " ") != std::string::npos ||
          error.cause().find(flag + ":") != std::string::npos)
        throw Error(arguments.config.value_or(""), place, error.what());
    }
    throw;
  }
}

}  // namespace rigproof::cli
