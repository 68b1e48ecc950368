#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace rigproof::cli {

/// The command line as it was typed, and what the configuration file adds to it.
struct Arguments {
  std::string program;
  std::string command;
  std::vector<std::string> paths;
  std::vector<std::string> fixtures;

  std::optional<std::string> config;
  /// Where each flag that came from that file stands in it.
  std::map<std::string, std::string> config_places;
  std::optional<std::string> port;
  std::optional<std::string> actual;
  std::optional<std::string> traces;
  std::optional<std::string> reference_port;
  std::optional<std::string> out;
  std::optional<std::string> expect;
  std::optional<std::string> baseline;
  std::optional<std::string> shard;
  std::optional<std::string> boundaries;
  std::optional<std::string> encoding;
  std::optional<std::string> cache;
  std::optional<std::string> cache_size;
  std::optional<std::size_t> jobs;
  std::optional<double> position_tolerance;
  std::optional<double> timeout;
  std::optional<double> seconds;
  std::optional<std::size_t> instances;
  std::optional<std::size_t> frame;
  std::string to;
  std::string name;
  std::string suite = "basic";
  std::string filtering = "linear";
  std::string with = "native";
  std::string tolerance = "double";
  std::vector<std::string> fields{"bones,slots,events"};
  std::vector<std::string> without;
  std::vector<std::string> ignore;
  std::string defects = "on";
  std::string judge = "reference";
  std::vector<std::string> waive;
  std::vector<std::string> references;
  std::vector<std::string> filters;
  std::vector<std::string> assets;
  std::string seed = "1";
  std::string count = "1000";
  std::optional<std::string> format;
  bool save_all = false;
  bool verbose = false;
  bool update_expect = false;
  bool allow_missing_atlas = false;
};

/// Returns an exit status if the program is done: after help, the version, or bad usage. Throws
/// Error on an unknown command and on a bad configuration file.
std::optional<int> parse_arguments(int argc, char** argv, Arguments& arguments);

}  // namespace rigproof::cli
