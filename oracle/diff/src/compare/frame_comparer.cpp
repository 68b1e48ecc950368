#include "diff/frame_comparer.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "compare/event_alignment.h"
#include "compare/gauge.h"
#include "diagnose/inspection_budget.h"
#include "trace/same_text.h"

namespace rigproof::diff {
namespace {

// From this share of its tolerance, a bone may be the reason why something that hangs on it is wrong.
constexpr double strained_usage = 0.25;
// The most that a position is allowed for a cause that cannot be confirmed: a large coordinate that may not
// have gone into it, or a speed that may be a jump. It is float32's step at a million.
constexpr double max_suspected_error = 0.0625;
// A trace does not show keys, setup poses or surfaces. They are taken to be as large as the rig, up to this.
constexpr double max_unseen_magnitude = 256;
// So that a long scenario does not come to accept anything.
constexpr std::size_t max_drifting_frames = 1000;
constexpr std::size_t unpaired = ~std::size_t{0};

template <class Named>
bool same_names(const std::vector<Named>& expected, const std::vector<Named>& actual) {
  return std::equal(
      expected.begin(), expected.end(), actual.begin(), actual.end(),
      [](const Named& left, const Named& right) { return trace::same_text(left.name, right.name); });
}

/// The nth thing of a name on one side goes with the nth of that name on the other.
struct Pairing {
  template <class Named>
  Pairing(const std::vector<Named>& expected, const std::vector<Named>& actual) : taken(actual.size()) {
    std::unordered_map<std::string_view, std::vector<std::size_t>> waiting;
    for (std::size_t i = actual.size(); i-- > 0;) waiting[actual[i].name].push_back(i);
    for (const Named& thing : expected) {
      auto& candidates = waiting[thing.name];
      twin.push_back(candidates.empty() ? unpaired : candidates.back());
      if (candidates.empty()) continue;
      taken[candidates.back()] = true;
      candidates.pop_back();
    }
  }

  /// For each expected thing, its index on the actual side.
  std::vector<std::size_t> twin;
  std::vector<bool> taken;
};

std::array<double, 6> numbers_in(const Matrix& matrix) {
  return {matrix.a, matrix.b, matrix.c, matrix.d, matrix.x, matrix.y};
}

std::array<double, 4> numbers_in(const Color& color) {
  return {color.r, color.g, color.b, color.a};
}

Difference presence(bool expected) {
  return {.expected = expected ? "present" : "absent", .actual = expected ? "absent" : "present"};
}

}  // namespace

/// A group and a subject, whose strings are made only once something is wrong.
struct FrameComparer::Place {
  std::string_view group;
  std::string_view kind;
  std::string_view name;
  std::string_view part;

