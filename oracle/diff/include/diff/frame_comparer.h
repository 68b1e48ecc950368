#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "diff/difference.h"
#include "diff/magnitudes.h"
#include "diff/tolerance.h"
#include "trace/frame.h"
#include "trace/groups.h"

namespace rigproof::diff {

class Gauge;

/// What one pair of frames showed.
struct FrameResult {
  /// At most one for each group of each thing: bones, then slots, events and further groups.
  std::vector<Difference> differences;
  /// What else is wrong in those things, such as the position of a bone that is also turned.
  std::vector<Difference> further_differences;
  /// The usage of each bone, nested ones too, that is wrong or has used much of its tolerance.
  std::unordered_map<std::string, double> strained_bones;
  Tally tally;
};

/// Compares the frames of one scenario, in order. It alone decides whether they agree.
class FrameComparer {
 public:
  FrameComparer(Tolerance tolerance, const trace::Fields& compared);

  /// The result lasts until the next call. `witness` has just played the same frame. It tells which bones a
  /// position is computed from, and with that how much rounding to allow for.
  const FrameResult& compare(const trace::Frame& expected, const trace::Frame& actual,
                             const Witness* witness = nullptr);

 private:
  struct Place;

  /// The uvs and indices of both sides in a slot, when they were last found identical.
  struct AgreedLayout {
    std::optional<std::string> name;
    std::array<trace::SharedNumbers, 4> lists;

    /// Whether the slots still have those very lists.
    [[nodiscard]] bool covers(const trace::Slot& expected, const trace::Slot& actual) const;
  };

  [[nodiscard]] Bound widened(Bound bound, double magnitude) const;
  [[nodiscard]] Bound widened_on_suspicion(Bound bound, double magnitude) const;
  [[nodiscard]] double drift_of(const Magnitudes::Motion& motion) const;
  Bound linear_bound(const Place& place);
  Bound position_bound(const Place& place, std::span<const double> expected, std::span<const double> actual);
  std::size_t gauge_points(Gauge& gauge, std::span<const double> expected, std::span<const double> actual,
                           Bound bound) const;
  void compare_bones(const std::vector<trace::Bone>& expected, const std::vector<trace::Bone>& actual,
                     const std::string& group, const std::string& kind);
  void compare_bone(const trace::Bone& expected, const trace::Bone& actual, const std::string& group,
                    const std::string& kind);
  void compare_slots(const std::vector<trace::Slot>& expected, const std::vector<trace::Slot>& actual);
  void compare_slot(const trace::Slot& expected, const trace::Slot& actual, AgreedLayout& agreed);
  void compare_layout(const trace::Slot& expected, const trace::Slot& actual, AgreedLayout& agreed);
  void compare_list(const std::vector<double>& expected, const std::vector<double>& actual,
                    std::optional<Bound> bound, const Place& place, Tally& tally);
  void compare_color(const Color& expected, const Color& actual, const Place& place);
  void compare_events(const std::vector<trace::Event>& expected, const std::vector<trace::Event>& actual);
  void compare_tree(const json::Value& expected, const json::Value& actual, const std::string& group,
                    const Subject& subject);

  Gauge new_gauge();
  void add(const std::string& group, const Subject& subject, Difference difference);
  void add(const Place& place, Difference difference);
  /// For the thing that was added last.
  void add_further(Difference difference, const std::string& part);

  Tolerance tolerance_;
  trace::Groups groups_;
  Magnitudes magnitudes_;
  const Witness* witness_ = nullptr;
  /// For positions whose inputs are not known.
  Bound position_;
  std::unordered_set<std::string> slots_seen_;
  /// By place among the expected slots.
  std::vector<AgreedLayout> agreed_layouts_;
  std::size_t frame_ = 0;
  FrameResult result_;
};

}  // namespace rigproof::diff
