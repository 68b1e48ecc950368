#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "discover/discovery.h"
#include "judge/worker.h"
#include "store/recordings.h"

namespace rigproof::run {

struct LiveReference {
  std::string command;
};
struct NativeReference {};
struct RecordedReference {
  std::filesystem::path file;
  bool by_native = false;
};
using PublishedReference = std::shared_ptr<const PublishedCase>;

/// Where a scenario's expected frames come from.
using Reference = std::variant<NativeReference, LiveReference, RecordedReference, PublishedReference>;

/// How our runtime, with no switch flipped, compares with the reference.
struct Confirmation {
  diff::Status status = diff::Status::error;
  trace::Fields compared;
  /// The reference's.
  std::string producer;
};

struct Job {
  /// With its rig and atlases, unless `error` is set.
  scenarios::Scenario scenario;
  Reference reference;
  /// The scenario's file, if it comes from one.
  std::filesystem::path source;
  bool derived = false;
  bool boundary = false;
  double raised_step = 0;
  /// Why it cannot be judged.
  std::string error;
  /// Set where the runtime under test sees other rigs or animations than the reference. It has no steps.
  std::string disagreement;
  /// A feature that it needs, and that this build is without. `JobSources::lacking` tells of it.
  std::string unbuilt_feature;
  std::size_t index = 0;
  /// Depends on the files' content and on the scenario, and not on where the files stand.
  std::string id;
  /// Kept by `confirm_with_reference`, for the one thread that has the job at a time.
  mutable std::optional<Confirmation> confirmation;

  [[nodiscard]] bool playable() const {
    return error.empty() && disagreement.empty() && unbuilt_feature.empty();
  }
  [[nodiscard]] AssetFiles files() const;
};

struct AssetPlan {
  const Format* format = nullptr;
  /// All but the scenarios.
  diff::AssetVerdict verdict;
  scenarios::Catalog catalog;
  ReferenceScope scope;
  /// The groups that our runtime writes.
  trace::Fields fields;
  /// The scenario files, where only they say which atlases the asset has.
  std::vector<std::filesystem::path> pairing_files;
  /// Whether the jobs include all derived scenarios.
  bool whole = false;
  /// Whether its description was not in the cache, so that its traces will hardly be there.
  bool is_new = false;
  std::vector<Job> jobs;
};

enum class Purpose {
  /// Compare with a reference.
  check,
  /// As for a check, but no runtime is under test yet.
  show,
  /// Store what a live reference gives.
  record,
  /// Play with no reference.
  play,
};

/// Decides what is played for an asset, and against what. Bad input ends up in the verdict's or a job's
/// error.
AssetPlan plan_asset(const Found& found, Purpose purpose, const Settings& settings,
                     const RecordingShelf& shelf, Worker& worker);

struct RunPlan {
  std::vector<AssetPlan> assets;
  /// Covers all shards.
  std::string digest;
  std::vector<std::string> unmatched_filters;
};

/// Finds and plans all assets, and keeps the jobs that the filters and the shard select. Throws Error if the
/// filters select nothing.
RunPlan plan_run(Purpose purpose, const Settings& settings, Formats formats, WorkerPool& pool);

/// The line that an adapter is sent.
json::Value request_for(const AssetPlan& plan, const Job& job, const Settings& settings);

}  // namespace rigproof::run
