#include <cmath>
#include <functional>

#include "../../trace/tests/random_trace.h"
#include "diff/frame_comparer.h"
#include "testing.h"
#include "trace/same_text.h"

using namespace rigproof;

namespace {

constexpr std::array all_tolerances{"exact", "double", "float32", "0.001"};
/// With numbers up to this, 0.01 is beyond each of those tolerances.
constexpr double largest_number = 200;

/// Visits every place of a frame, and makes one change there. It undoes each before the next.
class Spoiler {
 public:
  using Check = std::function<void(const std::string& group)>;

  Spoiler(trace::Frame& frame, Check check) : check_(std::move(check)) {
    spoil_bones(frame.bones, "bones");
    spoil_bones(frame.nested_bones, "nested_bones");
    spoil_slots(frame.slots);
    spoil_length(frame.events, "events");
    for (trace::Event& event : frame.events) {
      spoil(event.type, "events");
      spoil(event.name, "events");
      spoil_tree(event.details,
                 [&](json::Value tree) { attempt(event.details, std::move(tree), "event_details"); });
    }
    const json::Value groups = frame.groups;
    for (const json::Member& group : json::members_of(groups)) {
      spoil_tree(group.second, [&](json::Value tree) {
        json::Value changed = groups;
        changed[group.first] = std::move(tree);
        attempt(frame.groups, std::move(changed), group.first);
      });
    }
  }

 private:
  static std::array<double, 2> other_numbers(double number) {
    if (std::isfinite(number)) return {number + 0.01, std::nan("")};
    return {0, std::isnan(number) ? HUGE_VAL : -number};
  }

  template <class Value>
  void attempt(Value& place, Value changed, const std::string& group) {
    std::swap(place, changed);
    check_(group);
    std::swap(place, changed);
  }

  void spoil(double& number, const std::string& group) {
    for (const double other : other_numbers(number)) attempt(number, other, group);
  }

  void spoil(std::string& text, const std::string& group) { attempt(text, text + "'", group); }

  void spoil(Color& color, const std::string& group) {
    for (double* part : {&color.r, &color.g, &color.b, &color.a}) spoil(*part, group);
  }

  void spoil(std::vector<double>& numbers, const std::string& group) {
    spoil_length(numbers, group);
    // The ends of a long list stand for its middle.
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      if (i < 4 || i + 4 >= numbers.size()) spoil(numbers[i], group);
    }
  }

  void spoil(trace::SharedNumbers& numbers, const std::string& group) {
    const trace::SharedNumbers original = numbers;
    std::vector<double> list = original.list();
    const Check check = std::exchange(check_, {});
    check_ = [&](const std::string& spoiled) {
      numbers = list;
      check(spoiled);
    };
    spoil(list, group);
    check_ = check;
    numbers = original;
  }

  template <class Item>
  void spoil_length(std::vector<Item>& items, const std::string& group) {
    std::vector<Item> longer = items;
    longer.emplace_back();
    attempt(items, std::move(longer), group);
    if (!items.empty()) attempt(items, std::vector<Item>(items.begin() + 1, items.end()), group);
  }

  void spoil_bones(std::vector<trace::Bone>& bones, const std::string& group) {
    spoil_length(bones, group);
    for (trace::Bone& bone : bones) {
      spoil(bone.name, group);
      Matrix& m = bone.world;
      for (double* part : {&m.a, &m.b, &m.c, &m.d, &m.x, &m.y}) spoil(*part, group);
    }
  }

  void spoil_slots(std::vector<trace::Slot>& slots) {
    spoil_length(slots, "slots");
    if (slots.size() > 1 && slots.front().name != slots.back().name)
      attempt(slots, {slots.rbegin(), slots.rend()}, "slots");
    for (trace::Slot& slot : slots) {
      spoil(slot.name, "slots");
      spoil(slot.color, "slots");
      spoil(slot.vertices, "slots");
      spoil(slot.texture, "texture");
      spoil(slot.uvs, "uvs");
      spoil(slot.indices, "indices");
      spoil(slot.blend, "blend");
      spoil(slot.color_offset, "color_offset");
      spoil_tree(slot.details,
                 [&](json::Value tree) { attempt(slot.details, std::move(tree), "slot_details"); });
    }
  }

