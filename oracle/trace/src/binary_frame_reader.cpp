#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "binary_frames.h"
#include "own_keys.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"
#include "trace/same_text.h"

namespace rigproof::trace {
namespace {

/// A byte of a record can stand for a whole slot, so its size alone does not bound the memory.
constexpr std::size_t max_frame_bytes = std::size_t{64} << 20;

/// Reads the parts of one record, in order. Nothing is allocated before its size has been checked.
class RecordCursor {
 public:
  explicit RecordCursor(std::string_view bytes) : bytes_(bytes) {}

  /// Says what is being read, for messages.
  void enter(std::string_view part) { part_ = part; }
  [[nodiscard]] std::size_t left() const { return bytes_.size() - at_; }

  [[noreturn]] void fail(const std::string& cause) const {
    throw Error({}, fmt::format("byte {} of the next record, in {}", record_head_bytes + at_, part_), cause);
  }

  void charge(std::size_t bytes) {
    weight_ += bytes;
    if (weight_ > max_frame_bytes)
      fail(fmt::format("the frame takes more than the limit of {} MiB of memory", max_frame_bytes >> 20));
  }

  unsigned byte() { return static_cast<unsigned char>(*take(1)); }

  std::size_t count() {
    std::uint64_t count = 0;
    for (int shift = 0; shift < 35; shift += 7) {
      const unsigned next = byte();
      count |= std::uint64_t{next & 0x7F} << shift;
      if (next < 0x80) return count;
    }
    fail("a count has more than 5 bytes");
  }

  /// A count of things that each take at least `written` bytes of the record, and `held` bytes of memory.
  std::size_t count_of(std::size_t written, std::size_t held) {
    const std::size_t things = count();
    if (things > left() / written) {
      fail(fmt::format("a count of {} is more than the remaining {} can hold", with_commas(things),
                       counted(left(), "byte")));
    }
    charge(things * held);
    return things;
  }

  /// A number, a colour or a matrix.
  template <class Numbers>
  void read_fixed(Numbers& numbers) {
    std::memcpy(&numbers, take(sizeof numbers), sizeof numbers);
  }

  void read(std::vector<double>& numbers) {
    numbers.resize(count_of(sizeof(double), 0));
    const std::size_t size = numbers.size() * sizeof(double);
    if (size > 0) std::memcpy(numbers.data(), take(size), size);
  }

  void read(SharedNumbers& numbers) {
    std::vector<double> list;
    read(list);
    numbers = std::move(list);
  }

  std::string_view text() {
    const std::size_t size = count_of(1, 0);
    const std::string_view text(take(size), size);
    const bool is_ascii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
    if (!is_ascii && !is_utf8(text)) fail("a text is not UTF-8: " + excerpt(text, 60));
    return text;
  }

  json::Object members(std::size_t depth = 1) {
    const std::size_t count = count_of(2, sizeof(std::string) + value_weight);
    json::Object members;
    members.reserve(count);
    while (members.size() < count) {
      json::Value& member = members.emplace_back(text(), nullptr).second;
      member = value(depth);
    }
    refuse_repeated_keys(members);
    return members;
  }

 private:
  /// A text or a container has a further block.
  static constexpr std::size_t value_weight = sizeof(json::Value) + sizeof(json::Array);

  const char* take(std::size_t size) {
    if (size > left()) fail("the record ends too soon; its size is wrong, or a declared group is missing");
    at_ += size;
    return bytes_.data() + at_ - size;
  }

  json::Value value(std::size_t depth) {
    if (depth >= json::Document::max_depth)
      fail(fmt::format("values are nested deeper than the limit of {}", json::Document::max_depth));
    const unsigned tag = byte();
    switch (static_cast<ValueTag>(tag)) {
      case ValueTag::null:
        return nullptr;
      case ValueTag::no:
        return false;
      case ValueTag::yes:
        return true;
      case ValueTag::number: {
        double number = 0;
        read_fixed(number);
        return number;
      }
      case ValueTag::text:
        return text();
      case ValueTag::array: {
        json::Array items(count_of(1, value_weight));
        for (json::Value& item : items) item = value(depth + 1);
        return items;
      }
      case ValueTag::object:
        return members(depth + 1);
    }
    fail(fmt::format("a value has the unknown tag {}", tag));
  }

  // A comparison would see only the first of them.
  void refuse_repeated_keys(const json::Object& members) const {
    if (members.size() < 2) return;
    std::vector<std::string_view> keys;
    keys.reserve(members.size());
    for (const json::Member& member : members) keys.emplace_back(member.first);
    std::sort(keys.begin(), keys.end());
    const auto repeated = std::adjacent_find(keys.begin(), keys.end());
    if (repeated != keys.end()) fail(fmt::format("the key {} is repeated", excerpt(*repeated, 60)));
  }

