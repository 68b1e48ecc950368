#include "arguments.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <set>

#include "config_file.h"
#include "rigproof/error.h"
#include "rigproof/support/wording.h"
#include "run/home.h"

namespace rigproof::cli {
namespace {

/// Every command takes these, so that one set of flags can be passed to all.
void add_shared_flags(CLI::App& command, Arguments& arguments) {
  const auto shared = [&](const char* name, auto& value, const char* type, const char* help) {
    return command.add_option(name, value, help)->type_name(type)->group("Shared options");
  };
  const auto on_or_off = CLI::IsMember({"on", "off"}).description("");
  shared("--config", arguments.config, "FILE",
         "TOML whose keys are these flags (default: rigproof.toml, if it is there)");
  shared("--tolerance", arguments.tolerance, "exact|double|float32|NUMBER",
         "How far a number may be off (default: double)");
  shared("--position-tolerance", arguments.position_tolerance, "PIXELS",
         "How far a position may be off, whatever --tolerance says");
  shared("--fields", arguments.fields, "LIST",
         "The groups that must be compared, beside any that both sides write (default: bones,slots,events)")
      ->allow_extra_args(false);
  shared("--ignore", arguments.ignore, "LIST", "Groups, or events:TYPE, that are not compared")
      ->allow_extra_args(false);
  shared("--without", arguments.without, "LIST",
         "Features, steps and STEP:OPTION that the port lacks; scenarios that need one are skipped")
      ->allow_extra_args(false);
  shared("--reference", arguments.references, "FORMAT=PATH",
         "A build of a format's reference, a version such as dragonbones=5.6, or FORMAT=native for ours; "
         "repeatable")
      ->allow_extra_args(false);
  shared("--assets", arguments.assets, "GLOB",
         "Files of a format that rigproof does not know, such as '*.anim'; repeatable")
      ->allow_extra_args(false);
  shared("--reference-port", arguments.reference_port, "CMD", "The driver of the reference for those files");
  shared("--judge", arguments.judge, "reference|intended|either",
         "What is right where the reference has a known defect (default: reference)")
      ->check(CLI::IsMember({"reference", "intended", "either"}).description(""));
  shared("--waive", arguments.waive, "LIST",
         "Choices that the port makes the other way, and defects that it lacks")
      ->allow_extra_args(false);
  shared("--defects", arguments.defects, "on|off",
         "Whether our runtime reproduces its reference's known defects (default: on)")
      ->check(on_or_off);
  shared("--boundaries", arguments.boundaries, "on|off",
         "Whether to play the scenarios that land on keys (default: at exact and double)")
      ->check(on_or_off);
  shared("--suite", arguments.suite, "basic|wide", "Which scenarios are derived (default: basic)")
      ->check(CLI::IsMember({"basic", "wide"}).description(""));
  shared("--filtering", arguments.filtering, "linear|nearest",
         "How pictures sample their textures (default: linear)")
      ->check(CLI::IsMember({"linear", "nearest"}).description(""));
  shared("--name", arguments.name, "NAME",
         "What reports and the board call the port (default: its producer)");
  shared("--expect", arguments.expect, "FILE", "Known failures");
  shared("--baseline", arguments.baseline, "REPORT",
         "An earlier report.json or its folder, to say what has changed");
  shared("--filter", arguments.filters, "GLOB",
         "Only these scenarios: SCENARIO, ASSET or ASSET:SCENARIO; repeatable")
      ->allow_extra_args(false);
  shared("--jobs", arguments.jobs, "N", "Threads (default: one a core)")
      ->check(CLI::Range(1, 256).description(""));
  shared("--timeout", arguments.timeout, "SECONDS", "The time allowed for a scenario (default: 60)");
  shared("--cache", arguments.cache, "DIR|off",
         "Where check keeps the reference's traces (default: $RIGPROOF_CACHE, or rigproof in the user's "
         "cache folder)");
  shared("--cache-size", arguments.cache_size, "SIZE",
         "The most that it keeps, such as 500M (default: $RIGPROOF_CACHE_SIZE, or 1G)");
  command
      .add_flag("--allow-missing-atlas", arguments.allow_missing_atlas,
                "Check an asset whose atlas is missing, without images")
      ->group("Shared options");
  command.add_flag("--verbose", arguments.verbose, "List every asset, also those that pass")
      ->group("Shared options");
}

class CommandBuilder {
 public:
  CommandBuilder(CLI::App& app, Arguments& arguments, const char* name, const char* summary,
                 const char* examples)
      : command_(*app.add_subcommand(name, summary)), arguments_(arguments) {
    command_.footer(std::string("Examples:\n") + examples);
    command_.callback([&arguments, name] { arguments.command = name; });
    add_shared_flags(command_, arguments);
  }

