#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

// What a runtime can tell about its latest frame. Each format implements it in src/inspect/, which only
// reads, and which a game does not link.
namespace rigproof::inspect {

/// A part of a format that a port can get wrong by itself.
struct Feature {
  /// Short, lower case, with hyphens: `ik`, `bezier`, `deform`.
  std::string_view name;
  /// One sentence that tells a porter what to look at.
  std::string_view hint;
  /// The group of the trace in which it shows. It counts as exercised only where that group is compared.
  std::string_view group;
};

/// A named fault of a reference, which `--defects` reproduces. Our runtime has a switch for it.
struct Defect {
  std::string_view name;
  std::string_view summary;
  /// No fault, but a point on which runtimes disagree. Its switch takes the other way.
  bool is_choice = false;
};

/// One thing in a frame.
struct Subject {
  /// `bone`, `slot`, `order`, `event`, or another group's word.
  std::string kind;
  /// The bone's or slot's name in the trace, the event's name, or the path within another group.
  std::string name;
  /// What is wrong in it. For a bone `linear` or `position`; for a slot `vertices` or `color`; for an event
  /// its type; `missing` or `extra` for a bone or slot that only one side has.
  std::string part;
  /// In a further group that is a list, the index of the entry that is wrong.
  std::optional<std::size_t> entry;

  [[nodiscard]] bool is_one_sided() const { return part == "missing" || part == "extra"; }
};

/// A feature that acts on a thing at one moment.
struct Influence {
  std::string feature;
  /// Which instance of it: `IK constraint "leg" (two bones, target "foot")`.
  std::string detail;
};

struct Fact {
  std::string label;
  std::string value;

  friend bool operator==(const Fact&, const Fact&) = default;
};

/// Why one thing is as it is.
struct Inspection {
  /// The bones that the thing is computed from, by their names in the trace: parent, IK target, skin weights.
  /// Those of nested rigs are named as in `nested_bones`.
  std::vector<std::string> inputs;
  /// What acts on this part of the thing itself, not on its inputs. The most particular comes first.
  std::vector<Influence> influences;
  /// The playhead, the keys around it, the local pose.
  std::vector<Fact> facts;
};

/// What has acted, by names from the format's lists of features and defects.
struct Coverage {
  std::set<std::string_view> features;
  /// Defects and choices whose conditions arose, however they are switched.
  std::set<std::string_view> defects;
};

/// Looks into one instance, which must outlive it.
class Inspector {
 public:
  virtual ~Inspector() = default;

  /// Adds what acted on the latest frame. It is called after every frame, with one and the same `coverage`.
  virtual void note_coverage(Coverage& coverage) const = 0;
  /// What is known of one thing in the latest frame. An unknown name gets what is known of the whole rig.
  [[nodiscard]] virtual Inspection inspect(const Subject& subject) const = 0;
};

/// What it takes to plan a rig's scenarios, besides its RigInfo.
struct RigOutline {
  /// About how many numbers a frame has.
  std::size_t values_per_frame = 0;
  /// For each animation, the seconds into its first pass at which it has keys, ascending.
  std::vector<std::vector<double>> key_times;
};

}  // namespace rigproof::inspect
