#pragma once

#include <atomic>
#include <filesystem>
#include <string>
#include <vector>

#include "diff/verdict.h"
#include "explore/case_kit.h"
#include "run/folders.h"

// A case on disk, where ports and references can read it.
namespace rigproof::explore {

inline constexpr const char* scenario_file_name = "scenario.json";

/// The asset first.
std::vector<Document*> documents_of(Case& one);
std::vector<const Document*> documents_of(const Case& one);

scenarios::Scenario scenario_of(const Case& one, const std::string& name,
                                const std::filesystem::path& folder);

/// Drops the donors and their atlases that no step names.
void drop_unused_donors(Case& one);

/// Writes the files as people read them, and scenario.json, into `subfolder`.
void save_case(const Case& one, const std::string& name, const CaseKit& kit, run::OwnedFolder& folder,
               const std::filesystem::path& subfolder);

/// "4 bones, 1 slot, 2 steps, 2 frames".
std::string size_in_words(const Case& one, const TreeRules& rules);

/// Where the cases of a run stand while they are played. Any thread may use it.
struct Stage {
  const CaseKit& kit;
  run::ScratchFolder folder;
  std::atomic<std::size_t> used = 0;
};

/// A case's files, for as long as this lives. No path is used twice, since a port may remember files.
class StagedCase {
 public:
  StagedCase(Stage& stage, const Case& one, const std::string& name);
  StagedCase(const StagedCase&) = delete;
  StagedCase& operator=(const StagedCase&) = delete;
  ~StagedCase();

  [[nodiscard]] const scenarios::Scenario& scenario() const { return scenario_; }
  /// Rewrites what a verdict says of these files as if they stood in `home`.
  void relocate(diff::ScenarioVerdict& verdict, const std::filesystem::path& home) const;

 private:
  std::filesystem::path folder_;
  scenarios::Scenario scenario_;
};

}  // namespace rigproof::explore