  [[nodiscard]] Subject subject() const { return {std::string(kind), std::string(name), std::string(part)}; }
};

FrameComparer::FrameComparer(Tolerance tolerance, const trace::Fields& compared)
    : tolerance_(std::move(tolerance)), groups_(compared), position_(tolerance_.position) {}

Gauge FrameComparer::new_gauge() {
  return {tolerance_, position_, result_.tally};
}

void FrameComparer::add(const std::string& group, const Subject& subject, Difference difference) {
  difference.frame = frame_;
  difference.group = group;
  difference.subject = subject;
  result_.differences.push_back(std::move(difference));
}

void FrameComparer::add(const Place& place, Difference difference) {
  add(std::string(place.group), place.subject(), std::move(difference));
}

void FrameComparer::add_further(Difference difference, const std::string& part) {
  const Difference& first = result_.differences.back();
  difference.frame = frame_;
  difference.group = first.group;
  difference.subject = {first.subject.kind, first.subject.name, part};
  result_.further_differences.push_back(std::move(difference));
}

const FrameResult& FrameComparer::compare(const trace::Frame& expected, const trace::Frame& actual,
                                          const Witness* witness) {
  result_.differences.clear();
  result_.further_differences.clear();
  result_.strained_bones.clear();
  result_.tally = {};
  frame_ = expected.number;
  witness_ = witness;
  if (tolerance_.position_per_extent > 0) magnitudes_.observe(expected);
  position_ = widened_on_suspicion(tolerance_.position, magnitudes_.extent());

  if (groups_.bones) compare_bones(expected.bones, actual.bones, "bones", "bone");
  if (groups_.nested_bones)
    compare_bones(expected.nested_bones, actual.nested_bones, "nested_bones", "nested_bones");
  if (groups_.slots) compare_slots(expected.slots, actual.slots);
  if (groups_.events) compare_events(expected.events, actual.events);
  for (const std::string& word : groups_.others) {
    const json::Value* expected_group = json::member(expected.groups, word);
    const json::Value* actual_group = json::member(actual.groups, word);
    if (expected_group != nullptr && actual_group != nullptr) {
      compare_tree(*expected_group, *actual_group, word, {word, {}, {}});
    } else {
      add(word, {word, word, "missing"}, presence(true));
    }
  }
  return result_;
}

Bound FrameComparer::widened(Bound bound, double magnitude) const {
  return {std::max(bound.absolute, magnitude * tolerance_.position_per_extent), bound.relative};
}

Bound FrameComparer::widened_on_suspicion(Bound bound, double magnitude) const {
  const double allowance = std::min(magnitude * tolerance_.position_per_extent, max_suspected_error);
  return {std::max(bound.absolute, allowance), bound.relative};
}

/// How far the rounding of the clock may have moved something. The frame's number stands for the time.
double FrameComparer::drift_of(const Magnitudes::Motion& motion) const {
  return motion.speed * static_cast<double>(std::min(frame_, max_drifting_frames)) * tolerance_.clock_error;
}

Bound FrameComparer::linear_bound(const Place& place) {
  if (tolerance_.position_per_extent == 0) return tolerance_.linear;
  const double drift = drift_of(magnitudes_.of(place.kind, std::string(place.name)).linear);
  return {std::max(tolerance_.linear.absolute, drift), tolerance_.linear.relative};
}

/// What all the x, y pairs of one bone or slot are allowed.
Bound FrameComparer::position_bound(const Place& place, std::span<const double> expected,
                                    std::span<const double> actual) {
  if (tolerance_.position_per_extent == 0) return tolerance_.position;
  const Magnitudes::Thing& thing = magnitudes_.of(place.kind, std::string(place.name));
  const bool knows_inputs = witness_ != nullptr && witness_->knows_inputs(place.kind, place.name);
  Bound own = knows_inputs ? widened_on_suspicion(tolerance_.position, thing.extent) : position_;
  own = widened(own, std::min(magnitudes_.extent(), max_unseen_magnitude));
  own.absolute = std::max(own.absolute, std::min(drift_of(thing.position), max_suspected_error));
  double error = 0;
  for (std::size_t i = 0; i < expected.size(); ++i)
    error = std::max(error, std::abs(expected[i] - actual[i]));
  // Asking for inputs is slow, so it is left out where the error is small anyway. Where no input could
  // account for the error, it only corrects the usage that is reported.
  const bool matters = error >= strained_usage * widened(own, thing.inherited).absolute;
  const bool may_help = error <= widened(own, magnitudes_.extent()).absolute;
  const bool is_new = thing.followed_at == 0 && magnitudes_.inspections() < max_inspected_things;
  if (knows_inputs && matters && (may_help || is_new)) magnitudes_.follow_inputs(place.subject(), *witness_);
  return widened(own, thing.inherited);
}

/// Returns the index of the worst number.
std::size_t FrameComparer::gauge_points(Gauge& gauge, std::span<const double> expected,
                                        std::span<const double> actual, Bound bound) const {
  std::size_t worst = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const double partner = expected[std::min(i ^ 1U, expected.size() - 1)];
    if (gauge.number(expected[i], actual[i], widened(bound, magnitude_of(expected[i], partner)))) worst = i;
  }
  return worst;
}

void FrameComparer::compare_bones(const std::vector<trace::Bone>& expected,
                                  const std::vector<trace::Bone>& actual, const std::string& group,
                                  const std::string& kind) {
  if (same_names(expected, actual)) {
    for (std::size_t i = 0; i < expected.size(); ++i) compare_bone(expected[i], actual[i], group, kind);
    return;
  }
  const Pairing pairing(expected, actual);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    pairing.twin[i] != unpaired ? compare_bone(expected[i], actual[pairing.twin[i]], group, kind)
                                : add(group, {kind, expected[i].name, "missing"}, presence(true));
  }
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (!pairing.taken[i]) add(group, {kind, actual[i].name, "extra"}, presence(false));
  }
}

