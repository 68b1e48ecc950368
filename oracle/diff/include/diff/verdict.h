#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "diff/difference.h"
#include "trace/header.h"

// All that a run found. Reports are made from this alone.
namespace rigproof::diff {

/// From the least to the most pressing. `skipped` is left out on purpose, and `error` could not be judged.
enum class Status : std::uint8_t { skipped, pass, expected, unexpected_pass, fail, error };

/// What a divergence looks like.
enum class Pattern : std::uint8_t {
  logic,
  noise,
  boundary,
  clock,
  lag,
  sign,
  missing,
  choice,
  version,
  defect
};

enum class EventFault : std::uint8_t { none, missing, extra, moved, reordered, details };

/// How a runtime failed other than by a wrong value.
enum class Trouble : std::uint8_t {
  none,
  crash,
  timeout,
  protocol,
  refused,
  unsupported,
  missing_group,
  /// It has a defect in one shard, and not in another.
  inconsistent,
  catalog
};

/// As report.json spells them.
std::string_view name_of(Status status);
std::string_view name_of(Pattern pattern);
std::string_view name_of(EventFault fault);
std::string_view name_of(Trouble trouble);

struct Suspect {
  std::string feature;
  std::string detail;
  /// Of the like things in that frame that it acts on and whose inputs are right, the share that is wrong.
  double share_wrong = 1;
  /// Whether it already acted on the thing in the frame before, when that was still right.
  bool acted_before = false;
  /// What an experiment showed, as a sentence. Empty if none gave the wrong value.
  std::string experiment;
  /// Its place in the format's list, which has the most particular first. Ranking leaves it as it is.
  std::size_t place = 0;
};

/// The origin of one kind of divergence in a scenario. Wrong events do not hide a wrong pose, nor the
/// reverse.
struct Finding {
  Difference origin;
  Pattern pattern = Pattern::logic;
  /// The evidence for the pattern, as a sentence.
  std::string note;
  /// For `lag`: how many frames behind the runtime under test is. Negative if it is ahead.
  int lag = 0;
  EventFault event_fault = EventFault::none;
  /// For `defect`: the runtime under test has it and should not, rather than the reverse.
  bool has_defect = false;
  /// Likeliest first. For `defect` and `choice`, the first is its name.
  std::vector<Suspect> suspects;
  std::vector<Fact> facts;
  /// An index into the run's causes.
  std::optional<std::size_t> cause;
  /// The order of the suspects is known, and not left to the ranking. It is not stored.
  bool is_ranked = false;
};

/// One kind of difference, measured over a whole scenario.
struct Symptom {
  /// A group and what is wrong in it, such as `bones/position` or `events/late`. Or the name of a Trouble.
  std::string kind;
  /// The first frame that shows it.
  std::size_t frame = 0;
  /// The first frame in which rounding alone could not have hidden it.
  std::size_t clear_frame = 0;
  /// The largest, in the unit of what is wrong. 0 if it has no size.
  double error = 0;
  /// How often it happened, for what is simply right or wrong. Otherwise 0.
  std::size_t count = 0;
};

/// A frame whose picture is wrong. Each image is the bytes of a PNG file.
struct WrongPicture {
  std::size_t frame = 0;
  std::string expected;
  std::string actual;
  std::string difference;
};

/// How a scenario compares with an earlier run.
enum class Change : std::uint8_t { none, fixed, newly_failing, worse, better };
std::string_view name_of(Change change);

struct ScenarioVerdict {
  std::string name;
  /// Its place among the asset's scenarios, whatever the shard.
  std::size_t index = 0;
  Status status = Status::pass;
  bool boundary = false;
  /// Who gave the expected frames, and whether that was our own runtime.
  std::string reference;
  bool native_reference = false;
  /// That of the trace under test. It is not stored.
  std::string producer;
  /// Defects or choices were to be switched, but our runtime does not agree with the reference here.
  bool unconfirmed = false;
  std::string tolerance;

  std::size_t frames = 0;
  /// Frames that a sparse reference leaves out.
  std::size_t frames_not_compared = 0;
  trace::Fields compared;
  trace::Fields not_compared;
  /// The groups that were not compared, although a feature that acted shows only there.
  trace::Fields unseen_groups;
  /// The compared groups in which anything was wrong.
  trace::Fields wrong_groups;
  Tally tally;

  /// Earliest first, but those of `clock` last.
  std::vector<Finding> findings;
  /// Without the trouble. Empty in a report that was stored without them.
  std::vector<Symptom> symptoms;
  std::size_t event_differences = 0;
  Trouble trouble = Trouble::none;
  std::optional<std::size_t> trouble_cause;
  /// What the trouble was, or why the scenario was not judged.
  std::string message;
  std::string standard_error;

  std::vector<std::string> features;
  /// Those of them that acted only on what was not compared, such as a nested rig or a colour.
  std::vector<std::string> unseen_features;
  std::vector<std::string> defects;
  /// From the expectation file.
  std::string reason;
  /// How it is worse than that file allows.
  std::vector<std::string> worse_than_listed;
  Change change = Change::none;
  std::string reproduce;
  /// The frames around a failure as JSON, for the viewer. Empty if they were not kept.
  std::string replay;
  /// The textures that the replay draws with.
  std::set<std::string> replay_textures;
  /// For the viewer. Empty if they were not kept.
  std::vector<WrongPicture> pictures;

