#include <fmt/core.h>

#include <cmath>
#include <set>

#include "load/reader.h"
#include "rigproof/support/numbers.h"
#include "rigproof/support/text.h"

namespace rigproof::spriter {
namespace {

/// Ends a repeated name in `#2`, `#3` and so on, so that each item can be asked for.
template <class Named>
void make_names_unique(std::vector<Named>& items) {
  std::map<std::string, int> counts;
  for (Named& item : items) {
    for (int count = 0; (count = ++counts[item.name]) > 1;) item.name += fmt::format("#{}", count);
  }
}

/// As the editor writes it for Construct.
std::optional<Region> read_stated_region(const Element& file) {
  const std::optional<double> width = file.number("aw");
  const std::optional<double> height = file.number("ah");
  if (!width || !height) return std::nullopt;
  if (*width < 0 || *height < 0) file.fail("`aw` and `ah` must be 0 or more");
  return Region{{file.number("ax", 0), file.number("ay", 0)},
                {*width, *height},
                {file.number("axoff", 0), file.number("ayoff", 0)},
                file.boolean("arot", false)};
}

File read_file_entry(const Element& element) {
  File file;
  file.texture = file.name = read_name(element);
  file.is_sound = element.text("type") == "sound";
  file.size = {element.number("width", 0), element.number("height", 0)};
  file.lacks_size = file.size == Point{};
  file.pivot = {element.number("pivot_x", 0), 1 - element.number("pivot_y", 1)};
  file.states_pivot_y = element.number("pivot_y").has_value();
  file.states_region = element.has_any({"ax", "ay", "aw", "ah", "atlas_x", "atlas_y"});
  if (file.states_region) file.region = read_stated_region(element);
  return file;
}

void read_folders(const Element& root, ProjectReader& reader) {
  const std::vector<Element> folders = root.children("folder");
  reader.folders = Ids("folder", folders);
  Project& project = reader.project;
  for (const Element& folder : folders) {
    const auto atlas = static_cast<std::size_t>(folder.integer("atlas", -1));
    Ids& ids = reader.files.emplace_back("file in that folder");
    for (const Element& element : folder.children("file")) {
      ids.add(element, static_cast<Index>(project.files.size()));
      File& file = project.files.emplace_back(read_file_entry(element));
      if (atlas < project.atlas_names.size()) file.atlas_name = project.atlas_names[atlas];
    }
  }
}

/// The editor writes a size of 0 for an image that it could not open, but may list it again from an atlas.
void fill_in_sizes(std::vector<File>& files) {
  std::map<std::string_view, Point> sizes;
  for (const File& file : files) {
    if (!file.lacks_size) sizes[file.name] = file.size;
  }
  for (File& file : files) {
    if (file.lacks_size) file.size = sizes[file.name];
  }
}

VariableDefinition read_variable(const Element& element, const std::string& object) {
  VariableDefinition variable{object, read_name(element)};
  const std::string type = element.text("type").value_or("");
  if (type == "string") {
    variable.type = VariableType::text;
    variable.text = element.text("default").value_or("");
    return variable;
  }
  if (type != "int" && type != "float") {
    element.fail(fmt::format("`type` must be int, float or string, not {}", excerpt(type, 40)));
  }
  variable.type = type == "int" ? VariableType::integer : VariableType::real;
  variable.number = element.text("default") == "" ? 0 : element.number("default", 0);
  if (variable.type == VariableType::integer) variable.number = std::floor(variable.number);
  return variable;
}

void read_variables(const Element& owner, const std::string& object, Entity& entity, Ids& ids) {
  for (const Element& element : owner.list("var_defs")) {
    ids.add(element, static_cast<Index>(entity.variables.size()));
    entity.variables.push_back(read_variable(element, object));
  }
}

void read_object_info(const Element& element, EntityReader& reader) {
  // The editor prefixes `name` with the entity's, and then keeps the timeline's name in `realname`.
  const std::string name = read_name(element, element.text("realname") ? "realname" : "name");
  reader.infos_by_name.emplace(name, static_cast<Index>(reader.infos.size()));
  ObjectInfo& info = reader.infos.emplace_back();
  info.size = {element.number("w", 0), element.number("h", 0)};
  info.pivot = {element.number("pivot_x", 0), 1 - element.number("pivot_y", 0)};
  read_variables(element, name, reader.entity, info.variables);
}

CharacterMap read_character_map(const Element& element, const ProjectReader& reader) {
  CharacterMap map{read_name(element)};
  const std::vector<File>& files = reader.project.files;
  for (const Element& entry : element.children("map")) {
    const bool hides = entry.integer("target_folder", -1) == -1 || entry.integer("target_file", -1) == -1;
    const Index from = reader.file(entry);
    const Index to = hides ? none : reader.file(entry, "target_folder", "target_file");
    if (!hides && files[from].is_sound != files[to].is_sound) entry.fail("it swaps an image and a sound");
    map.swaps.push_back({from, to});
  }
  return map;
}

std::vector<std::string> names_in(const Entity& entity, std::vector<Ref> MainlineKey::*refs) {
  std::vector<bool> used(entity.objects.size());
  for (const Animation& animation : entity.animations) {
    for (const MainlineKey& key : animation.mainline) {
      for (const Ref& ref : key.*refs) used[animation.timelines[ref.timeline].object] = true;
    }
  }
  std::vector<std::string> names;
  std::set<std::string_view> seen;
  for (std::size_t i = 0; i < used.size(); ++i) {
    if (used[i] && seen.insert(entity.objects[i]).second) names.push_back(entity.objects[i]);
  }
  return names;
}

Entity read_entity(const Element& element, ProjectReader& shared) {
  EntityReader reader{shared};
  Entity& entity = reader.entity;
  entity.name = read_name(element);
  read_variables(element, "", entity, reader.variables);
  for (const Element& info : element.children("obj_info")) read_object_info(info, reader);
  for (const Element& map : element.children("character_map")) {
    entity.character_maps.push_back(read_character_map(map, shared));
  }
  for (const Element& animation : element.children("animation")) {
    entity.animations.push_back(read_animation(animation, reader));
  }
  entity.bone_names = names_in(entity, &MainlineKey::bones);
  entity.object_names = names_in(entity, &MainlineKey::objects);
  make_names_unique(entity.character_maps);
  make_names_unique(entity.animations);
  return std::move(entity);
}

}  // namespace

std::vector<std::string> read_atlas_names(const Element& root) {
  std::vector<std::string> names;
  for (const Element& atlas : root.list("atlas")) names.push_back(read_name(atlas));
  return names;
}

Project read_project(const Source& source) {
  const Document document(source);
  const Element root = document.root();
  if (root.text("min")) root.fail("its names are minimised; use the file that the editor saved");
  const std::vector<Element> entities = root.children("entity");
  if (entities.empty()) root.fail("there is no entity, so this is not a Spriter project that can be played");

  ProjectReader reader;
  Project& project = reader.project;
  project.source = source.name;
  for (const char* key : {"scml_version", "scon_version"}) {
    const std::string version = root.text(key).value_or("");
    double number = 0;
    from_chars(version.data(), version.data() + version.size(), number);
    if (number > 1)
      note_unread(project, fmt::format("whatever version {} adds to 1.0", excerpt(version, 40)));
  }
  project.atlas_names = read_atlas_names(root);
  read_folders(root, reader);
  fill_in_sizes(project.files);
  const std::vector<Element> tags = root.list("tag_list");
  reader.tags = Ids("tag", tags);
  for (const Element& tag : tags) project.tags.push_back(read_name(tag));

  // A sub-entity may come later in the file than its host.
  reader.entities = Ids::allowing_repeats("entity", entities);
  for (const Element& entity : entities) {
    reader.animations.push_back(
        Ids::allowing_repeats("animation of that entity", entity.children("animation")));
  }
  for (const Element& entity : entities) project.entities.push_back(read_entity(entity, reader));
  make_names_unique(project.entities);
  check_nesting(project, entities);
  return std::move(project);
}

}  // namespace rigproof::spriter