void FrameComparer::compare_bone(const trace::Bone& expected, const trace::Bone& actual,
                                 const std::string& group, const std::string& kind) {
  const Matrix& e = expected.world;
  const Matrix& a = actual.world;
  if (count_if_identical(numbers_in(e), numbers_in(a), result_.tally)) return;
  Gauge linear = new_gauge();
  Gauge position = new_gauge();
  const Place place{group, kind, expected.name, "linear"};
  const auto worst_linear =
      linear.numbers(std::array{e.a, e.b, e.c, e.d}, std::array{a.a, a.b, a.c, a.d}, linear_bound(place));
  const std::array expected_point{e.x, e.y};
  const std::array actual_point{a.x, a.y};
  const Bound bound = position_bound(place, expected_point, actual_point);
  const std::size_t worst_position = gauge_points(position, expected_point, actual_point, bound);
  const double usage = std::max(linear.usage(), position.usage());
  if (usage >= strained_usage) result_.strained_bones[expected.name] = usage;
  if (!linear.wrong() && !position.wrong()) return;

  Difference difference = (linear.wrong() ? linear : position).difference();
  difference.component = linear.wrong() ? "abcd"[worst_linear.value_or(0)] : "xy"[worst_position];
  add(group, {kind, expected.name, linear.wrong() ? "linear" : "position"}, std::move(difference));
  if (linear.wrong() && position.wrong()) add_further(position.difference(), "position");
}

void FrameComparer::compare_slots(const std::vector<trace::Slot>& expected,
                                  const std::vector<trace::Slot>& actual) {
  agreed_layouts_.resize(expected.size());
  if (same_names(expected, actual)) {
    for (std::size_t i = 0; i < expected.size(); ++i)
      compare_slot(expected[i], actual[i], agreed_layouts_[i]);
    return;
  }
  // The lists differ, so the frame fails. Pairing by name from here on only sharpens the account of why.
  const Pairing pairing(expected, actual);
  std::size_t next_shared = 0;
  bool in_order = true;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (pairing.twin[i] == unpaired) {
      add("slots", {"slot", expected[i].name, "missing"}, presence(true));
      continue;
    }
    while (!pairing.taken[next_shared]) ++next_shared;
    if (in_order && pairing.twin[i] != next_shared) {
      in_order = false;
      add("slots", {"order", expected[i].name, "order"},
          {.component = fmt::format("position {}", i),
           .expected = expected[i].name,
           .actual = actual[next_shared].name});
    }
    ++next_shared;
  }
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (!pairing.taken[i]) add("slots", {"slot", actual[i].name, "extra"}, presence(false));
  }
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (pairing.twin[i] != unpaired) compare_slot(expected[i], actual[pairing.twin[i]], agreed_layouts_[i]);
  }
}

void FrameComparer::compare_slot(const trace::Slot& expected, const trace::Slot& actual,
                                 AgreedLayout& agreed) {
  std::optional<Bound> bound;
  for (const SlotBound& special : tolerance_.slot_bounds) {
    const json::Value* detail = json::member(expected.details, special.key);
    if (detail != nullptr && *detail == special.value) bound = special.position;
  }
  const auto place = [&](std::string_view word) { return Place{word, word, expected.name, word}; };
  if (!count_if_identical(expected.vertices, actual.vertices, result_.tally)) {
    compare_list(expected.vertices, actual.vertices, bound, {"slots", "slot", expected.name, "vertices"},
                 result_.tally);
  }
  if (!count_if_identical(numbers_in(expected.color), numbers_in(actual.color), result_.tally))
    compare_color(expected.color, actual.color, {"slots", "slot", expected.name, "color"});
  if (!agreed.covers(expected, actual)) compare_layout(expected, actual, agreed);
  if (groups_.texture && !trace::same_text(expected.texture, actual.texture))
    add(place("texture"), {.expected = expected.texture, .actual = actual.texture});
  if (groups_.blend && !trace::same_text(expected.blend, actual.blend))
    add(place("blend"), {.expected = expected.blend, .actual = actual.blend});
  if (groups_.color_offset &&
      !count_if_identical(numbers_in(expected.color_offset), numbers_in(actual.color_offset), result_.tally))
    compare_color(expected.color_offset, actual.color_offset, place("color_offset"));
  if (groups_.slot_details)
    compare_tree(expected.details, actual.details, "slot_details", place("slot_details").subject());
}

bool FrameComparer::AgreedLayout::covers(const trace::Slot& expected, const trace::Slot& actual) const {
  return name && expected.uvs.shares_storage_with(lists[0]) && actual.uvs.shares_storage_with(lists[1]) &&
         expected.indices.shares_storage_with(lists[2]) && actual.indices.shares_storage_with(lists[3]) &&
         trace::same_text(*name, expected.name);
}

