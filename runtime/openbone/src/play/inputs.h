#pragma once

#include <utility>
#include <vector>

#include "play/mixer.h"
#include "pose/rig.h"

namespace rigproof::openbone {

/// The values of a running machine's inputs, and what depends on them alone.
class Inputs {
 public:
  Inputs(const model::Machine& machine, Mixer& mixer, Outbox& outbox);

  /// Makes each input that owns a mute agree with its bus. If either is muted, both are.
  void adopt_mutes();
  void set(Index input, const InputValue& value);
  void fire(Index input);
  /// Goes through the input that owns the bus, if one does.
  void set_muted(Index bus, bool muted);

  /// A trigger always reads false.
  [[nodiscard]] const InputValue& operator[](Index input) const { return values_[input]; }
  /// Whether a value has changed since the last call.
  bool take_changed() { return std::exchange(changed_, false); }
  [[nodiscard]] bool allow(const model::Transition& transition) const;
  void consume_triggers(const model::Transition& transition);
  void clear_triggers() { fired_.assign(fired_.size(), false); }

  /// Gives the rig its number inputs and applies the bindings.
  void drive(Rig& rig) const;

 private:
  [[nodiscard]] bool holds(const model::Condition& condition) const;

  const model::Machine& machine_;
  Mixer& mixer_;
  Outbox& outbox_;
  std::vector<InputValue> values_;
  std::vector<bool> fired_;
  bool changed_ = false;
};

}  // namespace rigproof::openbone
