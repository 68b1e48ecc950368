#include "trace/groups.h"

#include <array>

namespace rigproof::trace {
namespace {

struct TypedGroup {
  std::string_view word;
  std::string_view holder;
  bool Groups::*flag;
};

constexpr std::array<TypedGroup, 11> typed_groups{{
    {"bones", "bones", &Groups::bones},
    {"nested_bones", "nested_bones", &Groups::nested_bones},
    {"slots", "slots", &Groups::slots},
    {"events", "events", &Groups::events},
    {"texture", "slots", &Groups::texture},
    {"uvs", "slots", &Groups::uvs},
    {"indices", "slots", &Groups::indices},
    {"blend", "slots", &Groups::blend},
    {"color_offset", "slots", &Groups::color_offset},
    {"slot_details", "slots", &Groups::slot_details},
    {"event_details", "events", &Groups::event_details},
}};

const TypedGroup* find_typed_group(std::string_view word) {
  for (const TypedGroup& group : typed_groups) {
    if (group.word == word) return &group;
  }
  return nullptr;
}

}  // namespace

Fields core_fields() {
  return {"bones", "slots", "events"};
}

Groups::Groups(const Fields& fields) {
  for (const std::string& word : fields) {
    if (const TypedGroup* group = find_typed_group(word)) {
      this->*group->flag = contains(fields, group->holder);
    } else if (!contains(others, word)) {
      others.push_back(word);
    }
  }
}

std::string_view holder_of(std::string_view word) {
  const TypedGroup* group = find_typed_group(word);
  return group != nullptr ? group->holder : word;
}

bool is_ignored(std::string_view word, const Fields& ignored) {
  return contains(ignored, word) || contains(ignored, holder_of(word));
}

Fields drop_ignored_events(Frame& frame, const Fields& ignored) {
  Fields used;
  for (const std::string& word : ignored) {
    if (std::erase_if(frame.events, [&](const Event& event) { return word == "events:" + event.type; }) > 0)
      used.push_back(word);
  }
  return used;
}

}  // namespace rigproof::trace