  CommandBuilder& paths(const char* name, const char* help, int count = -1) {
    command_.add_option(name, arguments_.paths, help)->type_name("")->required()->expected(count);
    return *this;
  }

  CommandBuilder& assets() {
    command_.add_option("PATH", arguments_.paths, "Assets, scenario files, or folders that hold them")
        ->type_name("");
    command_
        .add_option("--fixtures", arguments_.fixtures,
                    "Also the assets that come with rigproof: all, a format, or one such as dragonbones/ik")
        ->type_name("LIST")
        ->allow_extra_args(false);
    return *this;
  }

  template <class Value>
  CommandBuilder& option(const char* name, Value& value, const char* type, const char* help) {
    command_.add_option(name, value, help)->type_name(type);
    return *this;
  }

  CommandBuilder& port() {
    return option("--port", arguments_.port, "CMD", "A shell command that speaks the adapter protocol");
  }
  CommandBuilder& traces() {
    return option("--traces", arguments_.traces, "DIR", "Use the recordings there as the reference");
  }
  CommandBuilder& encoding(const char* help) {
    return option("--encoding", arguments_.encoding, "jsonl|binary", help);
  }
  CommandBuilder& shard() {
    return option("--shard", arguments_.shard, "I/N", "Only the I-th of N parts of the run, from 1");
  }
  CommandBuilder& update_expect() {
    command_.add_flag("--update-expect", arguments_.update_expect,
                      "Rewrite the --expect file to match this run, keeping its comments");
    return *this;
  }
  CommandBuilder& flag(const char* name, bool& value, const char* help) {
    command_.add_flag(name, value, help);
    return *this;
  }

