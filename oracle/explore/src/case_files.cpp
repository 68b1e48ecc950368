#include "case_files.h"

#include "common/json_text.h"
#include "rigproof/support/wording.h"
#include "scenarios/donor.h"

namespace rigproof::explore {
namespace {

void count_items(const json::Value& value, const std::string& parent, const TreeRules& rules,
                 std::vector<std::size_t>& counts) {
  if (value.is_array()) {
    for (const json::Value& item : json::items_of(value)) count_items(item, parent, rules, counts);
  }
  if (!value.is_object()) return;
  for (const auto& [key, child] : json::members_of(value)) {
    const std::string path = std::string(parent).append("/").append(key);
    for (std::size_t i = 0; i < counts.size() && child.is_array(); ++i) {
      if (rules.counted[i].key == key || rules.counted[i].key == path)
        counts[i] += json::items_of(child).size();
    }
    count_items(child, key, rules, counts);
  }
}

}  // namespace

std::vector<Document*> documents_of(Case& one) {
  std::vector<Document*> documents{&one.asset};
  for (std::vector<Document>* list : {&one.atlases, &one.donors, &one.donor_atlases, &one.companions}) {
    for (Document& document : *list) documents.push_back(&document);
  }
  return documents;
}

std::vector<const Document*> documents_of(const Case& one) {
  const std::vector<Document*> documents = documents_of(const_cast<Case&>(one));
  return {documents.begin(), documents.end()};
}

scenarios::Scenario scenario_of(const Case& one, const std::string& name,
                                const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> atlases;
  atlases.reserve(one.atlases.size());
  for (const Document& atlas : one.atlases) atlases.push_back(folder / atlas.name);
  std::vector<scenarios::Step> steps = one.steps;
  for (scenarios::Step& step : steps)
    scenarios::rewrite_paths(step.fields, [&](const auto& file) { return (folder / file).generic_string(); });
  return {name, folder / one.asset.name, std::move(atlases), one.rig, std::move(steps)};
}

void drop_unused_donors(Case& one) {
  std::set<std::string> used;
  for (scenarios::Step& step : one.steps) {
    scenarios::rewrite_paths(step.fields,
                             [&](const auto& file) { return *used.insert(file.string()).first; });
  }
  for (std::vector<Document>* list : {&one.donors, &one.donor_atlases})
    std::erase_if(*list, [&](const Document& document) { return !used.contains(document.name); });
}

void save_case(const Case& one, const std::string& name, const CaseKit& kit, run::OwnedFolder& folder,
               const std::filesystem::path& subfolder) {
  for (const Document* document : documents_of(one))
    folder.write(subfolder / document->name, kit.encode(*document, true));
  const std::filesystem::path home = subfolder.empty() ? folder.path() : folder.path() / subfolder;
  folder.write(subfolder / scenario_file_name,
               json::to_pretty_text(to_json(scenario_of(one, name, home), home)));
}

std::string size_in_words(const Case& one, const TreeRules& rules) {
  std::vector<std::size_t> counts(rules.counted.size());
  count_items(one.asset.tree, "", rules, counts);
  for (const Document& donor : one.donors) count_items(donor.tree, "", rules, counts);
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) parts.push_back(counted(counts[i], rules.counted[i].noun));
  }
  parts.push_back(counted(one.steps.size(), "step"));
  parts.push_back(counted(scenario_of(one, "", {}).frames(), "frame"));
  return join(parts, ", ");
}

StagedCase::StagedCase(Stage& stage, const Case& one, const std::string& name) {
  const std::filesystem::path subfolder = std::to_string(stage.used++);
  folder_ = stage.folder.path() / subfolder;
  scenario_ = scenario_of(one, name, folder_);
  for (const Document* document : documents_of(one))
    stage.folder.write(subfolder / document->name, stage.kit.encode(*document, false));
}

StagedCase::~StagedCase() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void StagedCase::relocate(diff::ScenarioVerdict& verdict, const std::filesystem::path& home) const {
  const std::string from = (folder_ / "").string();
  const std::string to = (home / "").string();
  for (std::string* text : {&verdict.message, &verdict.standard_error}) {
    for (std::size_t at = text->find(from); at != std::string::npos; at = text->find(from, at + to.size()))
      text->replace(at, from.size(), to);
  }
}

}  // namespace rigproof::explore
