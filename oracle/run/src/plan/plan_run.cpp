#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "plan/plan.h"
#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/wording.h"
#include "run/expectations.h"
#include "run/outside_format.h"
#include "scenarios/derive.h"
#include "store/digest.h"
#include "trace/encoding.h"

namespace rigproof::run {
namespace {

bool selects_any(const std::string& glob, const std::vector<AssetPlan>& plans) {
  return std::any_of(plans.begin(), plans.end(), [&](const AssetPlan& plan) {
    return std::any_of(plan.jobs.begin(), plan.jobs.end(),
                       [&](const Job& job) { return selects(glob, plan.verdict, job.scenario.name); });
  });
}

void apply_filters(AssetPlan& plan, const Settings& settings) {
  if (settings.filters.empty()) return;
  const auto dropped = std::erase_if(plan.jobs, [&](const Job& job) {
    return std::none_of(settings.filters.begin(), settings.filters.end(), [&](const std::string& glob) {
      return selects(glob, plan.verdict, job.scenario.name);
    });
  });
  plan.whole = plan.whole && dropped == 0;
}

void note_raised_steps(AssetPlan& plan) {
  std::size_t raised = 0;
  double largest = 0;
  for (const Job& job : plan.jobs) {
    raised += job.raised_step > 0 ? 1 : 0;
    largest = std::max(largest, job.raised_step);
  }
  if (raised == 0) return;
  plan.verdict.notes.push_back(fmt::format(
      "larger steps in {}, up to {:.4g} s instead of {:.4g} s, to stay within the budget of frames",
      counted(raised, "scenario"), largest, scenarios::base_step));
}

bool is_idle(const AssetPlan& plan) {
  return plan.jobs.empty() && plan.verdict.error.empty();
}

/// Copies of one asset would share their ids.
void make_ids_unique(std::vector<AssetPlan>& plans) {
  std::map<std::string, int> uses;
  for (AssetPlan& plan : plans) {
    for (Job& job : plan.jobs) {
      if (const int use = ++uses[job.id]; use > 1) job.id += fmt::format("-{}", use);
    }
  }
}

/// Names grow when more folders are checked, and a list of known failures must still find its assets. Of
/// those whose names end alike, the one in the fewest folders has the ending to itself.
void give_short_names(std::vector<AssetPlan>& plans) {
  std::map<std::string, std::multimap<std::size_t, diff::AssetVerdict*>> by_ending;
  for (AssetPlan& plan : plans) {
    const std::string& name = plan.verdict.asset;
    for (std::size_t start = 0, depth = 0; depth == 0 || start > 0; start = name.find('/', start) + 1)
      by_ending[name.substr(start)].emplace(depth++, &plan.verdict);
  }
  for (const auto& [ending, claims] : by_ending) {
    const auto [depth, asset] = *claims.begin();
    const bool is_shorter = asset->short_name.empty() || ending.size() < asset->short_name.size();
    if (depth > 0 && claims.count(depth) == 1 && is_shorter) asset->short_name = ending;
  }
}

/// What judges a job, in words that do not depend on where the files stand.
std::string reference_kind(const Job& job) {
  const auto* recorded = std::get_if<RecordedReference>(&job.reference);
  return std::to_string(job.reference.index()) + (recorded != nullptr && recorded->by_native ? "n" : "");
}

std::string digest_of(const std::vector<AssetPlan>& plans, const Settings& settings) {
  std::string text = fmt::format("{} {} {} {} {} {}", settings.tolerance.name, settings.position_tolerance,
                                 join(settings.required, ","), join(settings.ignored, ","),
                                 join(settings.profile.without(), ","), settings.defects);
  text += fmt::format(" {} {}", static_cast<int>(settings.judge), join(settings.waived, ","));
  if (settings.nearest_filtering) text += " nearest";
  for (const auto& [format, build] : settings.references) {
    const auto is_default = [&, &format = format, &build = build](const AssetPlan& plan) {
      if (plan.verdict.format != format) return false;
      const auto& versions = plan.format->info().reference_versions;
      return !versions.empty() && versions.back().name == build;
    };
    if (std::any_of(plans.begin(), plans.end(), is_default)) continue;
    const bool is_path = std::filesystem::path(build).is_absolute();
    if (is_path && std::filesystem::is_directory(build)) {
      // Only the driver knows which file of a folder it runs.
      for (const AssetPlan& plan : plans) text += plan.verdict.format == format ? plan.scope.producer : "";
      continue;
    }
    const bool is_file = is_path && std::filesystem::is_regular_file(build);
    text +=
        fmt::format(" {}={}", format,
                    is_file ? sha256(read_file(build)) : std::filesystem::path(build).filename().string());
  }
  if (settings.outside) text += ' ' + settings.outside->command();
  for (const AssetPlan& plan : plans) {
    text += '\n' + plan.verdict.asset;
    for (const Job& job : plan.jobs) text += ' ' + job.id + ' ' + reference_kind(job);
  }
  return sha256(text).substr(0, 16);
}

/// Deals the scenarios out like cards, so that a heavy asset is spread over all shards.
void keep_shard(std::vector<AssetPlan>& plans, diff::Shard shard) {
  std::size_t dealt = 0;
  const auto is_ours = [&] { return dealt++ % shard.count == shard.index - 1; };
  for (AssetPlan& plan : plans) {
    if (!plan.verdict.error.empty() && !is_ours()) plan.verdict.error.clear();
    std::vector<Job> kept;
    for (Job& job : plan.jobs) {
      if (is_ours()) kept.push_back(std::move(job));
    }
    plan.jobs = std::move(kept);
  }
  std::erase_if(plans, is_idle);
}

}  // namespace

AssetFiles Job::files() const {
  return {scenario.asset, scenario.atlases.value_or(std::vector<std::filesystem::path>())};
}

RunPlan plan_run(Purpose purpose, const Settings& settings, Formats formats, WorkerPool& pool) {
  const std::vector<Found> found = discover(settings, formats);
  const RecordingShelf shelf = settings.traces.empty() ? RecordingShelf() : RecordingShelf(settings.traces);
  pool.share_assets();
  std::vector<AssetPlan> plans(found.size());
  pool.for_each(found.size(), [&](Worker& worker, std::size_t i) {
    plans[i] = plan_asset(found[i], purpose, settings, shelf, worker);
    plans[i].verdict.index = i;
  });

  make_ids_unique(plans);
  give_short_names(plans);
  for (AssetPlan& plan : plans) {
    apply_filters(plan, settings);
    if ((purpose == Purpose::check || purpose == Purpose::show) && !settings.plays_boundaries()) {
      plan.verdict.boundaries_left_out =
          std::erase_if(plan.jobs, [](const Job& job) { return job.boundary; });
    }
    note_raised_steps(plan);
  }
  std::erase_if(plans, is_idle);
  if (plans.empty())
    throw Error("nothing to check: no scenario matches --filter " + join(settings.filters, " or "));

  std::string digest = digest_of(plans, settings);
  std::vector<std::string> unmatched = settings.filters;
  std::erase_if(unmatched, [&](const std::string& glob) { return selects_any(glob, plans); });
  keep_shard(plans, settings.shard);
  return {std::move(plans), std::move(digest), std::move(unmatched)};
}

json::Value request_for(const AssetPlan& plan, const Job& job, const Settings& settings) {
  trace::Fields want = plan.fields;
  for (const std::string& word : settings.required) {
    if (!trace::contains(want, word)) want.push_back(word);
  }
  json::Value request = to_json(job.scenario);
  request["id"] = job.id;
  request["format"] = plan.verdict.format;
  request["want"] = want;
  request["encodings"] = json::Array{trace::binary_encoding_name};
  return request;
}

}  // namespace rigproof::run
