#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "explore/case_kit.h"

namespace rigproof::explore {

/// Finds the features that a port lacks. Its `unsupported` is free text, so this goes by experiment: it tries
/// each feature of a declined case alone, and blames one that is declined far more often than plain cases
/// are.
class Steering {
 public:
  /// Plays one new case for each set of features, and gives what the port called unsupported in it.
  using Experiment = std::function<std::vector<std::optional<std::string>>(const std::vector<Words>&)>;

  /// `suspects` are the features of the cases that were declined.
  void investigate(const Words& suspects, const Experiment& experiment);

  /// Each feature that the port lacks, with its own words.
  [[nodiscard]] const std::map<std::string_view, std::string>& lacking() const { return lacking_; }

 private:
  struct Record {
    std::size_t cases = 0;
    /// How often the port gave each answer.
    std::map<std::string, std::size_t> declined;

    void add(const std::optional<std::string>& answer);
  };

  std::map<std::string_view, std::string> lacking_;
  std::map<std::string_view, Record> records_;
  /// Cases with no feature at all. What the port says of them is no feature's fault.
  Record plain_;
};

}  // namespace rigproof::explore
