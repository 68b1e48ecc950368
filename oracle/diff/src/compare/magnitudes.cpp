#include "diff/magnitudes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

namespace rigproof::diff {

double magnitude_of(double x, double y) {
  return std::max(std::isfinite(x) ? std::abs(x) : 0, std::isfinite(y) ? std::abs(y) : 0);
}

Magnitudes::Thing& Magnitudes::entry(std::string_view kind, const std::string& name) {
  return (kind == "bone" ? bones_ : kind == "nested_bones" ? nested_bones_ : slots_)[name];
}

void Magnitudes::Motion::move_to(std::span<const double> numbers, double frames) {
  speed = 0;
  for (std::size_t i = 0; latest.size() == numbers.size() && i < numbers.size(); ++i)
    speed = std::max(speed, magnitude_of(numbers[i] - latest[i], 0) / frames);
  latest.assign(numbers.begin(), numbers.end());
}

void Magnitudes::observe(const trace::Frame& expected) {
  ++frames_;
  // A sparse trace leaves frames out.
  const auto frames = static_cast<double>(std::max(expected.number, latest_number_ + 1) - latest_number_);
  latest_number_ = expected.number;
  const auto observe_bones = [&](const std::vector<trace::Bone>& bones, Things& things) {
    for (const auto& [name, world] : bones) {
      Thing& bone = things[name];
      bone.inherited = std::max(bone.inherited, magnitude_of(world.x, world.y));
      bone.position.move_to(std::array{world.x, world.y}, frames);
      bone.linear.move_to(std::array{world.a, world.b, world.c, world.d}, frames);
      extent_ = std::max(extent_, bone.inherited);
    }
  };
  observe_bones(expected.bones, bones_);
  observe_bones(expected.nested_bones, nested_bones_);
  for (const trace::Slot& shown : expected.slots) {
    Thing& slot = slots_[shown.name];
    for (const double coordinate : shown.vertices)
      slot.extent = std::max(slot.extent, magnitude_of(coordinate, 0));
    slot.position.move_to(shown.vertices, frames);
    extent_ = std::max(extent_, slot.extent);
  }
}

// Depth first, without recursion, since a chain may have thousands of bones. Each thing is asked about once
// in a frame, which also ends cycles, as where a bone aims at its own child.
void Magnitudes::follow_inputs(const Subject& subject, const Witness& witness) {
  struct Visit {
    Thing* thing;
    std::vector<std::string> inputs;
  };
  std::vector<Visit> path;
  const auto enter = [&](const Subject& entered) {
    Thing& thing = entry(entered.kind, entered.name);
    const bool is_due = std::exchange(thing.followed_at, frames_) != frames_;
    inspections_ += is_due ? 1 : 0;
    path.push_back({&thing, is_due ? witness.inspect(entered).inputs : std::vector<std::string>()});
  };
  enter(subject);
  while (!path.empty()) {
    if (std::vector<std::string>& inputs = path.back().inputs; !inputs.empty()) {
      std::string name = std::move(inputs.back());
      inputs.pop_back();
      // The linear part has all of a bone's inputs: what turns a bone moves its children.
      enter({bones_.contains(name) ? "bone" : "nested_bones", std::move(name), "linear"});
      continue;
    }
    const double inherited = path.back().thing->inherited;
    path.pop_back();
    if (!path.empty()) path.back().thing->inherited = std::max(path.back().thing->inherited, inherited);
  }
}

}  // namespace rigproof::diff