  [[nodiscard]] bool failed() const { return status == Status::fail || status == Status::expected; }
  [[nodiscard]] bool passed() const { return status == Status::pass || status == Status::unexpected_pass; }
  /// Whether the runtime under test gave a frame, or said why not.
  [[nodiscard]] bool was_answered() const;
};

struct AssetVerdict {
  /// From the folder that was checked.
  std::string asset;
  /// The shortest end of that name which no other asset fits as well. Empty if it is the whole name.
  std::string short_name;
  /// Absolute.
  std::string path;
  /// Its place in the run, whatever the shard.
  std::size_t index = 0;
  std::string format;
  bool y_up = false;
  std::vector<std::string> atlases;
  /// The start of the SHA-256 of its file.
  std::string digest;
  /// Why the asset could not be judged at all.
  std::string error;
  std::vector<std::string> warnings;
  /// What limits the check: larger steps, scenarios not recorded, no images.
  std::vector<std::string> notes;
  std::size_t boundaries_left_out = 0;
  std::vector<ScenarioVerdict> scenarios;

  /// The index of the entry that stands for the port itself, where it fails after the last scenario.
  static constexpr std::size_t port_index = 1'000'000'000;

  [[nodiscard]] Status status() const;
  [[nodiscard]] Tally tally() const;
};

/// Failures that look alike and share a first suspect.
struct Cause {
  /// The same in every run that shows this fault.
  std::string id;
  std::string title;
  /// The group in which it shows. Empty for a Trouble.
  std::string group;
  /// The id of a cause without which this one never appears, and which is to be fixed first.
  std::string after;
  /// The name of a Pattern or a Trouble.
  std::string kind;
  /// The feature or defect, if one is suspected.
  std::string suspect;
  std::string hint;
  /// Scenarios that fail, and those that fail as expected.
  std::size_t failures = 0;
  std::size_t expected = 0;
  std::size_t assets = 0;
  /// The smallest example, as positions in the run's assets and that asset's scenarios.
  std::size_t example_asset = 0;
  std::size_t example_scenario = 0;
};

/// Counts of the scenarios that exercised a feature while its group was compared.
struct FeatureRow {
  std::string format;
  std::string feature;
  /// Its group agreed throughout.
  std::size_t passed = 0;
  /// It is the first suspect.
  std::size_t failed = 0;
  /// Its group went wrong for another reason, or the scenario broke off.
  std::size_t inconclusive = 0;
  /// The runtime under test said that it does not support the scenario.
  std::size_t refused = 0;
};

/// What `--judge either` found of one defect of the reference in the runtime under test.
struct PortDefect {
  std::string name;
  bool present = false;
};

struct Shard {
  std::size_t index = 1;
  std::size_t count = 1;
};

struct Summary {
  std::size_t assets = 0;
  std::size_t scenarios = 0;
  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t expected = 0;
  std::size_t unexpected_passes = 0;
  /// Scenarios and whole assets that were not judged.
  std::size_t errors = 0;
  std::size_t skipped = 0;
  std::size_t frames = 0;
  std::size_t frames_not_compared = 0;
  Tally tally;
  /// One of several shards may well hold only skipped scenarios.
  bool is_shard = false;

  void add(const ScenarioVerdict& scenario);
  [[nodiscard]] bool compared_nothing() const;
  [[nodiscard]] int exit_status() const;
};

/// Scenarios of a long search that are counted, but whose verdicts are not kept.
struct Unlisted {
  Summary summary;
  std::map<std::string, std::size_t> passes_by_feature;
};

struct RunVerdict {
  /// The runtime under test.
  std::string subject;
  /// The value of `--name`, or else the `producer` of its traces.
  std::string name;
  std::string tolerance;
  trace::Fields required;
  /// The values of `--position-tolerance` or else 0, of `--without`, and of `--ignore`.
  double position_tolerance = 0;
  std::vector<std::string> without;
  std::vector<std::string> ignored;
  std::vector<std::string> unmatched_filters;
  /// The value of `--judge`, unless that is `reference`, and those of `--waive`.
  std::string judge;
  std::vector<std::string> waived;
  std::vector<PortDefect> port_defects;
  /// Whether the scenarios' changes have been filled in.
  bool has_baseline = false;
  Shard shard;
  /// A digest of the settings and of all scenarios, equal in the shards of one run.
  std::string plan;
  std::vector<AssetVerdict> assets;
  /// The largest first, but `unsupported` after the rest, and known failures last.
  std::vector<Cause> causes;
  std::vector<FeatureRow> features;

  /// Only `explore` fills these: what it left out, and its own figures.
  Unlisted unlisted;
  json::Value search;
  /// Sentences for every report.
  std::vector<std::string> remarks;

  [[nodiscard]] Summary summary() const;
};

}  // namespace rigproof::diff
