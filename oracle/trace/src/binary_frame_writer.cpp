#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "binary_frames.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::trace {
namespace {

/// The bytes of a number, a colour or a matrix. Equal bytes, unlike equal numbers, tell -0 from 0.
template <class Numbers>
std::string_view bytes_of(const Numbers& numbers) {
  return {reinterpret_cast<const char*>(&numbers), sizeof numbers};
}

std::string_view bytes_of(const std::vector<double>& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(double)};
}

std::string_view bytes_of(const SharedNumbers& numbers) {
  return bytes_of(numbers.list());
}

std::string_view bytes_of(const std::string& text) {
  return text;
}

void put_count(std::string& bytes, std::size_t count) {
  for (; count >= 0x80; count >>= 7) bytes += static_cast<char>((count & 0x7F) | 0x80);
  bytes += static_cast<char>(count);
}

template <class Numbers>
void put(std::string& bytes, const Numbers& numbers) {
  bytes += bytes_of(numbers);
}

void put(std::string& bytes, const std::vector<double>& numbers) {
  put_count(bytes, numbers.size());
  bytes += bytes_of(numbers);
}

void put(std::string& bytes, const SharedNumbers& numbers) {
  put(bytes, numbers.list());
}

/// Bytes that are not UTF-8 become U+FFFD, as in JSON.
void put(std::string& bytes, const std::string& text) {
  std::string valid;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view character = take_character(rest);
    valid += utf8_length(character) == 0 ? "\xEF\xBF\xBD" : character;
  }
  put_count(bytes, valid.size());
  bytes += valid;
}

void put_value(std::string& bytes, const json::Value& value);

/// Null has none.
void put_members(std::string& bytes, const json::Value& object) {
  if (!object.is_object()) return put_count(bytes, 0);
  put_count(bytes, json::members_of(object).size());
  for (const auto& [key, member] : json::members_of(object)) {
    put(bytes, key);
    put_value(bytes, member);
  }
}

void put_value(std::string& bytes, const json::Value& value) {
  const auto tag = [&](ValueTag kind) { bytes += static_cast<char>(kind); };
  if (value.is_number()) {
    tag(ValueTag::number);
    put(bytes, value.get<double>());
  } else if (value.is_string()) {
    tag(ValueTag::text);
    put(bytes, json::string_of(value));
  } else if (value.is_array()) {
    tag(ValueTag::array);
    put_count(bytes, value.size());
    for (const json::Value& item : value) put_value(bytes, item);
  } else if (value.is_object()) {
    tag(ValueTag::object);
    put_members(bytes, value);
  } else {
    tag(value.is_null() ? ValueTag::null : value.get<bool>() ? ValueTag::yes : ValueTag::no);
  }
}

/// Writes the flags of a bone or a slot, and then the members that differ from those of the one before.
template <class Thing>
class ChangeWriter {
 public:
  /// `before` is null for a new one. `declared` has the bits of the members that the trace holds.
  ChangeWriter(std::string& bytes, const Thing& now, const Thing* before, unsigned declared)
      : bytes_(bytes), flags_at_(bytes.size()), now_(now), before_(before), declared_(declared) {
    bytes += '\0';
  }

  template <class Member>
  void add(unsigned flag, Member Thing::*member) {
    if ((declared_ & flag) == 0) return;
    if (before_ != nullptr && bytes_of(before_->*member) == bytes_of(now_.*member)) return;
    bytes_[flags_at_] = static_cast<char>(static_cast<unsigned char>(bytes_[flags_at_]) | flag);
    put(bytes_, now_.*member);
  }

 private:
  std::string& bytes_;
  std::size_t flags_at_;
  const Thing& now_;
  const Thing* before_;
  unsigned declared_;
};

void put_bones(std::string& bytes, const std::vector<Bone>& bones, const std::vector<Bone>& before) {
  put_count(bytes, bones.size());
  for (std::size_t i = 0; i < bones.size(); ++i) {
    ChangeWriter changes(bytes, bones[i], i < before.size() ? &before[i] : nullptr,
                         follows::name | follows::matrix);
    changes.add(follows::name, &Bone::name);
    changes.add(follows::matrix, &Bone::world);
  }
}

void put_slots(std::string& bytes, const Groups& groups, const std::vector<Slot>& slots,
               const std::vector<Slot>& before) {
  put_count(bytes, slots.size());
  for (std::size_t i = 0; i < slots.size(); ++i) {
    ChangeWriter changes(bytes, slots[i], i < before.size() ? &before[i] : nullptr, slot_members(groups));
    changes.add(follows::name, &Slot::name);
    changes.add(follows::color, &Slot::color);
    changes.add(follows::vertices, &Slot::vertices);
    changes.add(follows::texture, &Slot::texture);
    changes.add(follows::uvs, &Slot::uvs);
    changes.add(follows::indices, &Slot::indices);
    changes.add(follows::blend, &Slot::blend);
    changes.add(follows::color_offset, &Slot::color_offset);
    if (groups.slot_details) put_members(bytes, slots[i].details);
  }
}

void put_events(std::string& bytes, bool with_details, const std::vector<Event>& events) {
  put_count(bytes, events.size());
  for (const Event& event : events) {
    put(bytes, event.type);
    put(bytes, event.name);
    if (with_details) put_members(bytes, event.details);
  }
}

}  // namespace

void BinaryFrameWriter::write(std::string& bytes, const Frame& frame) {
  const std::size_t start = bytes.size();
  bytes.append(record_head_bytes, record_mark);
  put_count(bytes, frame.number);
  if (groups_.bones) put_bones(bytes, frame.bones, latest_.bones);
  if (groups_.nested_bones) put_bones(bytes, frame.nested_bones, latest_.nested_bones);
  if (groups_.slots) put_slots(bytes, groups_, frame.slots, latest_.slots);
  if (groups_.events) put_events(bytes, groups_.event_details, frame.events);
  json::Value others;
  for (const std::string& word : groups_.others) {
    if (const json::Value* group = json::member(frame.groups, word)) others[word] = *group;
  }
  put_members(bytes, others);

  const std::size_t size = bytes.size() - start - record_head_bytes;
  if (size > max_line_bytes) {
    throw Error(fmt::format("frame {} takes {} bytes; the limit is {} MiB", frame.number, with_commas(size),
                            max_line_bytes >> 20));
  }
  bytes.replace(start + 1, sizeof(std::uint32_t), bytes_of(static_cast<std::uint32_t>(size)));
  latest_ = frame;
}

}  // namespace rigproof::trace
