#include "outside/open_steps.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigproof::run {
namespace {

std::string_view verb_of(json::View step) {
  for (const std::string_view shared : {"play", "fade"}) {
    if (const auto name = step.find(shared); name && name->is(json::Type::string)) return shared;
  }
  return (*step.members().begin()).key;
}

}  // namespace

std::vector<scenarios::StepRule> shared_step_rules() {
  using enum scenarios::FieldType;
  return {{{"play", animation}, {{"times", integer}}},
          {{"fade", animation}, {{"duration", number}, {"times", integer}, {"layer", integer}}}};
}

std::vector<scenarios::StepRule> rules_that_admit(json::View steps) {
  // The reader tries each rule on each step.
  constexpr std::size_t max_words = 256;
  std::vector<scenarios::StepRule> rules = shared_step_rules();
  std::size_t words = 0;
  const auto admitted = [&](std::string_view key) {
    if (++words > max_words) steps.fail(fmt::format("more than {} kinds of steps and options", max_words));
    return scenarios::FieldRule{key, scenarios::FieldType::any};
  };
  for (const json::View step : steps.items()) {
    if (step.find("advance") || step.size() == 0) continue;
    const std::string_view verb = verb_of(step);
    auto rule = std::ranges::find(rules, verb, [](const auto& known) { return known.verb.key; });
    if (rule == rules.end()) rule = rules.insert(rule, {admitted(verb), {}});
    for (const json::ViewMember member : step.members()) {
      if (member.key != verb &&
          std::ranges::count(rule->options, member.key, &scenarios::FieldRule::key) == 0)
        rule->options.push_back(admitted(member.key));
    }
  }
  return rules;
}

}  // namespace rigproof::run
