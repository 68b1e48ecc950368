#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "explore/case_kit.h"
#include "explore/tree.h"

namespace rigproof::openbone::harness {

/// A case in the making. It starts with the bones `root`, `upper`, `lower` and `goal`, of which `lower` hangs
/// on `upper`, and with two empty animations of half a second: `one` and `two`.
struct Draft {
  Draft(explore::Random& source, explore::Words wanted, bool on_boundaries);

  [[nodiscard]] bool has(std::string_view feature) const { return features.contains(feature); }

  json::Value& skeleton() { return document.at("skeleton"); }
  /// Appends to the array under `key`, which it makes if need be.
  static json::Value& append(json::Value& owner, std::string_view key, json::Value item);
  /// An object with `name` as its id and its name, and then `members`.
  static json::Value named(std::string_view name, json::Object members);

  json::Value& add_bone(std::string_view name, json::Value parent);
  json::Value& bone(std::string_view name);
  /// A new slot on one of the arm's bones, showing the attachment under the name `a`.
  json::Value& add_slot(std::string_view name, json::Value attachment);
  void add_attachment(std::size_t skin, std::string_view slot, std::string_view name, json::Value attachment);
  /// Keys something in `one` and, unless it is to be mixed out, in `two`. `head` has the target, id and
  /// property.
  void add_timeline(const json::Object& head, const std::function<json::Value()>& value);
  void animate(std::string_view target, std::string_view id, std::string_view property, double low,
               double high);

  json::Value numbers(std::size_t count, double low, double high);
  json::Value color();
  /// A time for a key: a multiple of 0.1 s within the animations.
  double key_time() { return random.integer(0, 5) / 10.0; }

  explore::Random& random;
  explore::Words features;
  bool boundaries;
  json::Value document;
};

// The parts of a case, in the order in which they are added.
void draft_bones(Draft& draft);
void draft_constraints(Draft& draft);
void draft_attachments(Draft& draft);
void draft_cues(Draft& draft);
void draft_machine(Draft& draft);
std::vector<scenarios::Step> draft_steps(Draft& draft);

}  // namespace rigproof::openbone::harness
