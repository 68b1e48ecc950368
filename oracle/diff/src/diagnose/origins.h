#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "diff/frame_comparer.h"
#include "diff/verdict.h"
#include "diff/witness.h"

namespace rigproof::diff {

/// Differences of one channel are taken for one divergence: `bones`, `slots/color`, `slots/missing`.
std::string channel_of(const Difference& difference);

/// The inputs that each slot had when it was last inspected, kept from frame to frame.
using KnownInputs = std::unordered_map<std::string, std::vector<std::string>>;

/// Tells the wrong things of a frame whose inputs were right from those that only follow.
class Origins {
 public:
  /// Without a witness no inputs are known, and the first wrong thing in the trace's order counts.
  Origins(const FrameResult& result, const trace::Frame& expected, const Witness* witness,
          bool bones_went_wrong, KnownInputs& known_inputs);

  [[nodiscard]] bool is_origin(const Difference& difference) const;
  /// With its suspects and facts, and no pattern yet.
  [[nodiscard]] Finding describe(const Difference& origin) const;
  /// Some of the things of the origin's kind in which nothing is wrong.
  [[nodiscard]] std::vector<Difference> right_peers(const Difference& origin) const;

 private:
  [[nodiscard]] bool is_wrong(const Difference& peer) const;
  [[nodiscard]] Inspection inspect(const Subject& subject) const;
  [[nodiscard]] double worst_input(const Subject& subject, const std::vector<std::string>& inputs) const;
  [[nodiscard]] bool follows_bones(const Subject& slot) const;
  [[nodiscard]] Subject bone_named(const std::string& name) const;
  void add_strained_inputs(const Inspection& inspection, std::vector<Suspect>& suspects, int depth) const;
  void weigh_against_peers(const Difference& origin, std::vector<Suspect>& suspects) const;

  const FrameResult& result_;
  const trace::Frame& expected_;
  const Witness* witness_;
  bool bones_went_wrong_;
  KnownInputs& known_inputs_;
  /// By name, the first difference of each thing that is no bone.
  std::unordered_map<std::string_view, const Difference*> first_by_name_;
};

/// Appends the influences whose features are not yet suspects.
void add_suspects(const std::vector<Influence>& influences, std::vector<Suspect>& suspects);

}  // namespace rigproof::diff