 private:
  CLI::App& command_;
  Arguments& arguments_;
};

void add_commands(CLI::App& app, Arguments& arguments) {
  CommandBuilder(app, arguments, "check",
                 "Replay assets on a runtime and on the reference, and report what differs",
                 "  rigproof check assets\n"
                 "  rigproof check --fixtures dragonbones --port './my-adapter'\n"
                 "  rigproof check assets --cache .cache/rigproof --cache-size 500M\n"
                 "  rigproof check assets --port './my-adapter' --tolerance float32 --expect known.txt")
      .assets()
      .port()
      .option("--actual", arguments.actual, "DIR",
              "Judge the traces ID.jsonl or ID.trace that a port wrote there")
      .traces()
      .option("--out", arguments.out, "DIR", "Where the reports go (default: reports/out)")
      .shard()
      .update_expect();
  CommandBuilder(app, arguments, "dump", "Write one scenario's trace to standard output",
                 "  rigproof dump walk.scenario.json --with reference > expected.jsonl\n"
                 "  rigproof dump walk.scenario.json --encoding binary > walk.trace")
      .paths("SCENARIO", "A scenario file", 1)
      .option("--with", arguments.with, "native|reference", "Who plays it (default: native)")
      .encoding("How the frames are written (default: jsonl)")
      .port()
      .traces();
  CommandBuilder(app, arguments, "diff", "Compare two trace files",
                 "  rigproof diff expected.jsonl actual.jsonl --tolerance float32")
      .paths("TRACE", "The expected trace, then the actual one", 2)
      .option("--out", arguments.out, "DIR", "Also write the reports there");
  CommandBuilder(app, arguments, "record", "Store the reference's traces, so that a check needs no reference",
                 "  rigproof record assets --to traces\n  rigproof check assets --traces traces")
      .assets()
      .option("--to", arguments.to, "DIR", "Where the recordings go (required)")
      .encoding("How the frames are written (default: binary)");
  CommandBuilder(
      app, arguments, "scenarios", "Print the scenarios as a port is sent them, one a line",
      "  rigproof scenarios assets > scenarios.jsonl\n  rigproof check assets --actual traces-of-my-port")
      .assets()
      .option("--actual", arguments.actual, "DIR",
              "Where the port is to write; its screenshots go below that folder")
      .traces()
      .shard();
  CommandBuilder(app, arguments, "merge", "Join the reports of all shards of a run",
                 "  rigproof merge shard-1 shard-2 --out report")
      .paths("DIR", "The --out folders of the shards")
      .option("--out", arguments.out, "DIR", "Where the joined reports go (required)")
      .update_expect();
  CommandBuilder(app, arguments, "board", "Write a scoreboard from the reports of several ports",
                 "  rigproof board mine theirs --out site")
      .paths("REPORT", "A report.json or its folder; several of one port give a trend, oldest first")
      .option("--out", arguments.out, "DIR", "Where the site goes (required)");
}

void add_search_commands(CLI::App& app, Arguments& arguments) {
  CommandBuilder(app, arguments, "explore", "Check generated rigs and scenarios, and shrink what fails",
                 "  rigproof explore --seed 1 --count 5000 --port './my-adapter' --tolerance float32")
      .option("--seed", arguments.seed, "N", "The same seed gives the same cases (default: 1)")
      .option("--count", arguments.count, "N", "How many cases (default: 1000)")
      .option("--format", arguments.format, "FORMAT", "Which format's cases (default: dragonbones)")
      .port()
      .option("--out", arguments.out, "DIR", "Where the reports and failures go (default: reports/out)")
      .flag("--save-all", arguments.save_all, "Also save the cases that do not fail");
  CommandBuilder(app, arguments, "shrink", "Reduce a failing case to a small asset and scenario.json",
                 "  rigproof shrink walk.scenario.json --port './my-adapter' --out small\n"
                 "  rigproof shrink hero_ske.json --filter hero/walk --port './my-adapter' --out small")
      .paths("SCENARIO", "A scenario file, or an asset whose derived scenarios fail", 1)
      .port()
      .option("--out", arguments.out, "DIR", "Where the small case goes (required)");
}

void add_bench_command(CLI::App& app, Arguments& arguments) {
  CommandBuilder(app, arguments, "bench", "Time a scenario, with every frame's whole draw list and no trace",
                 "  rigproof bench walk.scenario.json\n"
                 "  rigproof bench walk.scenario.json --with reference\n"
                 "  rigproof bench walk.scenario.json --instances 10000 --jobs 2")
      .paths("SCENARIO", "A scenario file", 1)
      .option("--with", arguments.with, "native|reference", "Who plays it (default: native)")
      .option("--seconds", arguments.seconds, "SECONDS", "How long to keep timing (default: 1)")
      .option("--instances", arguments.instances, "N", "Play a crowd of this many rigs on --jobs threads");
}

void add_render_command(CLI::App& app, Arguments& arguments) {
  CommandBuilder(app, arguments, "render", "Draw a frame of a scenario, or a contact sheet, as a PNG",
                 "  rigproof render walk.scenario.json --frame 12 --out walk.png\n"
                 "  rigproof render walk.scenario.json --with reference --out sheet.png")
      .paths("SCENARIO", "A scenario file", 1)
      .option("--frame", arguments.frame, "N",
              "The frame to draw, from 0 (default: a sheet of the whole scenario)")
      .option("--with", arguments.with, "native|reference", "Who plays it (default: native)")
      .traces()
      .option("--out", arguments.out, "FILE", "The PNG file to write (required)");
}

void refuse_unknown_command(CLI::App& app, const std::string& word) {
  std::vector<std::string> known;
  for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
  if (word.starts_with('-') || std::find(known.begin(), known.end(), word) != known.end()) return;
  throw Error(unknown_name("command", word, known) + "\nRun with --help for more information.");
}

std::vector<std::string> config_keys(CLI::App& app) {
  std::set<std::string> keys;
  for (const CLI::App* command : app.get_subcommands({})) {
    for (const CLI::Option* option : command->get_options())
      keys.insert(option->get_lnames().begin(), option->get_lnames().end());
  }
  keys.erase("help");
  keys.erase("config");
  return {keys.begin(), keys.end()};
}

/// Fills in the flags that were not typed. One file serves all commands, so each takes the keys that it has.
void apply_config(const std::string& file, CLI::App& app, Arguments& arguments) {
  CLI::App& command = *app.get_subcommand(arguments.command);
  const std::vector<std::string> known = config_keys(app);
  const auto is_typed = [&](const std::string& key) {
    const CLI::Option* option = command.get_option_no_throw("--" + key);
    return option != nullptr && !option->empty();
  };
  // These each say who plays, so one that is typed wins over the others too.
  const std::set<std::string> players{"port", "actual", "with"};
  const bool player_is_typed = std::any_of(players.begin(), players.end(), is_typed);
  for (ConfigEntry& entry : read_config_file(file)) {
    if (std::find(known.begin(), known.end(), entry.key) == known.end())
      throw Error(file, entry.place, unknown_name("key", entry.key, known));
    if (entry.key == "update-expect" && entry.values != std::vector<std::string>{"false"})
      throw Error(file, entry.place,
                  "update-expect here would let every run pass; give it on the command line");
    CLI::Option* option = command.get_option_no_throw("--" + entry.key);
    if (option == nullptr || !option->empty() || entry.values.empty()) continue;
    // In the file it is the folder of the reports.
    if (entry.key == "out" && (arguments.command == "render" || arguments.command == "board")) continue;
    if (player_is_typed && players.contains(entry.key)) continue;
    arguments.config_places["--" + entry.key] = entry.place;
    const bool is_switch = option->get_type_name().starts_with("on|off");
    for (std::string& value : entry.values) {
      if (is_switch && (value == "true" || value == "false")) value = value == "true" ? "on" : "off";
    }
    try {
      option->add_result(entry.values)->run_callback();
    } catch (const CLI::Error& error) {
      throw Error(file, entry.place, error.what());
    }
  }
}

/// CLI11 would ask for these before the configuration file can give them.
void require_paths(const Arguments& arguments) {
  const std::set<std::string> need_assets{"check", "record", "scenarios"};
  if (need_assets.contains(arguments.command) && arguments.paths.empty() && arguments.fixtures.empty())
    throw CLI::RequiredError("PATH or --fixtures");
  if (arguments.command == "record" && arguments.to.empty()) throw CLI::RequiredError("--to");
  const std::set<std::string> need_out{"merge", "shrink", "board"};
  if (need_out.contains(arguments.command) && !arguments.out) throw CLI::RequiredError("--out");
}

}  // namespace

std::optional<int> parse_arguments(int argc, char** argv, Arguments& arguments) {
  CLI::App app("Checks a 2D skeletal animation runtime against its reference, frame by frame.", "rigproof");
  app.footer("Exit status: 0 all agrees, 1 the runtime under test is wrong, 2 rigproof could not judge.");
  app.set_version_flag("--version", run::program_and_version());
  app.require_subcommand(1);
  add_commands(app, arguments);
  add_search_commands(app, arguments);
  add_bench_command(app, arguments);
  add_render_command(app, arguments);
  arguments.program = argc > 0 ? argv[0] : "rigproof";
  if (argc > 1) refuse_unknown_command(app, argv[1]);
  try {
    app.parse(argc, argv);
    constexpr const char* usual_config = "rigproof.toml";
    if (!arguments.config && std::filesystem::exists(std::filesystem::symlink_status(usual_config)))
      arguments.config = usual_config;
    if (arguments.config) apply_config(*arguments.config, app, arguments);
    require_paths(arguments);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  return std::nullopt;
}

}  // namespace rigproof::cli
