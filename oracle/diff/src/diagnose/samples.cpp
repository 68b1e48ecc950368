#include "diagnose/samples.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "common/json_text.h"
#include "trace/groups.h"

namespace rigproof::diff {
namespace {

constexpr double apart = std::numeric_limits<double>::max();

/// In several numbers, so that two digests are not close by chance.
Numbers digest_of(std::string_view text) {
  Numbers bytes;
  for (std::size_t hash = std::hash<std::string_view>()(text); bytes.size() < sizeof hash; hash >>= 8U)
    bytes.push_back(static_cast<double>(hash & 0xFFU));
  return bytes;
}

void collect_numbers(const json::Value& value, Numbers& numbers) {
  if (value.is_array()) {
    for (const json::Value& item : json::items_of(value)) collect_numbers(item, numbers);
  } else if (value.is_object()) {
    for (const json::Member& member : json::members_of(value)) collect_numbers(member.second, numbers);
  } else if (value.is_number()) {
    numbers.push_back(value.get<double>());
  } else {
    std::ranges::copy(digest_of(json::to_text(value)), std::back_inserter(numbers));
  }
}

Numbers numbers_of_slot(const std::string& part, const trace::Slot& slot) {
  const Color& color = part == "color" ? slot.color : slot.color_offset;
  if (part == "color" || part == "color_offset") return {color.r, color.g, color.b, color.a};
  if (part == "texture" || part == "blend") return digest_of(part == "texture" ? slot.texture : slot.blend);
  if (part == "missing" || part == "extra") return {1};
  if (part != "slot_details")
    return part == "uvs" ? slot.uvs.list() : part == "indices" ? slot.indices.list() : slot.vertices;
  Numbers numbers;
  collect_numbers(slot.details, numbers);
  return numbers;
}

}  // namespace

Numbers numbers_of(const Difference& origin, const trace::Frame& frame) {
  const Subject& subject = origin.subject;
  if (origin.group == "bones" || origin.group == "nested_bones") {
    for (const auto& [name, m] : origin.group == "bones" ? frame.bones : frame.nested_bones) {
      if (name == subject.name) return {m.a, m.b, m.c, m.d, m.x, m.y};
    }
  } else if (subject.kind == "order") {
    std::string names;
    for (const trace::Slot& slot : frame.slots) names += slot.name + '\n';
    return digest_of(names);
  } else if (trace::holder_of(origin.group) == "slots") {
    Numbers numbers;
    for (const trace::Slot& slot : frame.slots) {
      if (slot.name != subject.name) continue;
      const Numbers own = numbers_of_slot(subject.part, slot);
      numbers.insert(numbers.end(), own.begin(), own.end());
    }
    return numbers;
  } else if (const json::Value* group = json::member(frame.groups, origin.group)) {
    Numbers numbers;
    collect_numbers(*group, numbers);
    return numbers;
  }
  return {};
}

double distance(const Numbers& one, const Numbers& other) {
  if (one.size() != other.size()) return apart;
  double largest = 0;
  for (std::size_t i = 0; i < one.size(); ++i) {
    if (one[i] == other[i] || (std::isnan(one[i]) && std::isnan(other[i]))) continue;
    const double gap = std::abs(one[i] - other[i]);
    largest = std::max(largest, std::isfinite(gap) ? gap : apart);
  }
  return largest;
}

double size_of_error(std::span<const Sample> samples) {
  double largest = 0;
  for (const Sample& sample : samples) {
    const double error = distance(sample.expected, sample.actual);
    largest = std::max(largest, error < apart ? error : &sample == samples.data() ? 1 : 0);
  }
  return largest;
}

bool explains(const Numbers& guess, const Sample& sample) {
  return distance(guess, sample.actual) < residue * size_of_error({&sample, 1});
}

}  // namespace rigproof::diff
