#include "plan/choose_reference.h"

#include <fmt/core.h>

#include "adapter/fault.h"
#include "rigproof/error.h"

namespace rigproof::run {
namespace {

class ReferenceChooser {
 public:
  ReferenceChooser(const ReferenceWanted& wanted, const Settings& settings, Worker& worker,
                   FileHashes& hashes, ChosenReference& chosen)
      : format_(wanted.format),
        files_(wanted.files),
        whole_(wanted.whole),
        purpose_(wanted.purpose),
        settings_(settings),
        worker_(worker),
        hashes_(hashes),
        chosen_(chosen) {}

  void choose(const RecordingShelf& shelf) {
    const auto given = settings_.references.find(format_.info().name);
    const bool is_given = given != settings_.references.end();
    // Only its reference can say what an outside format's file holds.
    if (purpose_ == Purpose::play && !format_.info().is_outside) return;
    if (!settings_.traces.empty()) return use_recordings(shelf.folders_for(files_.asset));
    if (is_given && given->second == "native") {
      if (purpose_ == Purpose::record || !settings_.tests_native()) return;
      throw Error(files_.asset.string(),
                  fmt::format("--reference {}=native would compare our runtime with itself; it "
                              "needs --port or --actual",
                              format_.info().name));
    }
    const auto build = is_given ? std::optional<std::filesystem::path>(given->second) : std::nullopt;
    if (const auto command = format_.reference_command(build)) return use_live(*command);
    if (purpose_ == Purpose::record) return use_recordings({});
    chosen_.published = format_.published_cases(files_);
    if (chosen_.published.empty()) use_recordings({files_.asset.string() + std::string(recordings_suffix)});
  }

 private:
  void use_live(const std::string& command) {
    chosen_.reference = LiveReference{command};
    auto& adapter = worker_.reference(command);
    try {
      chosen_.catalog = adapter.describe(files_, format_, &chosen_.scope);
      chosen_.is_new = adapter.answered_live();
    } catch (const std::exception&) {
      const Fault fault = current_fault();
      const bool died = fault.trouble() == diff::Trouble::crash && !adapter.standard_error().empty();
      throw Error(files_.asset.string(),
                  reference_failure(fault) + (died ? "\n" + adapter.standard_error() : ""));
    }
  }

  /// Takes the first of the folders that was recorded from these very files.
  void use_recordings(const std::vector<std::filesystem::path>& folders) {
    std::exception_ptr first_failure;
    for (const auto& folder : folders) {
      try {
        const auto index = read_index(folder);
        if (!index) continue;
        if (index->asset_hash != hashes_.of(files_.asset))
          throw stale_recording(files_.asset, "has changed since", folder);
        require_fitting(*index, folder);
        return load_recordings(folder, *index);
      } catch (const Error&) {
        if (!first_failure) first_failure = std::current_exception();
      }
    }
    if (first_failure) std::rethrow_exception(first_failure);
    if (!settings_.traces.empty()) {
      throw Error(files_.asset.string(),
                  fmt::format("has no recording under {}; make one with `rigproof record`",
                              settings_.traces.string()));
    }
    throw Error(files_.asset.string(), fmt::format("has no {}: {}",
                                                   purpose_ == Purpose::record ? "live reference to record"
                                                                               : "reference and no recording",
                                                   format_.info().how_to_get_reference));
  }

  void require_fitting(const RecordingIndex& index, const std::filesystem::path& folder) const try {
    format_.require_fitting(index.catalog);
  } catch (const Error& error) {
    throw Error(files_.asset.string(),
                fmt::format("the recording in {} cannot be used: {}", folder.string(), error.cause()));
  }

  void load_recordings(const std::filesystem::path& folder, const RecordingIndex& index) {
    std::vector<Recording> recordings;
    for (const std::string& file : index.files) {
      try {
        recordings.push_back(open_recording(folder / file, files_.asset, format_, index.catalog, hashes_));
      } catch (const Error&) {
        // A scenario file needs only its own recording, and is refused if that is not among the others.
        if (whole_ || (recordings.empty() && &file == &index.files.back())) throw;
        continue;
      }
      const Provenance& made = recordings.back().provenance;
      if (whole_ && made.derived && made.scenario.atlases != files_.atlases)
        throw stale_recording(files_.asset, "has other atlases than when", folder);
    }
    if (whole_ && !index.whole) {
      chosen_.notes.emplace_back("only some of its scenarios were recorded; the others are not compared");
    }
    chosen_.catalog = index.catalog;
    chosen_.scope = index.scope;
    chosen_.recordings = std::move(recordings);
  }

  const Format& format_;
  const AssetFiles& files_;
  bool whole_;
  Purpose purpose_;
  const Settings& settings_;
  Worker& worker_;
  FileHashes& hashes_;
  ChosenReference& chosen_;
};

}  // namespace

ChosenReference choose_reference(const ReferenceWanted& wanted, const Settings& settings,
                                 const RecordingShelf& shelf, Worker& worker, FileHashes& hashes) {
  ChosenReference chosen;
  ReferenceChooser(wanted, settings, worker, hashes, chosen).choose(shelf);
  return chosen;
}

}  // namespace rigproof::run
