#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "rigproof/error.h"
#include "rigproof/support/wording.h"
#include "run/commands.h"

namespace rigproof::run {
namespace {

void require_all_shards_once(const std::vector<diff::RunVerdict>& shards,
                             const std::vector<std::string>& names) {
  const diff::RunVerdict& first = shards.front();
  std::map<std::size_t, std::string> seen;
  for (std::size_t i = 0; i < shards.size(); ++i) {
    const diff::Shard shard = shards[i].shard;
    // Each machine may keep the traces that it wrote in a folder of its own.
    const bool both_traces =
        shards[i].subject.starts_with(traces_subject) && first.subject.starts_with(traces_subject);
    if (shards[i].subject != first.subject && !both_traces) {
      throw Error(names[i],
                  fmt::format("is not a shard of the same run as {}: it tested {}, and the other {}",
                              names.front(), shards[i].subject, first.subject));
    }
    if (shard.count != first.shard.count || shards[i].plan != first.plan) {
      throw Error(names[i],
                  fmt::format("is not a shard of the same run as {}: the number of shards, the assets, the "
                              "scenarios, the references or the settings differ",
                              names.front()));
    }
    const auto [earlier, is_new] = seen.emplace(shard.index, names[i]);
    if (!is_new) {
      throw Error(names[i], fmt::format("shard {}/{} is repeated; {} holds it too", shard.index, shard.count,
                                        earlier->second));
    }
  }
  for (std::size_t index = 1; index <= first.shard.count; ++index) {
    if (seen.contains(index)) continue;
    throw Error(fmt::format("shard {}/{} is missing: only {} of the run came", index, first.shard.count,
                            counted(seen.size(), "shard")));
  }
}

/// Each shard has polled only its own scenarios. A defect on which they differ is a failure of the port.
diff::AssetVerdict join_port_defects(const std::vector<diff::RunVerdict>& shards,
                                     std::vector<diff::PortDefect>& joined) {
  std::map<std::string, std::map<bool, std::size_t>> shard_by_answer;
  for (const diff::RunVerdict& shard : shards) {
    for (const diff::PortDefect& defect : shard.port_defects)
      shard_by_answer[defect.name].try_emplace(defect.present, shard.shard.index);
  }
  diff::AssetVerdict port{.asset = "the port", .index = diff::AssetVerdict::port_index};
  for (auto& [name, shard_of] : shard_by_answer) {
    joined.push_back({name, shard_of.contains(true)});
    if (shard_of.size() == 1) continue;
    port.scenarios.push_back(
        {.name = "@" + name,
         .index = port.scenarios.size() + 1,
         .status = diff::Status::fail,
         .trouble = diff::Trouble::inconsistent,
         .message = fmt::format("the port has the defect {} in shard {}, but not in shard {}", name,
                                shard_of[true], shard_of[false])});
  }
  return port;
}

}  // namespace

diff::RunVerdict merge_shards(std::vector<diff::RunVerdict> shards, const std::vector<std::string>& names) {
  require_all_shards_once(shards, names);
  std::vector<diff::PortDefect> port_defects;
  if (diff::AssetVerdict port = join_port_defects(shards, port_defects); !port.scenarios.empty())
    shards.front().assets.push_back(std::move(port));
  std::map<std::size_t, diff::AssetVerdict> assets;
  for (diff::RunVerdict& shard : shards) {
    for (diff::AssetVerdict& part : std::exchange(shard.assets, {})) {
      std::vector<diff::ScenarioVerdict> scenarios = std::exchange(part.scenarios, {});
      const std::size_t index = part.index;
      auto& joined = assets.try_emplace(index, std::move(part)).first->second.scenarios;
      std::move(scenarios.begin(), scenarios.end(), std::back_inserter(joined));
    }
  }
  const auto named = std::ranges::find_if(shards, [](const auto& shard) { return !shard.name.empty(); });
  if (named != shards.end()) shards.front().name = named->name;
  diff::RunVerdict run = std::move(shards.front());
  run.shard = {};
  run.port_defects = std::move(port_defects);
  for (auto& [index, asset] : assets) {
    std::sort(asset.scenarios.begin(), asset.scenarios.end(),
              [](const auto& a, const auto& b) { return a.index < b.index; });
    run.assets.push_back(std::move(asset));
  }
  return run;
}

}  // namespace rigproof::run
