#include "load/reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::spriter {

Ids::Ids(std::string_view kind, std::span<const Element> elements) : kind_(kind) {
  for (const Element& element : elements) add(element, static_cast<Index>(size()));
}

Ids Ids::allowing_repeats(std::string_view kind, std::span<const Element> elements) {
  Ids ids(kind);
  for (Index i = 0; i < elements.size(); ++i) ids.insert(elements[i].integer("id", static_cast<int>(i)), i);
  return ids;
}

void Ids::add(const Element& element, Index index) {
  const int id = element.integer("id", static_cast<int>(size()));
  if (!insert(id, index)) {
    element.fail(fmt::format("another {} already has the id {}", kind_, id));
  }
}

bool Ids::insert(int id, Index index) {
  if (find(id) != none) return false;
  if (id == std::ssize(counted_)) {
    counted_.push_back(index);
  } else {
    others_.emplace(id, index);
  }
  return true;
}

Index Ids::find(int id) const {
  if (id >= 0 && id < std::ssize(counted_)) return counted_[id];
  const auto found = others_.find(id);
  return found == others_.end() ? none : found->second;
}

Index Ids::follow(const Element& element, const char* attribute) const {
  const int id = element.integer(attribute, 0);
  if (const Index index = find(id); index != none) return index;
  std::vector<int> ends;
  if (!counted_.empty()) ends = {0, static_cast<int>(counted_.size()) - 1};
  if (!others_.empty()) ends.insert(ends.end(), {others_.begin()->first, others_.rbegin()->first});
  const std::string known =
      ends.empty() ? "there are none"
                   : fmt::format("the ids run from {} to {}", std::ranges::min(ends), std::ranges::max(ends));
  element.fail(fmt::format("`{}` is {}, but no {} has that id; {}", attribute, id, kind_, known));
}

Index ProjectReader::file(const Element& element, const char* folder_key, const char* file_key) const {
  return files[folders.follow(element, folder_key)].follow(element, file_key);
}

void note_unread(Project& project, const std::string& what, std::string_view owner) {
  constexpr std::size_t most = 16;
  const auto is_same = [&](const std::string& known) { return known.starts_with(what); };
  if (project.unread.size() == most || std::any_of(project.unread.begin(), project.unread.end(), is_same))
    return;
  project.unread.push_back(owner.empty() ? what : fmt::format("{} in {}", what, excerpt(owner, 60)));
  project.warnings.push_back("not read, so it plays without: " + project.unread.back());
}

const ObjectInfo* EntityReader::info_of(const Element& line) const {
  const int position = line.integer("obj", -1);
  if (position >= 0 && static_cast<std::size_t>(position) < infos.size()) return &infos[position];
  const auto found = infos_by_name.find(read_name(line));
  return found == infos_by_name.end() ? nullptr : &infos[found->second];
}

std::string read_name(const Element& element, const char* attribute) {
  std::string name = element.text(attribute).value_or("");
  if (name.size() > max_name_bytes) {
    element.fail(fmt::format("`{}` has {} bytes; the limit is {}", attribute, name.size(), max_name_bytes));
  }
  return name;
}

Curve read_curve(const Element& key) {
  const std::optional<std::string> name = key.text("curve_type");
  if (!name) return {};
  const auto found = std::find(curve_names.begin(), curve_names.end(), *name);
  if (found == curve_names.end()) {
    const std::vector<std::string> known(curve_names.begin(), curve_names.end());
    key.fail(unknown_name("curve_type", *name, known));
  }
  return {static_cast<CurveType>(found - curve_names.begin()),
          {key.number("c1", 0), key.number("c2", 0), key.number("c3", 0), key.number("c4", 0)}};
}

double read_time(const Element& key, double& earliest) {
  const double time = key.number("time", 0);
  if (time < earliest) {
    key.fail(fmt::format("the time {} is before {}; keys must be in order, from 0 on", time, earliest));
  }
  return earliest = time;
}

}  // namespace rigproof::spriter
