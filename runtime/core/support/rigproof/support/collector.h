#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <concepts>
#include <cstdint>
#include <utility>

#include "rigproof/support/inspection.h"

namespace rigproof::inspect {

/// Collects what acts on something. Coverage and inspection fill it by the same code, so no feature is
/// suspected that was not counted; only an inspection pays for words.
///
/// `Id` is the format's enum of `count` features, and has a `feature_name(Id)` in its namespace.
template <class Id, std::size_t count>
class Collector {
 public:
  struct Options {
    bool in_words = false;
    bool once_per_feature = false;
    std::size_t most_facts = SIZE_MAX;
  };

  explicit Collector(Options options = {}) : options_(options) {}

  [[nodiscard]] bool in_words() const { return options_.in_words; }

  /// `words()` says which instance of the feature it is.
  template <std::invocable Words>
  void add(Id feature, const Words& words) {
    const auto bit = static_cast<std::size_t>(feature);
    if (in_words() && !(options_.once_per_feature && features[bit]))
      influences.emplace_back(feature, words());
    features.set(bit);
  }
  template <class... Args>
  void add(Id feature, std::string_view format, const Args&... args) {
    add(feature, [&] { return fmt::vformat(format, fmt::make_format_args(args...)); });
  }

  // These two leave out what they have been told before.
  void add_fact(std::string label, std::string value) {
    if (facts.size() < options_.most_facts) add_once(facts, Fact{std::move(label), std::move(value)});
  }
  void add_input(std::string bone) { add_once(inputs, std::move(bone)); }

  void add_to(Coverage& coverage) const {
    for (std::size_t i = 0; i < count; ++i) {
      if (features[i]) coverage.features.insert(feature_name(static_cast<Id>(i)));
    }
  }

  [[nodiscard]] Inspection take() {
    Inspection inspection{.inputs = std::move(inputs), .facts = std::move(facts)};
    for (auto& [feature, detail] : influences)
      inspection.influences.push_back({std::string(feature_name(feature)), std::move(detail)});
    return inspection;
  }

  std::bitset<count> features;
  std::vector<std::string> inputs;
  std::vector<std::pair<Id, std::string>> influences;
  std::vector<Fact> facts;

 private:
  template <class Item>
  static void add_once(std::vector<Item>& items, Item item) {
    if (std::find(items.begin(), items.end(), item) == items.end()) items.push_back(std::move(item));
  }

  Options options_;
};

}  // namespace rigproof::inspect