  static void spoil_tree(json::Value tree, const std::function<void(json::Value)>& use) {
    use(tree.is_boolean() ? json::Value(!tree.get<bool>()) : json::Value("something else"));
    if (tree.is_number()) {
      for (const double other : other_numbers(tree.get<double>())) use(other);
    } else if (tree.is_array()) {
      for (std::size_t i = 0; i < json::items_of(tree).size(); ++i) {
        json::Array items = json::items_of(tree);
        spoil_tree(items[i], [&](json::Value item) {
          items[i] = std::move(item);
          use(items);
        });
      }
      tree.push_back(nullptr);
      use(tree);
    } else if (tree.is_object()) {
      for (const json::Member& member : json::members_of(tree)) {
        spoil_tree(member.second, [&](json::Value value) {
          json::Value changed = tree;
          changed[member.first] = std::move(value);
          use(changed);
        });
      }
      tree["one more"] = nullptr;
      use(tree);
    }
  }

  Check check_;
};

}  // namespace

TEST_CASE("a random trace equals itself, whichever way each side was encoded") {
  const auto frames = testing::RandomFrames(11).make(60);
  const testing::ScratchFolder folder;
  const auto lines = folder.write("lines", testing::encoded(frames, trace::Encoding::json_lines));
  const auto binary = folder.write("binary", testing::encoded(frames, trace::Encoding::binary));
  for (const char* tolerance : all_tolerances) {
    diff::FrameComparer comparer(diff::Tolerance::parse(tolerance), testing::every_group);
    const auto from_lines = trace::open_trace_file(lines);
    const auto from_binary = trace::open_trace_file(binary);
    diff::Tally tally;
    std::array<trace::Frame, 3> sides;
    for (const trace::Frame& frame : frames) {
      sides[0] = frame;
      REQUIRE((from_lines->next(sides[1]) && from_binary->next(sides[2])));
      for (std::size_t i = 0; i < sides.size(); ++i) {
        const diff::FrameResult& result = comparer.compare(sides.at(i), sides.at((i + 1) % sides.size()));
        REQUIRE(result.differences.empty());
        tally += result.tally;
      }
    }
    CHECK((tally.values > 1000 && tally.identical == tally.values && tally.non_finite > 0 &&
           tally.max_error == 0));
  }
}

TEST_CASE("any one change beyond the tolerance is caught, in its own group") {
  const char* tolerance = GENERATE(from_range(all_tolerances));
  diff::FrameComparer comparer(diff::Tolerance::parse(tolerance), testing::every_group);
  trace::Fields spoiled;
  for (const trace::Frame& expected : testing::RandomFrames(12, largest_number).make(12)) {
    trace::Frame actual = expected;
    const Spoiler spoiler(actual, [&](const std::string& group) {
      CAPTURE(tolerance, expected.number, group);
      const auto& differences = comparer.compare(expected, actual).differences;
      REQUIRE(std::any_of(differences.begin(), differences.end(),
                          [&](const diff::Difference& found) { return found.group == group; }));
      if (!trace::contains(spoiled, group)) spoiled.push_back(group);
    });
    REQUIRE(comparer.compare(expected, actual).differences.empty());
  }
  CHECK(spoiled.size() == testing::every_group.size());
}

TEST_CASE("identical runs are counted as other numbers are") {
  trace::Frame frame{.bones = {{"bone", {}}}, .slots = {{.name = "slot", .vertices = {1, 2}, .uvs = {0, 1}}}};
  diff::FrameComparer comparer(diff::Tolerance::parse("exact"), {"bones", "slots", "uvs"});
  CHECK(comparer.compare(frame, frame).tally.identical == 6 + 4 + 2 + 2);
  frame.slots[0].vertices[1] = HUGE_VAL;
  const diff::Tally tally = comparer.compare(frame, frame).tally;
  CHECK((tally.values == 6 + 4 + 2 && tally.identical == tally.values && tally.non_finite == 1));
}

TEST_CASE("uvs that frames share are compared again when either side's change, or while they differ") {
  const trace::Frame frame{.slots = {{.name = "slot", .uvs = {0, 1}, .indices = {0, 1, 2}}}};
  diff::FrameComparer comparer(diff::Tolerance::parse("exact"), {"slots", "uvs", "indices"});
  for (const auto member : {&trace::Slot::uvs, &trace::Slot::indices}) {
    trace::Frame other = frame;
    other.slots[0].*member = {0, 2};
    for (const bool is_expected : {false, true}) {
      CHECK(comparer.compare(frame, frame).differences.empty());
      for (int again = 0; again < 2; ++again)
        CHECK(comparer.compare(is_expected ? other : frame, is_expected ? frame : other).differences.size() ==
              1);
    }
  }
}

TEST_CASE("names of any length are told apart by any of their letters") {
  for (std::size_t size = 0; size < 40; ++size) {
    const std::string name(size, 'a');
    CHECK((trace::same_text(name, std::string(size, 'a')) && !trace::same_text(name, name + 'a')));
    for (std::size_t at = 0; at < size; ++at)
      CHECK(!trace::same_text(name, std::string(name).replace(at, 1, "b")));
  }
}
