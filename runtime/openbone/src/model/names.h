#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace rigproof::openbone {

using Index = std::uint32_t;
inline constexpr Index none = std::numeric_limits<Index>::max();

namespace model {

/// The ids and names of one list of things. Each look-up gives an index into that list, or `none`.
class Names {
 public:
  /// False if the id is taken.
  bool add(std::string_view id, std::string_view name);

  [[nodiscard]] Index by_id(std::string_view id) const;
  /// By id, and otherwise the first of that name.
  [[nodiscard]] Index find(std::string_view id_or_name) const;
  /// The first that has it as its id or as its name.
  [[nodiscard]] Index first(std::string_view id_or_name) const;
  /// As `find`, but throws an Error that lists the names.
  [[nodiscard]] Index require(std::string_view id_or_name, std::string_view kind) const;

  [[nodiscard]] const std::string& id(Index index) const { return ids_.all()[index]; }
  [[nodiscard]] const std::string& name(Index index) const { return names_.all()[index]; }
  [[nodiscard]] const std::vector<std::string>& all() const { return names_.all(); }
  [[nodiscard]] Index size() const { return static_cast<Index>(names_.all().size()); }

 private:
  /// Strings in order, which are indexed only once there are too many to look through.
  class List {
   public:
    void add(std::string_view text);
    /// The first, or `none`.
    [[nodiscard]] Index find(std::string_view text) const;
    [[nodiscard]] const std::vector<std::string>& all() const { return texts_; }

   private:
    std::vector<std::string> texts_;
    std::map<std::string, Index, std::less<>> places_;
  };

  List ids_;
  List names_;
};

}  // namespace model
}  // namespace rigproof::openbone
