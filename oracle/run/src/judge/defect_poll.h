#pragma once

#include <mutex>
#include <string>
#include <vector>

#include "adapter/hang_watch.h"
#include "judge/job_sources.h"

namespace rigproof::run {

/// For `--judge either`: finds out which of the reference's defects the runtime under test has, before any
/// scenario is judged. Each defect then counts one way throughout the run.
class DefectPoll {
 public:
  /// Plays the runtime under test beside ours in each combination of the defects that matter in this job and
  /// are not yet settled. Any thread may call it.
  void ask(const JobSources& sources);
  /// Settles each defect on which the jobs so far have a say, and adds those that are absent to `flipped`.
  void settle(diff::Switches& flipped);

  [[nodiscard]] const std::vector<diff::PortDefect>& settled() const { return settled_; }

 private:
  struct Ballot {
    std::vector<std::string> defects;
    /// How much was wrong in each combination. A set bit of the index is a defect that is absent.
    std::vector<std::size_t> differences;
  };

  [[nodiscard]] const diff::PortDefect* find(const std::string& defect) const;
  [[nodiscard]] std::vector<std::string> open_defects_of(const JobSources& sources) const;
  /// The combinations with the least wrong, of those that fit what is settled.
  [[nodiscard]] std::vector<std::size_t> best_of(const Ballot& ballot) const;

  std::mutex mutex_;
  std::vector<Ballot> ballots_;
  std::vector<diff::PortDefect> settled_;
  HangWatch watch_;
};

}  // namespace rigproof::run
