#include "diagnose/origins.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "diagnose/inspection_budget.h"

namespace rigproof::diff {
namespace {

bool is_presence(const Difference& difference) {
  return trace::holder_of(difference.group) != "events" &&
         (difference.subject.part == "missing" || difference.subject.part == "extra");
}

bool is_bone(const Difference& difference) {
  return difference.group == "bones" || difference.group == "nested_bones";
}

bool has_feature(const Inspection& inspection, const std::string& feature) {
  return std::any_of(inspection.influences.begin(), inspection.influences.end(),
                     [&](const Influence& influence) { return influence.feature == feature; });
}

/// How many things a feature acts on in a frame, and how many of them are wrong.
struct Showing {
  double acted_on = 0;
  double wrong = 0;
};

/// The other things in the frame by which the origin's suspects can be tested, as if they were wrong too.
std::vector<Difference> peers_of(const Difference& origin, const trace::Frame& frame) {
  constexpr std::size_t max_of_a_kind = 128;
  std::vector<Difference> peers;
  const auto add = [&](const auto& things, const std::string& group, Subject subject) {
    for (std::size_t i = 0; i < std::min(things.size(), max_of_a_kind); ++i) {
      subject.name = things[i].name;
      if (group != origin.group || subject.name != origin.subject.name)
        peers.push_back({.group = group, .subject = subject});
    }
  };
  if (is_bone(origin)) {
    add(origin.group == "bones" ? frame.bones : frame.nested_bones, origin.group, origin.subject);
  } else if (trace::holder_of(origin.group) == "slots" && origin.subject.kind != "order") {
    add(frame.slots, origin.group, origin.subject);
  }
  // Colours share their tweens and clocks with bones, so right bones speak for those.
  if (origin.subject.part == "color" || origin.subject.part == "color_offset") {
    for (const char* part : {"linear", "position"}) {
      add(frame.bones, "bones", {"bone", {}, part});
      add(frame.nested_bones, "nested_bones", {"nested_bones", {}, part});
    }
  }
  return peers;
}

// What begins to act in the very frame in which a thing goes wrong is likelier than what acted all along.
void weigh_against_past(const Witness& witness, const Difference& origin, std::vector<Suspect>& suspects) {
  if (origin.frame == 0 || suspects.size() < 2 || trace::holder_of(origin.group) == "events") return;
  const auto earlier = witness.replay(origin.frame - 1, {});
  if (!earlier) return;
  const Inspection before = earlier->inspect(origin.subject);
  for (Suspect& suspect : suspects) suspect.acted_before = has_feature(before, suspect.feature);
}

}  // namespace

std::string channel_of(const Difference& difference) {
  const std::string group = is_bone(difference) ? "bones" : difference.group;
  if (is_presence(difference)) return group + "/presence";
  return group == "slots" ? group + "/" + difference.subject.part : group;
}

void add_suspects(const std::vector<Influence>& influences, std::vector<Suspect>& suspects) {
  for (const Influence& influence : influences) {
    const auto same = [&](const Suspect& suspect) { return suspect.feature == influence.feature; };
    if (std::none_of(suspects.begin(), suspects.end(), same))
      suspects.push_back({influence.feature, influence.detail});
  }
}

Origins::Origins(const FrameResult& result, const trace::Frame& expected, const Witness* witness,
                 bool bones_went_wrong, KnownInputs& known_inputs)
    : result_(result),
      expected_(expected),
      witness_(witness),
      bones_went_wrong_(bones_went_wrong),
      known_inputs_(known_inputs) {
  for (const Difference& difference : result.differences) {
    if (!is_bone(difference)) first_by_name_.try_emplace(difference.subject.name, &difference);
  }
}

Inspection Origins::inspect(const Subject& subject) const {
  if (witness_ == nullptr) return {};
  return witness_->inspect(subject.kind == "event_details" ? Subject{"event", subject.name, subject.part}
                                                           : subject);
}

double Origins::worst_input(const Subject& subject, const std::vector<std::string>& inputs) const {
  const bool may_be_own_input = subject.kind == "bone" || subject.kind == "nested_bones";
  double worst = 0;
  for (const std::string& input : inputs) {
    const auto strained = result_.strained_bones.find(input);
    if (strained == result_.strained_bones.end() || (may_be_own_input && input == subject.name)) continue;
    worst = std::max(worst, strained->second);
  }
  return worst;
}

// Every slot on a wrong bone is wrong in every frame, and inspecting them all each time would take long.
bool Origins::follows_bones(const Subject& slot) const {
  const double limit = bones_went_wrong_ ? 0 : 1;
  if (bones_went_wrong_ && known_inputs_.size() >= max_inspected_things && !known_inputs_.contains(slot.name))
    return !result_.strained_bones.empty();
  std::vector<std::string>& inputs = known_inputs_[slot.name];
  if (worst_input(slot, inputs) > limit) return true;
  inputs = inspect(slot).inputs;
  return worst_input(slot, inputs) > limit;
}

bool Origins::is_origin(const Difference& difference) const {
  const Difference& earliest = result_.differences.front();
  const std::string channel = channel_of(difference);
  if (channel == "bones") return worst_input(difference.subject, inspect(difference.subject).inputs) <= 1;
  if (channel == "slots/vertices") {
    const Subject& slot = difference.subject;
    return witness_ != nullptr && witness_->knows_inputs(slot.kind, slot.name) ? !follows_bones(slot)
                                                                               : !is_bone(earliest);
  }
  if (is_bone(difference) || difference.group == "slots" || trace::holder_of(difference.group) == "events")
    return true;
  // A slot that shows the wrong image has wrong uvs too, and further groups are made of all that precedes
  // them.
  const bool within_slot = trace::holder_of(difference.group) == "slots";
  return &difference == (within_slot ? first_by_name_.at(difference.subject.name) : &earliest);
}

Subject Origins::bone_named(const std::string& name) const {
  const bool nested = std::none_of(expected_.bones.begin(), expected_.bones.end(),
                                   [&](const trace::Bone& bone) { return bone.name == name; });
  return {nested ? "nested_bones" : "bone", name, "linear"};
}

// A small error in a bone grows along its chain, and may first cross the limit further down.
void Origins::add_strained_inputs(const Inspection& inspection, std::vector<Suspect>& suspects,
                                  int depth) const {
  const auto usage_of = [&](const std::string& name) {
    const auto strained = result_.strained_bones.find(name);
    return strained != result_.strained_bones.end() ? strained->second : 0;
  };
  const auto worst =
      std::max_element(inspection.inputs.begin(), inspection.inputs.end(),
                       [&](const auto& one, const auto& other) { return usage_of(one) < usage_of(other); });
  if (depth == 0 || worst == inspection.inputs.end() || usage_of(*worst) == 0) return;
  Inspection input = inspect(bone_named(*worst));
  for (Influence& influence : input.influences) {
    influence.detail +=
        fmt::format(", on its input \"{}\" at {:.0f}% of the tolerance", *worst, 100 * usage_of(*worst));
  }
  add_suspects(input.influences, suspects);
  add_strained_inputs(input, suspects, depth - 1);
}

bool Origins::is_wrong(const Difference& peer) const {
  const std::string channel = channel_of(peer);
  return std::ranges::any_of(result_.differences, [&](const Difference& other) {
    const bool is_absent = other.group == "slots" && other.subject.part == "missing" && !is_bone(peer);
    return other.subject.name == peer.subject.name && (is_absent || channel_of(other) == channel);
  });
}

std::vector<Difference> Origins::right_peers(const Difference& origin) const {
  std::vector<Difference> peers = peers_of(origin, expected_);
  std::erase_if(peers, [&](const Difference& peer) { return peer.group != origin.group || is_wrong(peer); });
  return peers;
}

void Origins::weigh_against_peers(const Difference& origin, std::vector<Suspect>& suspects) const {
  std::map<std::string, Showing> on_like;
  std::map<std::string, Showing> on_others;
  for (const Difference& peer : peers_of(origin, expected_)) {
    const Inspection inspection = inspect(peer.subject);
    if (worst_input(peer.subject, inspection.inputs) > 1) continue;
    const bool wrong = is_wrong(peer);
    for (const Suspect& suspect : suspects) {
      if (!has_feature(inspection, suspect.feature)) continue;
      Showing& showing = (peer.group == origin.group ? on_like : on_others)[suspect.feature];
      showing.acted_on += 1;
      showing.wrong += wrong ? 1 : 0;
    }
  }
  for (Suspect& suspect : suspects) {
    const Showing& showing = on_like[suspect.feature];
    suspect.share_wrong = (showing.wrong + 1) / (showing.acted_on + 1);
  }
  // What leaves things of another kind right is cleared, if something more particular acts on this kind
  // alone.
  const auto own = std::find_if(suspects.begin(), suspects.end(),
                                [&](const Suspect& suspect) { return !on_others.contains(suspect.feature); });
  const auto is_cleared = [&](const Suspect& suspect) {
    const auto showing = on_others.find(suspect.feature);
    return showing != on_others.end() && showing->second.wrong == 0;
  };
  suspects.erase(std::remove_if(own, suspects.end(), is_cleared), suspects.end());
}

Finding Origins::describe(const Difference& origin) const {
  // Beyond this the inputs, which are within their tolerance, cannot account for the error.
  constexpr double max_inherited_usage = 30;
  constexpr int max_depth = 8;
  Inspection inspection = inspect(origin.subject);
  Finding finding{.origin = origin};
  add_suspects(inspection.influences, finding.suspects);
  // An error that has only crept over the limit did not begin in this frame.
  if (witness_ != nullptr && !(origin.usage > 0 && origin.usage < 2))
    weigh_against_past(*witness_, origin, finding.suspects);
  if (origin.usage > 0 && origin.usage < max_inherited_usage)
    add_strained_inputs(inspection, finding.suspects, max_depth);
  if (!finding.suspects.empty()) weigh_against_peers(origin, finding.suspects);
  finding.facts = std::move(inspection.facts);
  return finding;
}

}  // namespace rigproof::diff
