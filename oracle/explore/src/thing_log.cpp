#include "thing_log.h"

#include <algorithm>

namespace rigproof::explore {

ThingLog::ThingLog(const diff::Tolerance& tolerance, const trace::Fields& groups, Entries entries)
    : tolerance_(tolerance),
      split_groups_(entries == Entries::each ? groups : trace::Fields{}),
      comparer_(tolerance, groups),
      log_(tolerance, groups, diff::SymptomLog::Per::thing) {}

void ThingLog::add(const trace::Frame& due, const trace::Frame& actual) {
  diff::FrameResult result = comparer_.compare(due, actual);
  for (const std::string& group : split_groups_) add_each_entry(due, actual, group, result);
  // A comparer names a group's worst number, and which that is depends on the tolerance.
  for (auto* differences : {&result.differences, &result.further_differences}) {
    for (diff::Difference& difference : *differences) {
      diff::Subject& subject = difference.subject;
      if (subject.kind == difference.group && subject.entry) subject.name = std::to_string(*subject.entry);
    }
  }
  log_.add(due, actual, result);
}

void ThingLog::add_each_entry(const trace::Frame& due, const trace::Frame& actual, const std::string& group,
                              diff::FrameResult& result) const {
  const auto entries_of = [&](const trace::Frame& frame) -> std::span<const json::Value> {
    const json::Value* list = json::member(frame.groups, group);
    if (list == nullptr || !list->is_array()) return {};
    return json::items_of(*list);
  };
  const auto alone = [&](const json::Value& entry) {
    return trace::Frame{.number = due.number, .groups = json::Object{{group, entry}}};
  };
  const auto due_entries = entries_of(due);
  const auto actual_entries = entries_of(actual);
  for (std::size_t i = 0; i < std::min(due_entries.size(), actual_entries.size()); ++i) {
    diff::FrameComparer comparer(tolerance_, {group});
    const diff::FrameResult& own = comparer.compare(alone(due_entries[i]), alone(actual_entries[i]));
    for (diff::Difference difference : own.differences) {
      difference.subject.entry = i;
      result.further_differences.push_back(std::move(difference));
    }
  }
}

}  // namespace rigproof::explore
