#include "gauge.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "common/json_text.h"
#include "rigproof/support/json_writer.h"

namespace rigproof::diff {
namespace {

/// A tree from a runtime holds a non-finite number as it is, and one from a file holds its name.
std::optional<double> as_number(const json::Value& value) {
  if (value.is(json::Type::number)) return value.number();
  return value.is(json::Type::string) ? json::non_finite_named(value.string()) : std::nullopt;
}

json::Value in_brief(json::Value value) {
  constexpr std::size_t longest = 200;
  const std::string text = json::to_text(value);
  return text.size() <= longest ? std::move(value) : json::Value(text.substr(0, longest) + "...");
}

}  // namespace

Tally& Tally::operator+=(const Tally& other) {
  values += other.values;
  identical += other.identical;
  events += other.events;
  non_finite += other.non_finite;
  max_error = std::max(max_error, other.max_error);
  max_usage = std::max(max_usage, other.max_usage);
  return *this;
}

bool Gauge::unequal_or_not_finite(double expected, double actual, Bound bound) {
  if (expected == actual || (std::isnan(expected) && std::isnan(actual))) {
    ++tally_.identical;
    ++tally_.non_finite;
    return false;
  }
  constexpr double infinity = std::numeric_limits<double>::infinity();
  const bool finite = std::isfinite(expected) && std::isfinite(actual);
  const double error = finite ? std::abs(expected - actual) : infinity;
  const double allowed = finite ? std::max(bound.absolute, bound.relative * std::abs(expected)) : 0;
  double usage = allowed > 0 ? error / allowed : infinity;
  // The quotient can round down to 1.
  if (error > allowed) usage = std::max(usage, std::nextafter(1.0, 2.0));
  tally_.max_error = std::max(tally_.max_error, error);
  tally_.max_usage = std::max(tally_.max_usage, usage);
  if (usage < worst_.usage || (usage == worst_.usage && error <= worst_.error)) return false;
  worst_ = {expected, actual, error, usage};
  return true;
}

std::optional<std::size_t> Gauge::numbers(std::span<const double> expected, std::span<const double> actual,
                                          Bound bound) {
  std::optional<std::size_t> worst;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    if (number(expected[i], actual[i], bound)) worst = i;
  }
  return worst;
}

Bound Gauge::bound_for(std::string_view key, Bound inherited) const {
  if (key == "vertices" || key == "x" || key == "y" || key == "matrix") return position_;
  if (key == "color") return tolerance_.color;
  const auto own = std::find_if(tolerance_.key_bounds.begin(), tolerance_.key_bounds.end(),
                                [&](const KeyBound& candidate) { return candidate.key == key; });
  return own != tolerance_.key_bounds.end() ? own->bound : inherited;
}

void Gauge::mismatch(json::Value expected, json::Value actual) {
  if (mismatch_) return;
  mismatch_ = {.subject = {.entry = entry_},
               .component = path_,
               .expected = in_brief(std::move(expected)),
               .actual = in_brief(std::move(actual))};
}

void Gauge::walk(const json::Value& expected, const json::Value& actual, Bound bound, std::string_view key) {
  const auto expected_number = as_number(expected);
  const auto actual_number = as_number(actual);
  if (expected_number && actual_number) {
    if (number(*expected_number, *actual_number, bound)) {
      worst_path_ = path_;
      worst_entry_ = entry_;
    }
  } else if (expected.is(json::Type::object) && actual.is(json::Type::object)) {
    walk_members(expected, actual, bound, key);
  } else if (expected.is(json::Type::array) && actual.is(json::Type::array) &&
             expected.items().size() == actual.items().size()) {
    const std::size_t length = path_.size();
    for (std::size_t i = 0; i < expected.items().size(); ++i) {
      if (length == 0) entry_ = i;
      path_.append("[").append(std::to_string(i)).append("]");
      walk(expected.items()[i], actual.items()[i], key == "matrix" && i < 4 ? tolerance_.linear : bound, {});
      path_.resize(length);
    }
  } else if (expected != actual) {
    mismatch(expected, actual);
  }
}

void Gauge::walk_members(const json::Value& expected, const json::Value& actual, Bound bound,
                         std::string_view key) {
  const bool holds_matrices =
      std::any_of(tolerance_.key_bounds.begin(), tolerance_.key_bounds.end(), [&](const KeyBound& own) {
        return own.key.starts_with(key) && std::string_view(own.key).substr(key.size()) == ".*";
      });
  const std::size_t length = path_.size();
  const auto enter = [&](const std::string& name) {
    path_.resize(length);
    path_.append(length == 0 ? "" : ".").append(name);
  };
  for (const json::Member& member : expected.members()) {
    enter(member.key);
    const json::Value* twin = actual.find(member.key);
    const std::string_view role =
        holds_matrices && member.value.is(json::Type::array) ? "matrix" : std::string_view(member.key);
    twin != nullptr ? walk(member.value, *twin, bound_for(role, bound), role)
                    : mismatch(member.value, "(absent)");
  }
  for (const json::Member& member : actual.members()) {
    enter(member.key);
    if (expected.find(member.key) == nullptr) mismatch("(absent)", member.value);
  }
  path_.resize(length);
}

Difference Gauge::worst_number() const {
  return {.subject = {.entry = worst_entry_},
          .component = worst_path_,
          .expected = worst_.expected,
          .actual = worst_.actual,
          .error = worst_.error,
          .usage = worst_.usage};
}

}  // namespace rigproof::diff
