#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "load/element.h"
#include "model.h"

// What the parts of the reader share.
namespace rigproof::spriter {

inline constexpr std::size_t max_nesting_depth = 16;
/// Of one entity, with those of its sub-entities.
inline constexpr std::size_t max_objects = 100'000;
/// Keys of events, sounds, variables and tags in an animation, with those of its sub-entities. One step may
/// report each many times.
inline constexpr std::size_t max_line_keys = 100'000;
inline constexpr std::size_t max_name_bytes = 1024;
/// Of all those objects' names, as `host/child`.
inline constexpr std::size_t max_total_name_bytes = std::size_t{32} << 20;

/// Turns the ids of one list of elements into indices. An element without an id has its position as one.
class Ids {
 public:
  explicit Ids(std::string_view kind) : kind_(kind) {}
  Ids(std::string_view kind, std::span<const Element> elements);
  /// For lists that few files refer to, so that a repeated id does no harm. The first counts.
  static Ids allowing_repeats(std::string_view kind, std::span<const Element> elements);

  /// Makes the element's id stand for `index`. Throws if it is taken.
  void add(const Element& element, Index index);
  /// None if there is no such id.
  [[nodiscard]] Index find(int id) const;
  /// What the attribute refers to. Throws if that is missing. A missing attribute is 0.
  [[nodiscard]] Index follow(const Element& element, const char* attribute) const;

 private:
  /// False if the id is taken.
  bool insert(int id, Index index);
  [[nodiscard]] std::size_t size() const { return counted_.size() + others_.size(); }

  std::string_view kind_;
  /// For the ids that count up from 0, as nearly all do.
  std::vector<Index> counted_;
  std::map<int, Index> others_;
};

struct ProjectReader {
  Project project;
  Ids folders{"folder"};
  /// For each folder. They give indices into `Project::files`.
  std::vector<Ids> files;
  Ids tags{"tag"};
  Ids entities{"entity"};
  /// For each entity.
  std::vector<Ids> animations;

  [[nodiscard]] Index file(const Element& element, const char* folder_key = "folder",
                           const char* file_key = "file") const;
};

/// An `obj_info` element.
struct ObjectInfo {
  Point size;
  Point pivot{0, 1};
  Ids variables{"variable of this object"};
};

struct EntityReader {
  ProjectReader& shared;
  Entity entity;
  Ids variables{"variable"};
  std::vector<ObjectInfo> infos;
  std::map<std::string, Index> infos_by_name;
  /// By name, and by how often the animation had that name before.
  std::map<std::pair<std::string, int>, Index> objects;

  /// That of a timeline or an event line, or nullptr.
  [[nodiscard]] const ObjectInfo* info_of(const Element& line) const;
};

Project read_project(const Source& source);
std::vector<std::string> read_atlas_names(const Element& root);
Animation read_animation(const Element& element, EntityReader& reader);
/// Fills `lines` and `object_lines`.
void read_lines(const Element& element, const EntityReader& reader, Animation& animation);

/// Notes content that would change the result. Each `what` is listed once, with the first `owner` of any.
void note_unread(Project& project, const std::string& what, std::string_view owner = {});

std::string read_name(const Element& element, const char* attribute = "name");
Curve read_curve(const Element& key);
/// Throws if the key comes before `earliest`, which then becomes its time.
double read_time(const Element& key, double& earliest);

/// Throws if an entity contains itself, or its sub-entities exceed the limits. `elements` are the entities.
void check_nesting(const Project& project, std::span<const Element> elements);

/// Gives each image its region in the atlases, where it has one.
void apply_atlases(Project& project, std::span<const Source> atlases);

/// The files of these names, from the project's folder, that exist.
std::vector<std::filesystem::path> existing_beside(const std::filesystem::path& file,
                                                   std::vector<std::string> names);

struct AssetMaker {
  static Asset of(Project project) { return Asset(std::make_shared<const Project>(std::move(project))); }
};

}  // namespace rigproof::spriter
