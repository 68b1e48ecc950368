#include "compare/gauge.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "common/json_text.h"

namespace rigproof::diff {
namespace {

/// A tree from a runtime holds a non-finite number as it is, and one from a file holds its name.
std::optional<double> as_number(const json::Value& value) {
  if (value.is_number()) return value.get<double>();
  return value.is_string() ? json::non_finite_named(json::string_of(value)) : std::nullopt;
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

std::string Gauge::path_text() const {
  std::string text;
  for (const auto& part : path_) {
    if (const auto* key = std::get_if<std::string_view>(&part)) {
      text.append(text.empty() ? "" : ".").append(*key);
    } else {
      text.append("[").append(std::to_string(std::get<std::size_t>(part))).append("]");
    }
  }
  return text;
}

void Gauge::mismatch(json::Value expected, json::Value actual) {
  if (mismatch_) return;
  mismatch_ = {.subject = {.entry = entry_},
               .component = path_text(),
               .expected = in_brief(std::move(expected)),
               .actual = in_brief(std::move(actual))};
}

void Gauge::walk(const json::Value& expected, const json::Value& actual, Bound bound, std::string_view key) {
  const auto expected_number = as_number(expected);
  const auto actual_number = as_number(actual);
  if (expected_number && actual_number) {
    if (number(*expected_number, *actual_number, bound)) {
      worst_path_ = path_text();
      worst_entry_ = entry_;
    }
  } else if (expected.is_object() && actual.is_object()) {
    walk_members(expected, actual, bound, key);
  } else if (expected.is_array() && actual.is_array() && expected.size() == actual.size()) {
    for (std::size_t i = 0; i < expected.size(); ++i) {
      if (path_.empty()) entry_ = i;
      path_.emplace_back(i);
      walk(expected[i], actual[i], key == "matrix" && i < 4 ? tolerance_.linear : bound, {});
      path_.pop_back();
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
  for (const auto& [name, member] : json::members_of(expected)) {
    path_.emplace_back(name);
    const json::Value* twin = json::member(actual, name);
    const std::string_view role = holds_matrices && member.is_array() ? "matrix" : std::string_view(name);
    twin != nullptr ? walk(member, *twin, bound_for(role, bound), role) : mismatch(member, "(absent)");
    path_.pop_back();
  }
  for (const auto& [name, member] : json::members_of(actual)) {
    if (expected.contains(name)) continue;
    path_.emplace_back(name);
    mismatch("(absent)", member);
    path_.pop_back();
  }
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
