#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/names.h"
#include "rigproof/math.h"
#include "rigproof/openbone/notices.h"

namespace rigproof::openbone::model {

struct Input {
  enum class Type : std::uint8_t { boolean, number, string, trigger };
  Type type = Type::boolean;
  InputValue initial;
  /// The bus whose mute it is.
  Index mutes = none;
  /// Its place in Document::number_inputs.
  Index number = none;
};

/// One thing that a listener does, or that a state does as it is entered or left.
struct Action {
  enum class Type : std::uint8_t {
    set_input,
    toggle_input,
    fire,
    report_event,
    run_script,
    play_sound,
    stop_sound,
    set_emitter,
    emit_particles,
    set_mute,
  };
  Type type = Type::set_input;
  /// The input, event, script, sound, slot or bus.
  Index object = none;
  /// The input's value, the function's name or the switch. Unset toggles a mute.
  std::optional<InputValue> value;
  /// The volume, the fade or the count.
  std::optional<double> amount;
};

struct Condition {
  enum class Test : std::uint8_t { equal, unequal, greater, less, at_least, at_most };
  Index input = none;
  Test test = Test::equal;
  /// Of a string input's type where the test is for equality.
  InputValue value;
};

struct Transition {
  Index to = none;
  std::vector<Condition> conditions;
  double duration = 0;
  std::optional<double> exit_time;
};

struct State {
  enum class Type : std::uint8_t { animation, blend, exit };
  struct Entry {
    double value;
    Index animation;
  };
  Type type = Type::animation;
  /// Sorted by value. A plain state has one.
  std::vector<Entry> entries;
  Index blend_input = none;
  bool loop = true;
  double speed = 1;
  std::vector<Action> on_enter;
  std::vector<Action> on_exit;
  std::vector<Index> scripts;
  std::vector<Transition> transitions;
  Index on_complete = none;
  std::string audio_source;
};

struct Layer {
  std::string name;
  Names state_names;
  std::vector<State> states;
  Index entry = none;
  std::vector<Transition> from_any_state;
};

struct PointerListener {
  enum class Trigger : std::uint8_t { down, up, move, click, enter, exit };
  std::string name;
  /// `none` listens everywhere.
  Index slot = none;
  Trigger trigger = Trigger::down;
  std::vector<Action> actions;
  std::string audio_source;
};

struct Binding {
  enum class Target : std::uint8_t { bone, alpha, color, constraint };
  Index input = none;
  Target target = Target::bone;
  Index object = none;
  std::uint8_t channel = 0;
  double in_min = 0;
  double in_max = 1;
  double out_min = 0;
  double out_max = 1;
  Color color_min;
  Color color_max;
};

struct Machine {
  Names input_names;
  std::vector<Input> inputs;
  std::vector<Layer> layers;
  std::vector<PointerListener> listeners;
  std::vector<Binding> bindings;
  std::vector<Index> scripts;
};

}  // namespace rigproof::openbone::model