  std::string_view bytes_;
  std::size_t at_ = 0;
  std::size_t weight_ = 0;
  std::string_view part_ = "the frame's number";
};

json::Value take_details(RecordCursor& record, std::span<const std::string_view> own_keys) {
  json::Object details = record.members();
  for (const json::Member& detail : details) {
    if (is_among(own_keys, detail.first)) record.fail(fmt::format("\"{}\" is not a detail", detail.first));
  }
  return details.empty() ? json::Value() : json::Value(std::move(details));
}

void update_bones(RecordCursor& record, std::string_view group, std::vector<Bone>& bones) {
  constexpr unsigned all = follows::name | follows::matrix;
  record.enter(group);
  const std::size_t known = bones.size();
  bones.resize(record.count_of(1, sizeof(Bone)));
  for (std::size_t i = 0; i < bones.size(); ++i) {
    const unsigned written = record.byte();
    if (written > all) record.fail(fmt::format("bone {} has the unknown flags {}", i, written));
    if (i >= known && written != all)
      record.fail(fmt::format("bone {} is new, but lacks its name or matrix", i));
    if ((written & follows::name) != 0) bones[i].name = record.text();
    if ((written & follows::matrix) != 0) record.read_fixed(bones[i].world);
    record.charge(bones[i].name.size());
  }
}

void update_slot(RecordCursor& record, unsigned written, Slot& slot) {
  if ((written & follows::name) != 0) slot.name = record.text();
  if ((written & follows::color) != 0) record.read_fixed(slot.color);
  if ((written & follows::vertices) != 0) record.read(slot.vertices);
  if ((written & follows::texture) != 0) slot.texture = record.text();
  if ((written & follows::uvs) != 0) record.read(slot.uvs);
  if ((written & follows::indices) != 0) record.read(slot.indices);
  if ((written & follows::blend) != 0) slot.blend = record.text();
  if ((written & follows::color_offset) != 0) record.read_fixed(slot.color_offset);
  record.charge(slot.name.size() + slot.texture.size() + slot.blend.size() +
                sizeof(double) * (slot.vertices.size() + slot.uvs.size() + slot.indices.size()));
}

void update_slots(RecordCursor& record, const Groups& groups, std::vector<Slot>& slots) {
  const auto first_of = [](unsigned flags) { return slot_keys.at(std::countr_zero(flags)); };
  const unsigned all = slot_members(groups);
  record.enter("slots");
  const std::size_t known = slots.size();
  slots.resize(record.count_of(1, sizeof(Slot)));
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const unsigned written = record.byte();
    if (const unsigned extra = written & ~all; extra != 0)
      record.fail(fmt::format("slot {} has \"{}\", which the header does not declare", i, first_of(extra)));
    if (i >= known && written != all)
      record.fail(fmt::format("slot {} is new, but lacks \"{}\"", i, first_of(all & ~written)));
    update_slot(record, written, slots[i]);
    if (groups.slot_details) slots[i].details = take_details(record, slot_keys);
  }
}

void take_events(RecordCursor& record, bool with_details, std::vector<Event>& events) {
  record.enter("events");
  events.resize(record.count_of(2, sizeof(Event)));
  for (Event& event : events) {
    event.type = record.text();
    event.name = record.text();
    if (with_details) event.details = take_details(record, event_keys);
  }
}

json::Value take_other_groups(RecordCursor& record, const Fields& declared) {
  record.enter("the further groups");
  json::Value groups = record.members();
  json::erase_members(groups, [&](const json::Member& member) { return !contains(declared, member.first); });
  if (groups.empty()) groups = nullptr;
  for (const std::string& word : declared) {
    if (word != pixels_group && !groups.contains(word)) record.fail(missing_group(word));
  }
  return groups;
}

void copy_bones(const std::vector<Bone>& bones, std::vector<Bone>& copies) {
  copies.resize(bones.size());
  for (std::size_t i = 0; i < bones.size(); ++i) {
    update_text(copies[i].name, bones[i].name);
    copies[i].world = bones[i].world;
  }
}

/// It takes the details, since each record has them anew.
void copy_slots(std::vector<Slot>& slots, std::vector<Slot>& copies) {
  copies.resize(slots.size());
  for (std::size_t i = 0; i < slots.size(); ++i) {
    // The binding stops compiling when a slot gets another member.
    auto& [name, color, vertices, texture, uvs, indices, blend, color_offset, details] = slots[i];
    Slot& copy = copies[i];
    update_text(copy.name, name);
    copy.color = color;
    copy.vertices = vertices;
    update_text(copy.texture, texture);
    copy.uvs = uvs;
    copy.indices = indices;
    update_text(copy.blend, blend);
    copy.color_offset = color_offset;
    copy.details = std::move(details);
  }
}

}  // namespace

std::string_view take_record(LineSource& source) {
  const std::string_view head = source.peek(record_head_bytes);
  if (head.size() < record_head_bytes) throw Error("the trace is cut short within a record");
  std::uint32_t size = 0;
  std::memcpy(&size, head.data() + 1, sizeof size);
  if (size > max_line_bytes) {
    throw Error(fmt::format("a record claims {} bytes; the limit is {} MiB", with_commas(size),
                            max_line_bytes >> 20));
  }
  const std::string_view record = source.peek(record_head_bytes + size);
  if (record.size() < record_head_bytes + size) throw Error("the trace is cut short within a record");
  source.skip(record.size());
  return record;
}

void BinaryFrameReader::read(LineSource& source, Frame& frame) {
  RecordCursor record(take_record(source).substr(record_head_bytes));
  frame.number = record.count();
  if (groups_.bones) update_bones(record, "bones", latest_.bones);
  if (groups_.nested_bones) update_bones(record, "nested_bones", latest_.nested_bones);
  if (groups_.slots) update_slots(record, groups_, latest_.slots);
  frame.events.clear();
  if (groups_.events) take_events(record, groups_.event_details, frame.events);
  frame.groups = take_other_groups(record, groups_.others);
  if (record.left() > 0) record.fail("the record has " + counted(record.left(), "byte") + " too many");
  copy_bones(latest_.bones, frame.bones);
  copy_bones(latest_.nested_bones, frame.nested_bones);
  copy_slots(latest_.slots, frame.slots);
}

}  // namespace rigproof::trace
