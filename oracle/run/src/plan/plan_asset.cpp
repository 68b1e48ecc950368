#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "common/json_text.h"
#include "plan/choose_reference.h"
#include "plan/derived_scenarios.h"
#include "plan/plan.h"
#include "rigproof/error.h"
#include "rigproof/support/listing.h"
#include "rigproof/support/shape.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"
#include "scenarios/donor.h"
#include "store/digest.h"

namespace rigproof::run {
namespace {

using Paths = std::vector<std::filesystem::path>;

std::set<std::string> contents_of(const scenarios::Catalog& catalog) {
  std::set<std::string> names;
  for (const auto& rig : catalog.rigs) {
    names.insert(fmt::format("rig \"{}\"", rig.name));
    for (const auto& animation : rig.animations)
      names.insert(fmt::format("animation \"{}/{}\"", rig.name, animation.name));
  }
  return names;
}

std::string disagreement_between(const scenarios::Catalog& reference, const scenarios::Catalog& native) {
  const auto expected = contents_of(reference);
  const auto actual = contents_of(native);
  std::vector<std::string> faults;
  for (const std::string& name : expected) {
    if (!actual.contains(name)) faults.push_back("lacks the " + name);
  }
  for (const std::string& name : actual) {
    if (!expected.contains(name)) faults.push_back("has an extra " + name);
  }
  return faults.empty() ? "" : "the runtime under test " + join(faults, ", ");
}

bool plays_the_same(const scenarios::Scenario& one, const scenarios::Scenario& other) {
  return one.rig == other.rig && one.atlases == other.atlases &&
         std::equal(one.steps.begin(), one.steps.end(), other.steps.begin(), other.steps.end(),
                    [](const auto& a, const auto& b) { return json::same(a.fields, b.fields); });
}

std::string default_name(const std::filesystem::path& scenario_file) {
  const std::filesystem::path stem = scenario_file.stem();
  return (stem.extension() == ".scenario" ? stem.stem() : stem).string();
}

class AssetPlanner {
 public:
  AssetPlanner(const Found& found, Purpose purpose, const Settings& settings, Worker& worker, AssetPlan& plan)
      : found_(found),
        format_(*found.format),
        purpose_(purpose),
        settings_(settings),
        worker_(worker),
        plan_(plan) {}

  void plan(const RecordingShelf& shelf) {
    if (plan_as_skipped(shelf)) return;
    std::vector<std::optional<Paths>> stated;
    stated.reserve(found_.scenario_files.size());
    for (const ScenarioFile& file : found_.scenario_files) stated.push_back(file.atlases);
    const bool needs_pairing = found_.whole || std::count(stated.begin(), stated.end(), std::nullopt) > 0;
    files_ = {found_.path, needs_pairing ? paired_atlases(stated) : stated.front().value_or(Paths())};
    for (const auto& atlas : files_.atlases) plan_.verdict.atlases.push_back(atlas.generic_string());

    // Our loader goes first: it refuses at once the files on which a reference would hang.
    const auto native = worker_.load(format_, files_);
    if (found_.whole) {
      refuse_unread(*native, true);
      if (purpose_ != Purpose::play) require_regions(*native);
    }
    const scenarios::Catalog native_catalog = native->catalog();
    plan_.fields = native->fields();
    if (!settings_.port.empty()) require_utf8_paths(files_);
    try {
      chosen_ = choose_reference({format_, files_, found_.whole, purpose_}, settings_, shelf, worker_,
                                 worker_.hashes());
    } catch (const Error&) {
      require_utf8_paths(files_);
      throw;
    }
    if (found_.whole) refuse_unread(*native, false);
    plan_.catalog = chosen_.catalog.value_or(native_catalog);
    if (!plan_.catalog.format.empty()) plan_.verdict.format = plan_.catalog.format;
    plan_.verdict.y_up = plan_.verdict.y_up || plan_.catalog.y_up;
    plan_.scope = chosen_.scope;
    plan_.is_new = chosen_.is_new;
    chosen_.notes.insert(chosen_.notes.end(), plan_.scope.notes.begin(), plan_.scope.notes.end());
    const bool is_read_whole = native->report.unread.empty();
    if (!is_read_whole && !plan_.scope.reads.empty() && purpose_ == Purpose::check &&
        !settings_.tests_native())
      chosen_.notes.emplace_back("our runtime does not read all of it, so no failure names a suspect");
    plan_.verdict.notes.insert(plan_.verdict.notes.end(), chosen_.notes.begin(), chosen_.notes.end());
    if (plan_.catalog.rigs.empty())
      throw Error(found_.path.string(), "holds no rig, so there is nothing to compare");
    plan_.verdict.warnings =
        plan_.catalog.warnings.empty() && is_read_whole ? native_catalog.warnings : plan_.catalog.warnings;

    if (found_.whole) add_whole_asset(native);
    for (const ScenarioFile& file : found_.scenario_files) add_scenario_file(file.path);
    const std::string disagreement = disagreement_between(plan_.catalog, native_catalog);
    if (purpose_ == Purpose::check && settings_.tests_native() && !disagreement.empty()) {
      plan_.jobs.push_back({.scenario = {.name = "@catalog"}, .disagreement = disagreement});
    }
    name_jobs();
  }

