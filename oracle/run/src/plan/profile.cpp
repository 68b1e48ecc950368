#include "run/profile.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "rigproof/error.h"
#include "rigproof/support/wording.h"
#include "run/format.h"
#include "scenarios/donor.h"

namespace rigproof::run {
namespace {

bool is_required_option(const std::string& verb, std::string_view key, const Format& format) {
  for (const scenarios::StepRule& rule : format.info().steps) {
    for (const scenarios::FieldRule& option : rule.options) {
      if (rule.verb.key == verb && option.key == key) return option.required;
    }
  }
  return false;
}

std::vector<std::string> words_for_without(Formats formats, bool of_options) {
  std::set<std::string> words;
  for (const Format* format : formats) {
    for (const diff::Feature& feature : format->info().features) words.emplace(feature.name);
    for (const scenarios::StepRule& rule : format->info().steps) {
      words.emplace(rule.verb.key);
      for (const scenarios::FieldRule& option : rule.options) {
        words.insert({fmt::format("{}:{}", rule.verb.key, option.key), fmt::format("{}:*", rule.verb.key),
                      fmt::format("*:{}", option.key), "*:*"});
      }
    }
  }
  std::erase_if(words, [&](const std::string& word) { return (word.find(':') != word.npos) != of_options; });
  return {words.begin(), words.end()};
}

}  // namespace

Profile::Profile(std::vector<std::string> without, Formats formats) : without_(std::move(without)) {
  if (std::ranges::any_of(formats, [](const Format* format) { return format->info().is_outside; })) return;
  for (const std::string& word : without_) {
    const bool is_option = word.find(':') != word.npos;
    const std::vector<std::string> known = words_for_without(formats, is_option);
    if (trace::contains(known, word)) continue;
    throw Error("--without: " +
                unknown_name(is_option ? "option of a step" : "feature or step", word, known));
  }
}

bool Profile::lacks(std::string_view feature_or_step) const {
  return trace::contains(without_, feature_or_step);
}

bool Profile::lacks_a_feature_of(const Format& format) const {
  const auto& features = format.info().features;
  return std::any_of(features.begin(), features.end(),
                     [&](const auto& feature) { return lacks(feature.name); });
}

bool Profile::lacks_option(const scenarios::Step& step, const std::string& key, const Format& format) const {
  if (key == step.verb || step.verb == "advance") return false;
  if (lacks(step.verb + ":" + key) || lacks("*:" + key)) return true;
  const bool is_basic =
      key == "times" || key == "duration" || key == "layer" || is_required_option(step.verb, key, format);
  return !is_basic && (lacks(step.verb + ":*") || lacks("*:*"));
}

std::vector<std::string> Profile::lacking_in(std::span<const scenarios::Step> steps,
                                             const Format& format) const {
  if (without_.empty()) return {};
  std::set<std::string> words;
  for (const scenarios::Step& step : steps) {
    if (lacks(step.verb)) {
      words.insert(step.verb);
      continue;
    }
    for (const json::Member& member : json::members_of(step.fields)) {
      if (lacks_option(step, member.first, format)) words.insert(step.verb + ":" + member.first);
    }
  }
  return {words.begin(), words.end()};
}

void Profile::strip(std::vector<scenarios::Step>& steps, const Format& format) const {
  for (scenarios::Step& step : steps) {
    json::erase_members(step.fields, [&](const json::Member& member) {
      // Without its donor, a step would name what the rig lacks.
      return lacks_option(step, member.first, format) &&
             !is_required_option(step.verb, member.first, format) && !scenarios::is_donor(member.second);
    });
  }
  std::erase_if(steps, [&](const scenarios::Step& step) { return !lacking_in({&step, 1}, format).empty(); });
}

}  // namespace rigproof::run
