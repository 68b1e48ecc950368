#include "board/agreements.h"

#include <algorithm>
#include <cmath>

namespace rigproof::reports {
namespace {

struct PortAnswer {
  std::size_t port;
  const diff::AssetVerdict* asset;
  const diff::ScenarioVerdict* scenario;
};

/// Two numbers count as one if they are far nearer to each other than to the reference's.
bool is_same_mistake(const diff::Difference& one, const diff::Difference& other) {
  const auto place = [](const diff::Difference& d) {
    return std::tie(d.frame, d.group, d.subject.kind, d.subject.name, d.component, d.expected);
  };
  if (place(one) != place(other)) return false;
  const bool are_numbers = one.expected.is_number() && one.actual.is_number() && other.actual.is_number();
  if (!are_numbers) return json::same(one.actual, other.actual);
  constexpr double nearness = 1e-3;
  return std::abs(one.actual.get<double>() - other.actual.get<double>()) <=
         nearness * std::abs(one.actual.get<double>() - one.expected.get<double>());
}

Agreement poll(const PortAnswer& first, const diff::Finding& finding, std::span<const PortAnswer> answers) {
  Agreement agreement{first.asset, first.scenario, &finding, {}, {}};
  for (const PortAnswer& answer : answers) {
    const diff::ScenarioVerdict& scenario = *answer.scenario;
    if (!may_be_equal(*answer.asset, *first.asset) || reference_of(scenario) != reference_of(*first.scenario))
      continue;
    const auto is_same = [&](const diff::Finding& own) {
      return is_same_mistake(finding.origin, own.origin);
    };
    if (std::ranges::any_of(scenario.findings, is_same)) {
      agreement.agreeing.push_back(answer.port);
    } else if (trace::contains(scenario.compared, finding.origin.group) &&
               (scenario.passed() || scenario.frames > finding.origin.frame)) {
      agreement.dissenting.push_back(answer.port);
    }
  }
  return agreement;
}

bool is_wider(const Agreement& one, const Agreement& other) {
  return std::pair(one.agreeing.size(), other.dissenting.size()) >
         std::pair(other.agreeing.size(), one.dissenting.size());
}

}  // namespace

std::vector<Agreement> agreements_of(std::span<const Port> ports, const AssetNumbers& numbers) {
  std::map<ScenarioKey, std::vector<PortAnswer>> by_scenario;
  for (std::size_t port = 0; port < ports.size(); ++port) {
    for (const diff::AssetVerdict& asset : ports[port].latest().assets) {
      for (const diff::ScenarioVerdict& scenario : asset.scenarios) {
        std::vector<PortAnswer>& answers = by_scenario[{numbers.of(asset), scenario.name}];
        if (answers.empty() || answers.back().port != port) answers.push_back({port, &asset, &scenario});
      }
    }
  }
  std::vector<Agreement> agreements;
  for (const auto& [key, answers] : by_scenario) {
    Agreement widest;
    for (const PortAnswer& answer : answers) {
      for (const diff::Finding& finding : answer.scenario->findings)
        widest = std::min(widest, poll(answer, finding, answers), is_wider);
    }
    if (widest.agreeing.size() >= 2) agreements.push_back(std::move(widest));
  }
  std::ranges::stable_sort(agreements, is_wider);
  return agreements;
}

}  // namespace rigproof::reports