 private:
  /// An asset that needs what this build is without is skipped if it has recordings, and refused otherwise.
  bool plan_as_skipped(const RecordingShelf& shelf) {
    const std::string lacking = format_.lacking_for(found_.path);
    if (lacking.empty() || (purpose_ != Purpose::check && purpose_ != Purpose::show)) return false;
    files_ = {found_.path, {}};
    try {
      chosen_ = choose_reference({format_, files_, found_.whole, purpose_}, settings_, shelf, worker_,
                                 worker_.hashes());
    } catch (const Error&) {
      return false;
    }
    if (!chosen_.recordings) return false;
    for (const auto& [file, made] : *chosen_.recordings)
      plan_.jobs.push_back(
          {.scenario = made.scenario, .boundary = made.boundary, .unbuilt_feature = lacking});
    name_jobs();
    return true;
  }

  /// An adapter is sent paths as JSON, and would only say that it finds no such file.
  static void require_utf8_paths(const AssetFiles& files) {
    Paths paths = files.atlases;
    paths.insert(paths.begin(), files.asset);
    for (const auto& path : paths) {
      if (is_utf8(path.string())) continue;
      throw Error(printable(path.string()), "its path is not UTF-8, so no adapter can be told it; rename it");
    }
  }

  /// Refuses what both sides would overlook, and so agree on. Only a port can be judged on content that our
  /// runtime lacks, and only by a reference that reads it, or `may_read` it as long as none is chosen.
  void refuse_unread(const NativeAsset& asset, bool may_read, const std::filesystem::path& donor = {}) const {
    if (purpose_ == Purpose::play) return;
    const bool tests_ours = purpose_ == Purpose::check && settings_.tests_native();
    const auto& further = format_.info().further_content;
    std::vector<std::string> unread;
    bool is_all_further = true;
    for (const std::string& entry : asset.report.unread) {
      const auto kind = std::find_if(further.begin(), further.end(),
                                     [&](const FurtherContent& one) { return entry.starts_with(one.entry); });
      is_all_further = is_all_further && kind != further.end();
      if (kind == further.end() || tests_ours ||
          !(may_read || trace::contains(chosen_.scope.reads, kind->word)))
        unread.push_back(entry);
    }
    if (unread.empty()) return;
    const std::string advice = fmt::format(
        ". A port can be judged on it, against a build of the reference that reads it (--reference {}=PATH)",
        format_.info().name);
    throw Error((donor.empty() ? found_.path : donor).string(),
                "cannot be judged, since it has content that rigproof does not read: " + join(unread, "; ") +
                    (is_all_further ? advice : ""));
  }

  void require_regions(const NativeAsset& asset, bool wants_no_atlas = false,
                       const std::filesystem::path& donor = {}) {
    if (!asset.report.lacks_all_regions) return;
    std::vector<std::string> names;
    for (const auto& atlas : asset.report.atlases) names.push_back(atlas.filename().string());
    const std::string cause = names.empty() ? "its atlas is missing or has none of its regions"
                                            : "none of its regions is in " + join(names, " or ");
    if (!settings_.allow_missing_atlas && !wants_no_atlas) {
      throw Error((donor.empty() ? found_.path : donor).string(),
                  cause +
                      ", so both sides would agree without drawing from it. Put the right atlas beside it, "
                      "name it under \"atlases\" in a scenario file, or pass --allow-missing-atlas");
    }
    if (!std::exchange(without_images_, true))
      plan_.verdict.notes.push_back("checked without images: " + cause);
  }

