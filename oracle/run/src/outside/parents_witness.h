#pragma once

#include <set>

#include "diff/witness.h"
#include "scenarios/catalog.h"

namespace rigproof::run {

/// Stands in where our runtime cannot play. All that it knows is each bone's parent.
class ParentsWitness final : public diff::Witness {
 public:
  /// `parents` outlives it.
  explicit ParentsWitness(const scenarios::Parents& parents) : parents_(parents) {
    for (const auto& [bone, parent] : parents) {
      bones_.insert(bone);
      bones_.insert(parent);
    }
  }

  [[nodiscard]] bool knows_inputs(std::string_view kind, std::string_view name) const override {
    return (kind == "bone" || kind == "nested_bones") && bones_.contains(name);
  }
  [[nodiscard]] diff::Inspection inspect(const diff::Subject& subject) const override {
    const auto link = parents_.find(subject.name);
    if (link == parents_.end() || !knows_inputs(subject.kind, subject.name)) return {};
    return {.inputs = {link->second}, .facts = {{"parent", link->second}}};
  }
  [[nodiscard]] const trace::Frame& frame() const override { return no_frame_; }
  [[nodiscard]] std::vector<diff::SwitchMet> switches_met() const override { return {}; }
  [[nodiscard]] std::unique_ptr<diff::Witness> replay(std::size_t /*frame*/,
                                                      const diff::Variation& /*variation*/) const override {
    return nullptr;
  }

 private:
  const scenarios::Parents& parents_;
  std::set<std::string_view> bones_;
  trace::Frame no_frame_;
};

}  // namespace rigproof::run
