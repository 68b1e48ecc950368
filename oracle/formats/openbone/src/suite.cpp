#include "suite.h"

#include <algorithm>

#include "rigproof/error.h"
#include "rigproof/support/text.h"

namespace rigproof::openbone::harness {
namespace {

namespace fs = std::filesystem;

bool stands_in_expected(const fs::path& file) {
  return file.parent_path().filename() == "expected" && file.extension() == ".json";
}

/// Empty if the file does not say. A suite is large, so this reads only the start where that is enough.
std::string stated_document(Candidate& file) {
  constexpr std::string_view key = R"("document":")";
  if (const std::size_t at = file.head().find(key); at != std::string_view::npos) {
    const std::string_view rest = file.head().substr(at + key.size());
    const std::size_t end = rest.find_first_of("\"\\");
    if (end != std::string_view::npos && rest[end] == '"') return std::string(rest.substr(0, end));
  }
  const auto stated = file.json() ? file.json()->find("document") : std::nullopt;
  return stated && stated->is(json::Type::string) ? std::string(stated->string()) : "";
}

/// The document at the first place that has it, in each encoding that is there.
std::vector<fs::path> documents_of(Candidate& expected) {
  const fs::path suite = expected.path().parent_path().parent_path();
  const fs::path stated = stated_document(expected);
  const std::string name = expected.path().stem().string();
  const std::string example = name.substr(name.starts_with("example-") ? name.find('-') + 1 : 0) + ".obone";
  std::vector<fs::path> places;
  if (stated.has_stem() && !stated.has_root_path()) {
    if (suite.filename() == "conformance") places.push_back(suite.parent_path() / stated);
    places.insert(places.end(), {suite / stated, suite / "fixtures" / stated.filename()});
  }
  places.insert(places.end(), {suite / "fixtures" / (name + ".obone"), suite / "fixtures" / example,
                               suite / "examples" / example});

  std::vector<fs::path> found;
  for (fs::path place : places) {
    for (const char* extension : {".obone", ".obonb"}) {
      std::error_code failure;
      if (fs::is_regular_file(place.replace_extension(extension), failure))
        found.push_back(place.lexically_normal());
    }
    if (!found.empty()) break;
  }
  return found;
}

}  // namespace

bool is_stray_expected_file(Candidate& file) {
  constexpr std::string_view mark = "\"sampleEvery\"";
  if (!stands_in_expected(file.path())) return false;
  if (file.head().find(mark) == std::string_view::npos && file.text().find(mark) == std::string_view::npos)
    return false;
  const std::vector<fs::path> documents = documents_of(file);
  // From such a folder, `expected_files_of` leads back here.
  return documents.empty() || documents.front().parent_path().parent_path() !=
                                  file.path().parent_path().parent_path().lexically_normal();
}

fs::path document_behind(const fs::path& asset) {
  if (!stands_in_expected(asset)) return asset;
  Candidate file(asset);
  if (!is_stray_expected_file(file)) return asset;
  const std::vector<fs::path> documents = documents_of(file);
  if (documents.empty()) {
    throw Error(asset.string(), "holds results for the document " + excerpt(stated_document(file), 200) +
                                    ", which is missing; put it in fixtures/, beside expected/");
  }
  return documents.front();
}

std::vector<fs::path> expected_files_of(const fs::path& asset) {
  if (document_behind(asset) != asset) return {asset};
  std::vector<fs::path> found;
  const fs::path above = asset.parent_path().parent_path();
  for (const fs::path& folder : {above / "expected", above / "conformance" / "expected"}) {
    std::error_code failure;
    for (fs::directory_iterator entry(folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
      if (!stands_in_expected(entry->path())) continue;
      Candidate expected(entry->path());
      const std::vector<fs::path> documents = documents_of(expected);
      if (std::find(documents.begin(), documents.end(), asset.lexically_normal()) != documents.end())
        found.push_back(entry->path());
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace rigproof::openbone::harness