  /// Scenario files that agree on the atlases settle what the format cannot.
  Paths paired_atlases(std::vector<std::optional<Paths>> stated) {
    std::erase(stated, std::nullopt);
    const bool agreed = !stated.empty() && std::equal(stated.begin() + 1, stated.end(), stated.begin());
    const Paths settled = agreed ? stated.front().value_or(Paths()) : Paths();
    const auto settle = [&] {
      for (const ScenarioFile& file : found_.scenario_files) plan_.pairing_files.push_back(file.path);
      return Paths(settled);
    };
    std::shared_ptr<const NativeAsset> paired;
    try {
      paired = worker_.assets().load_paired(format_, found_.path);
    } catch (const Error&) {
      if (settled.empty()) throw;
      return settle();
    }
    plan_.verdict.notes = paired->report.notes;
    if (paired->report.lacks_all_regions && !settled.empty()) return settle();
    require_regions(*paired);
    return paired->report.atlases;
  }

  void add_whole_asset(const std::shared_ptr<const NativeAsset>& native) {
    plan_.whole = true;
    const bool is_stored = chosen_.recordings || !chosen_.published.empty();
    std::vector<scenarios::Derived> basic;
    if (!is_stored || settings_.wide_suite) basic = basic_scenarios(format_, plan_.catalog);
    scenarios::WideSuite wide;
    if (settings_.wide_suite) wide = wide_scenarios(format_, plan_.catalog, basic, native);
    if (chosen_.recordings) {
      for (const auto& [file, made] : *chosen_.recordings) {
        plan_.jobs.push_back({.scenario = made.scenario,
                              .reference = RecordedReference{file, made.by_native},
                              .derived = made.derived,
                              .boundary = made.boundary,
                              .raised_step = made.raised_step});
      }
    } else if (!chosen_.published.empty()) {
      for (const PublishedCase& published : chosen_.published) {
        plan_.jobs.push_back(
            {.scenario = published.scenario, .reference = std::make_shared<PublishedCase>(published)});
        if (!published.scenario.atlases) plan_.jobs.back().scenario.atlases = files_.atlases;
      }
    } else {
      add_derived(std::move(basic));
    }
    is_stored ? note_unstored(std::move(wide.scenarios)) : add_derived(std::move(wide.scenarios));
    if (wide.left_out.empty()) return;
    plan_.verdict.notes.push_back(
        fmt::format("not compared, to stay within the budget of frames: {} of the wide suite ({})",
                    counted(wide.left_out.size(), "scenario"), first_few(wide.left_out, 3)));
  }

  void add_derived(std::vector<scenarios::Derived> all) {
    for (scenarios::Derived& derived : all) {
      derived.scenario.asset = files_.asset;
      derived.scenario.atlases = files_.atlases;
      plan_.jobs.push_back({.scenario = std::move(derived.scenario),
                            .reference = chosen_.reference,
                            .derived = true,
                            .boundary = derived.boundary,
                            .raised_step = derived.raised_step});
    }
  }

  /// Stored results have only the scenarios that they were made with.
  void note_unstored(std::vector<scenarios::Derived> wide) {
    std::set<std::string> stored;
    for (const Job& job : plan_.jobs) stored.insert(job.scenario.name);
    std::erase_if(wide, [&](const auto& derived) { return stored.contains(derived.scenario.name); });
    if (wide.empty()) return;
    plan_.verdict.notes.push_back(fmt::format(
        "not compared, for lack of stored results: {} of the wide suite", counted(wide.size(), "scenario")));
  }

  void add_scenario_file(const std::filesystem::path& file) {
    Job job{.scenario = {.name = default_name(file)}, .reference = chosen_.reference, .source = file};
    try {
      json::Document document(max_input_entries);
      const json::View root = document.load(file);
      if (const auto name = root.find("name"); name && !name->string().empty())
        job.scenario.name = name->string();
      std::erase_if(plan_.jobs, [&](const Job& recorded) {
        return chosen_.recordings && !recorded.derived && recorded.source.empty() &&
               recorded.scenario.name == job.scenario.name;
      });
      const std::string name = job.scenario.name;
      job.scenario = format_.read_scenario(root, file.parent_path(), plan_.catalog);
      job.scenario.name = name;
      job.scenario.asset = files_.asset;
      const bool wants_no_atlas = job.scenario.atlases && job.scenario.atlases->empty();
      if (!job.scenario.atlases) job.scenario.atlases = files_.atlases;
      const auto native = worker_.load(format_, job.files());
      refuse_unread(*native, false);
      if (purpose_ != Purpose::play) require_regions(*native, wants_no_atlas);
      for (scenarios::Step& step : job.scenario.steps) settle_donor(step, job.scenario);
      if (chosen_.recordings || !chosen_.published.empty()) job.reference = stored_reference(job);
    } catch (const Error& error) {
      job.error = error.what();
    }
    plan_.jobs.push_back(std::move(job));
  }

