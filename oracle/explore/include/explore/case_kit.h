#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "explore/case.h"
#include "explore/random.h"
#include "run/format.h"

namespace rigproof::explore {

using Words = std::set<std::string_view>;

/// What the search asks of one case.
struct Recipe {
  /// The case should make each of these act on a frame, and use no other of the kit's features but those that
  /// they need. It may be empty: the search learns what a port lacks by asking for one feature at a time.
  Words features;
  /// Whether frames may land on keys and loop ends, where only a port that keeps time in doubles can agree.
  bool boundaries = true;

  [[nodiscard]] bool has(std::string_view feature) const { return features.contains(feature); }
};

/// What the keys of a format's trees mean to the edits that all formats share. Those remove any member of an
/// object and any item of an array that is not a number, and round any number that has decimals.
struct TreeRules {
  /// Numbers under these keys, also within arrays, are lengths, angles and scales: they are nudged to measure
  /// sensitivity, and lose digits even when whole. Never list the key of an index or a count.
  Words measures;
  /// Members that an editor always writes. They are never removed, though what they hold may be.
  Words kept;
  /// Nothing below these keys is edited.
  Words frozen;
  /// Arrays whose items are counted to tell a person the size of a case: `{"bone", "bone"}` gives "4 bones".
  /// The key is also matched as `PARENT/KEY`.
  struct Counted {
    std::string_view key;
    std::string_view noun;
  };
  std::vector<Counted> counted;
};

/// One small step towards a simpler case. It may make the case invalid, or throw: it is then dropped.
using Edit = std::function<void(Case&)>;
/// Lists the edits of one kind that a case allows. Any run of them may be applied together, last first.
/// Each must make the case simpler, so that shrinking ends.
using Pass = std::function<std::vector<Edit>(const Case&)>;

/// What a format supplies to `explore` and `shrink`. Any thread may call it.
class CaseKit {
 public:
  virtual ~CaseKit() = default;

  [[nodiscard]] virtual const run::Format& format() const = 0;
  /// True for a format that has no live reference: a port is then compared with our runtime.
  [[nodiscard]] virtual bool native_is_yardstick() const { return false; }

  /// The format's features that a recipe may ask for. The search aims at their pairs.
  [[nodiscard]] virtual std::vector<std::string_view> features() const = 0;
  /// A small valid case that depends on nothing but the arguments. The reference must be able to play it.
  [[nodiscard]] virtual Case generate(Random& random, const Recipe& recipe) const = 0;

  [[nodiscard]] virtual const TreeRules& tree_rules() const = 0;
  /// Edits that know the format, coarsest first. They run after those of steps and before those of trees.
  [[nodiscard]] virtual std::vector<Pass> passes() const { return {}; }
  /// Runs after every edit, to drop or renumber what refers to something that is gone.
  virtual void repair(Case& /*edited*/) const {}
  /// What shrinking cannot reach in this case, as a sentence for the user. Empty if there is nothing to say.
  [[nodiscard]] virtual std::string limits(const Case& /*shrunk*/) const { return {}; }

  /// The files of a real asset, without rig and steps. Throws Error, saying why, if they cannot be shrunk.
  /// Unless overridden, each file is read as JSON.
  [[nodiscard]] virtual Case read(const run::AssetFiles& files) const;
  /// A file's content. Unless overridden, its tree as JSON, or its bytes if it has no tree.
  [[nodiscard]] virtual std::string encode(const Document& document, bool for_people) const;
};

/// Reads a JSON file into a document of the same file name. Throws Error.
Document read_json_document(const std::filesystem::path& path);

}  // namespace rigproof::explore