void FrameComparer::compare_layout(const trace::Slot& expected, const trace::Slot& actual,
                                   AgreedLayout& agreed) {
  // Uvs and indices hold for every frame but are counted once, so that they do not swell the totals.
  Tally repeated;
  Tally& tally = slots_seen_.insert(expected.name).second ? result_.tally : repeated;
  bool is_identical = true;
  const auto compare_part = [&](trace::SharedNumbers trace::Slot::*part, Bound bound, std::string_view word) {
    if (count_if_identical((expected.*part).list(), (actual.*part).list(), tally)) return;
    is_identical = false;
    compare_list((expected.*part).list(), (actual.*part).list(), bound, {word, word, expected.name, word},
                 tally);
  };
  if (groups_.uvs) compare_part(&trace::Slot::uvs, tolerance_.uv, "uvs");
  if (groups_.indices) compare_part(&trace::Slot::indices, {}, "indices");
  result_.tally.max_error = std::max(result_.tally.max_error, repeated.max_error);
  result_.tally.max_usage = std::max(result_.tally.max_usage, repeated.max_usage);
  if (is_identical) agreed = {expected.name, {expected.uvs, actual.uvs, expected.indices, actual.indices}};
}

/// Without a bound, the numbers are positions.
void FrameComparer::compare_list(const std::vector<double>& expected, const std::vector<double>& actual,
                                 std::optional<Bound> bound, const Place& place, Tally& tally) {
  if (expected.size() != actual.size()) {
    add(place, {.component = "count of numbers", .expected = expected.size(), .actual = actual.size()});
    return;
  }
  Gauge gauge(tolerance_, position_, tally);
  const std::size_t worst =
      bound ? gauge.numbers(expected, actual, *bound).value_or(0)
            : gauge_points(gauge, expected, actual, position_bound(place, expected, actual));
  if (!gauge.wrong()) return;
  Difference difference = gauge.difference();
  difference.component =
      place.group == "indices"
          ? fmt::format("index {}", worst)
          : fmt::format("vertex {} {}", worst / 2, (place.group == "uvs" ? "uv" : "xy")[worst % 2]);
  add(place, std::move(difference));
}

void FrameComparer::compare_color(const Color& expected, const Color& actual, const Place& place) {
  Gauge gauge = new_gauge();
  const auto worst = gauge.numbers(numbers_in(expected), numbers_in(actual), tolerance_.color);
  if (!gauge.wrong()) return;
  Difference difference = gauge.difference();
  difference.component = std::array{"red", "green", "blue", "alpha"}.at(worst.value_or(0));
  add(place, std::move(difference));
}

void FrameComparer::compare_events(const std::vector<trace::Event>& expected,
                                   const std::vector<trace::Event>& actual) {
  result_.tally.events += expected.size();
  // Events that differ only in their details may be the right ones in the wrong order.
  const bool are_alike = std::ranges::equal(expected, actual, [](const auto& one, const auto& other) {
    return one.type == other.type && one.name == other.name && json::same(one.details, other.details);
  });
  const bool by_details = !are_alike && groups_.event_details && is_reordering(expected, actual);
  for (std::size_t i = 0; !are_alike && i < std::max(expected.size(), actual.size()); ++i) {
    const auto label = [&](const std::vector<trace::Event>& events) {
      return i < events.size() ? json::Value(label_of(events[i], by_details)) : json::Value();
    };
    const trace::Event& event = i < expected.size() ? expected[i] : actual[i];
    if (i >= expected.size() || i >= actual.size() || event.type != actual[i].type ||
        event.name != actual[i].name || label(expected) != label(actual)) {
      add("events", {"event", event.name, event.type},
          {.expected = label(expected), .actual = label(actual)});
      return;
    }
  }
  for (std::size_t i = 0; groups_.event_details && i < expected.size(); ++i) {
    const trace::Event& event = expected[i];
    compare_tree(event.details, actual[i].details, "event_details",
                 {"event_details", event.name, event.type});
  }
}

void FrameComparer::compare_tree(const json::Value& expected, const json::Value& actual,
                                 const std::string& group, const Subject& subject) {
  const auto is_empty = [](const json::Value& tree) { return tree.is_array() && tree.empty(); };
  if (is_empty(expected) && is_empty(actual)) return;
  Gauge gauge = new_gauge();
  gauge.value(expected, actual, group);
  if (!gauge.wrong()) return;
  Difference difference = gauge.difference();
  Subject named = subject;
  named.entry = difference.subject.entry;
  if (named.name.empty() && named.part.empty()) std::swap(named.name, difference.component);
  add(group, named, std::move(difference));
  if (result_.differences.back().error == 0 && gauge.usage() > 1)
    add_further(gauge.worst_number(), named.part);
}

}  // namespace rigproof::diff