  /// Fills in the atlases and the rig of the step's donor, and asks of its files what is asked of the
  /// asset's.
  void settle_donor(scenarios::Step& step, const scenarios::Scenario& scenario) {
    std::optional<scenarios::Donor> donor = scenarios::donor_of(step.fields);
    if (!donor || format_.info().is_outside) return;
    const bool needs_no_atlas =
        (donor->atlases && donor->atlases->empty()) || scenarios::is_donor(step.argument());
    if (std::error_code ignored; std::filesystem::equivalent(donor->asset, scenario.asset, ignored)) {
      donor->asset = scenario.asset;
      if (!donor->atlases) donor->atlases = scenario.atlases;
      if (!donor->rig) donor->rig = scenario.rig;
    }
    if (!donor->atlases) donor->atlases = worker_.assets().load_paired(format_, donor->asset)->report.atlases;
    const AssetFiles files{donor->asset, *donor->atlases};
    require_utf8_paths(files);
    const auto native = worker_.load(format_, files);
    refuse_unread(*native, false, files.asset);
    if (purpose_ != Purpose::play && !needs_no_atlas) require_regions(*native, false, files.asset);

    std::vector<std::string> rigs;
    const scenarios::Catalog catalog = native->catalog();
    for (const scenarios::RigEntry& rig : catalog.rigs) rigs.push_back(rig.name);
    if (!donor->rig) donor->rig = rigs.at(0);
    if (!trace::contains(rigs, *donor->rig))
      throw Error(files.asset.string(), unknown_name("rig", *donor->rig, rigs));
    scenarios::set_donor(step.fields, *donor);
  }

  [[nodiscard]] Reference stored_reference(const Job& job) const {
    if (chosen_.recordings) {
      for (const auto& [file, made] : *chosen_.recordings) {
        if (plays_the_same(made.scenario, job.scenario)) return RecordedReference{file, made.by_native};
      }
    }
    for (PublishedCase published : chosen_.published) {
      if (!published.scenario.atlases) published.scenario.atlases = files_.atlases;
      if (plays_the_same(published.scenario, job.scenario)) return std::make_shared<PublishedCase>(published);
    }
    throw Error(job.source.string(),
                "is new or has changed: no recording has its steps; run `rigproof record`");
  }

  void name_jobs() {
    std::vector<std::string> names;
    names.reserve(plan_.jobs.size());
    for (const Job& job : plan_.jobs) names.push_back(job.scenario.name);
    trace::number_repeats(names);
    for (std::size_t i = 0; i < names.size(); ++i) {
      Job& job = plan_.jobs[i];
      job.index = i;
      job.scenario.name = names[i];
      if (!job.playable()) continue;
      const std::string identity = join(hashes_of(job.scenario, worker_.hashes()), " ") +
                                   json::to_text(to_json(job.scenario, found_.path.parent_path()));
      job.id = safe_name(names[i], identity);
    }
  }

  const Found& found_;
  const Format& format_;
  Purpose purpose_;
  const Settings& settings_;
  Worker& worker_;
  AssetPlan& plan_;

  AssetFiles files_;
  ChosenReference chosen_;
  bool without_images_ = false;
};

}  // namespace

AssetPlan plan_asset(const Found& found, Purpose purpose, const Settings& settings,
                     const RecordingShelf& shelf, Worker& worker) {
  AssetPlan plan{
      .format = found.format,
      .verdict = {.asset = found.label, .path = found.path.generic_string(), .error = found.error}};
  if (!found.error.empty()) return plan;
  plan.verdict.format = found.format->info().name;
  plan.verdict.y_up = found.format->info().y_up;
  try {
    AssetPlanner(found, purpose, settings, worker, plan).plan(shelf);
    plan.verdict.digest = worker.hashes().of(found.path).substr(0, 16);
    if (plan.jobs.empty()) throw Error(plan.verdict.path, "has no scenario to play");
  } catch (const Error& error) {
    plan.verdict.error = error.what();
  } catch (const std::exception& error) {
    plan.verdict.error = plan.verdict.path + ": " + error.what();
  }
  if (!plan.verdict.error.empty()) plan.jobs.clear();
  return plan;
}

}  // namespace rigproof::run
