#include "store/recordings.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/json_text.h"
#include "discover/discovery.h"
#include "rigproof/error.h"
#include "run/output.h"
#include "scenarios/reader.h"
#include "trace/trace_file.h"

namespace rigproof::run {
Error stale_recording(const std::filesystem::path& file, std::string_view change,
                      const std::filesystem::path& folder) {
  return {file.string(),
          fmt::format("{} it was recorded in {}; the recording is stale, so run `rigproof record` again",
                      change, folder.string())};
}

std::vector<std::string> hashes_of(const scenarios::Scenario& scenario, FileHashes& hashes) {
  std::vector<std::string> digests;
  for (const auto& file : scenario.files()) digests.push_back(hashes.of(file));
  return digests;
}

json::Value to_json(const Provenance& provenance) {
  return json::Object{{"scenario", to_json(provenance.scenario, provenance.scenario.asset.parent_path())},
                      {"sha256", provenance.hashes},
                      {"by", provenance.by_native ? "native" : "reference"},
                      {"derived", provenance.derived},
                      {"boundary", provenance.boundary},
                      {"raised_step", provenance.raised_step}};
}

std::optional<RecordingIndex> read_index(const std::filesystem::path& folder) {
  std::error_code ignored;
  if (!std::filesystem::exists(folder / recording_index_name, ignored)) return std::nullopt;
  json::Document document;
  const json::View root = document.load(folder / recording_index_name);
  if (root.at("recordings").number() != 1) root.fail("this rigproof reads version 1 of recordings");
  RecordingIndex index{std::string(root.at("asset_sha256").string()),
                       scenarios::read_catalog(root.at("catalog")),
                       {},
                       root.at("whole").boolean(),
                       ReferenceScope::read_from(root.at("catalog"))};
  for (const json::View file : root.at("files").items()) {
    if (file.string().find_first_of("/\\:") != std::string_view::npos || !file.string().ends_with(".zst")) {
      file.fail("expected the name of a recording in this folder");
    }
    index.files.emplace_back(file.string());
  }
  return index;
}

void write_index(const std::filesystem::path& folder, const RecordingIndex& index) {
  scenarios::Catalog catalog = index.catalog;
  // Keys serve only to derive scenarios, and those are recorded.
  for (auto& rig : catalog.rigs) {
    for (auto& animation : rig.animations) animation.keys.clear();
  }
  write_whole(folder / recording_index_name,
              json::to_pretty_text(json::Object{{"recordings", 1},
                                                {"asset_sha256", index.asset_hash},
                                                {"whole", index.whole},
                                                {"catalog", index.scope.added_to(to_json(catalog))},
                                                {"files", index.files}}));
}

Recording open_recording(const std::filesystem::path& file, const std::filesystem::path& asset,
                         const Format& format, const scenarios::Catalog& catalog, FileHashes& hashes) {
  if (std::error_code ignored; !std::filesystem::exists(file, ignored))
    throw Error(file.string(),
                "cannot be read: it was deleted, or recording it failed; run `rigproof record` again");
  json::Document document;
  const json::View root =
      document.parse(json::to_text(trace::open_trace_file(file)->header().recording), file.string());
  if (!root.is(json::Type::object)) root.fail("the trace is not a recording");

  Provenance provenance;
  provenance.scenario = scenarios::read_outline(root.at("scenario"), asset.parent_path());
  provenance.scenario.asset = asset;
  if (!provenance.scenario.atlases) root.at("scenario").fail("the key \"atlases\" is missing");
  for (const json::View hash : root.at("sha256").items()) provenance.hashes.emplace_back(hash.string());
  provenance.by_native = root.at("by").string() != "reference";
  provenance.derived = root.at("derived").boolean();
  provenance.boundary = root.at("boundary").boolean();
  provenance.raised_step = root.at("raised_step").number();

  const auto require_unchanged = [&] {
    const auto sources = provenance.scenario.files();
    for (std::size_t i = 0; i < sources.size(); ++i) {
      if (i < provenance.hashes.size() && provenance.hashes[i] == hashes.of(sources[i])) continue;
      throw stale_recording(sources[i], "has changed since", file.parent_path());
    }
  };
  require_unchanged();
  // Only now, since a stale recording may name animations that are gone. Its steps may name more files.
  provenance.scenario = format.read_scenario(root.at("scenario"), asset.parent_path(), catalog);
  provenance.scenario.asset = asset;
  require_unchanged();
  return {file, std::move(provenance)};
}

RecordingShelf::RecordingShelf(const std::filesystem::path& root) {
  const auto failures = walk_files(
      root, [](const std::string&) { return true; },
      [&](const std::filesystem::path& file) {
        const std::filesystem::path folder = file.parent_path();
        if (file.filename() == recording_index_name && folder.extension() == recordings_suffix) {
          by_name_.emplace(folder.stem().string(), folder);
        }
      });
  if (!failures.empty()) throw Error(failures.front());
}

std::vector<std::filesystem::path> RecordingShelf::folders_for(const std::filesystem::path& asset) const {
  const auto shared_ending = [&](const std::filesystem::path& folder) {
    const std::string own = asset.parent_path().string();
    const std::string other = folder.parent_path().string();
    return std::mismatch(own.rbegin(), own.rend(), other.rbegin(), other.rend()).first - own.rbegin();
  };
  std::vector<std::filesystem::path> folders;
  const auto [first, last] = by_name_.equal_range(asset.filename().string());
  for (auto entry = first; entry != last; ++entry) folders.push_back(entry->second);
  std::stable_sort(folders.begin(), folders.end(),
                   [&](const auto& a, const auto& b) { return shared_ending(a) > shared_ending(b); });
  return folders;
}

}  // namespace rigproof::run
