#include "fuzz/target.h"

#include <algorithm>
#include <numeric>
#include <sstream>

#include "common/json_text.h"
#include "rigproof/support/files.h"

namespace rigproof::fuzz {
namespace {

constexpr std::string_view separator = "\n--8<--\n";
constexpr std::size_t standard_calls = 40;
constexpr std::size_t max_calls = 100;

std::string_view take_part(std::string_view& bytes) {
  const std::string_view part = bytes.substr(0, bytes.find(separator));
  bytes.remove_prefix(std::min(bytes.size(), part.size() + separator.size()));
  return part;
}

}  // namespace

Input Input::parse(std::string_view bytes) {
  Input input{std::string(take_part(bytes))};
  if (bytes.empty()) {
    input.calls.resize(standard_calls);
    std::iota(input.calls.begin(), input.calls.end(), input.document.size() * standard_calls);
  }
  std::istringstream numbers{std::string(take_part(bytes))};
  for (std::uint32_t call = 0; input.calls.size() < max_calls && numbers >> call;)
    input.calls.push_back(call);
  while (!bytes.empty()) input.atlases.emplace_back(take_part(bytes));
  return input;
}

std::string Input::bytes() const {
  std::string text = document + std::string(separator);
  for (const std::uint32_t call : calls) text += std::to_string(call) + ' ';
  for (const std::string& atlas : atlases) text.append(separator).append(atlas);
  return text;
}

json::Value tree_of_json(std::string_view bytes) {
  json::Document document;
  return json::Value(document.parse(decode_text(bytes, "input"), "input"));
}

std::string json_of_tree(const json::Value& tree) {
  return json::to_text(tree);
}

std::vector<std::filesystem::path> fixtures(std::string_view folder, std::string_view ending) {
  std::vector<std::filesystem::path> files;
  const auto root = std::filesystem::path(RIGPROOF_SOURCE_DIR) / "fixtures" / folder;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
    if (entry.path().string().ends_with(ending)) files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

Input seed_of(const std::filesystem::path& file, const std::vector<std::filesystem::path>& atlases) {
  Input input = Input::parse(read_file(file));
  for (const std::filesystem::path& atlas : atlases) input.atlases.push_back(read_file(atlas));
  return input;
}

}  // namespace rigproof::fuzz
