#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "diff/verdict.h"

namespace rigproof::reports {

std::string json_report(const diff::RunVerdict& run);
std::string html_report(const diff::RunVerdict& run);
std::string junit_report(const diff::RunVerdict& run);
std::string markdown_report(const diff::RunVerdict& run);
/// The frames and pictures that the viewer shows, which `merge` needs and report.json is better without.
std::string replay_list(const diff::RunVerdict& run);

struct Document {
  std::string_view file_name;
  /// How every file of this kind that rigproof writes begins.
  std::string_view mark;
  std::string (*write)(const diff::RunVerdict&);
};

inline constexpr Document json_document{"report.json", "{\n \"report\": 1,\n", json_report};
inline constexpr Document html_document{"index.html", "<!DOCTYPE html>\n<!-- rigproof report -->\n",
                                        html_report};
inline constexpr Document junit_document{
    "junit.xml", "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- rigproof report -->\n", junit_report};
inline constexpr Document markdown_document{"summary.md", "<!-- rigproof report -->\n", markdown_report};
/// Only a shard has this one.
inline constexpr Document replay_document{"replays.jsonl", "{\"replays\":1}\n", replay_list};

/// Reads a run back from its report.json or that file's folder, without its causes and features. Throws
/// Error.
diff::RunVerdict read_report(const std::filesystem::path& path);

}  // namespace rigproof::reports
