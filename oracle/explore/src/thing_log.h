#pragma once

#include "diff/frame_comparer.h"
#include "diff/symptom_log.h"

namespace rigproof::explore {

/// Measures how far two traces differ in each thing: a bone, a slot, or an entry of a group such as `boxes`.
class ThingLog {
 public:
  /// Which entries of such a group count in a frame: the worst one, as in a verdict, or each.
  enum class Entries : std::uint8_t { worst, each };

  ThingLog(const diff::Tolerance& tolerance, const trace::Fields& groups, Entries entries);

  void add(const trace::Frame& due, const trace::Frame& actual);
  std::vector<diff::Symptom> finish() { return log_.finish(); }

 private:
  void add_each_entry(const trace::Frame& due, const trace::Frame& actual, const std::string& group,
                      diff::FrameResult& result) const;

  diff::Tolerance tolerance_;
  trace::Fields split_groups_;
  diff::FrameComparer comparer_;
  diff::SymptomLog log_;
};

}  // namespace rigproof::explore
