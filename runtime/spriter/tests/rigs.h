#pragma once

// Expected values in these tests are worked out from the fixtures' numbers by the rules of the format, and
// come from no runtime. Y points down, so a file's y and angles change sign.
#include <string>
#include <vector>

#include "rigproof/spriter/instance.h"
#include "testing.h"

namespace rigproof::spriter::rigs {

inline Asset asset(const std::string& feature) {
  return Asset::load(testing::fixture("spriter/" + feature + "/" + feature + ".scml"));
}

/// The fixture's first entity, after one step of an animation (the first, if none is named).
inline Instance at(const std::string& feature, double milliseconds, const std::string& animation = {},
                   const Defects& defects = {}) {
  Instance instance(asset(feature), {.defects = defects});
  if (!animation.empty()) instance.play(animation);
  instance.advance(milliseconds / 1000);
  return instance;
}

/// Equal to numbers within 1e-9.
struct Numbers {
  std::vector<double> values;

  Numbers(std::initializer_list<double> list) : values(list) {}
  Numbers(std::span<const double> list) : values(list.begin(), list.end()) {}
  Numbers(const Matrix& m) : values{m.a, m.b, m.c, m.d, m.x, m.y} {}
  Numbers(Point point) : values{point.x, point.y} {}

  bool operator==(const Numbers& other) const {
    const auto close = [](double a, double b) { return std::abs(a - b) < 1e-9; };
    return std::equal(values.begin(), values.end(), other.values.begin(), other.values.end(), close);
  }
  friend std::ostream& operator<<(std::ostream& stream, const Numbers& numbers) {
    for (const double value : numbers.values) stream << value << ' ';
    return stream;
  }
};

template <class Item>
const Item& named(std::span<const Item> items, std::string_view name) {
  for (const Item& item : items) {
    if (item.name == name) return item;
  }
  throw Error("nothing is named " + std::string(name));
}

inline Matrix bone(const Instance& instance, std::string_view name) {
  return named(instance.bones(), name).world;
}

inline Numbers quad(const Instance& instance, std::string_view name) {
  return named(instance.draw_list(), name).vertices;
}

inline Numbers top_left(const Instance& instance, std::string_view name) {
  return named(instance.draw_list(), name).vertices.first(2);
}

/// "a b c".
inline std::string order(const Instance& instance) {
  std::string names;
  for (const DrawItem& item : instance.draw_list())
    names += (names.empty() ? "" : " ") + std::string(item.name);
  return names;
}

/// The events of `steps` steps: "loop event:step".
inline std::string heard(Instance& instance, double milliseconds, int steps = 1) {
  std::string all;
  for (int step = 0; step < steps; ++step) {
    instance.advance(milliseconds / 1000);
    for (const Event& event : instance.events()) {
      all += (all.empty() ? "" : " ") + std::string(name_of(event.type));
      if (!event.name.empty()) all += ":" + std::string(event.name);
      if (event.type == EventType::tag) all += event.value == Value(1.0) ? "+" : "-";
    }
  }
  return all;
}

}  // namespace rigproof::spriter::rigs
