#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "draw/hit_areas.h"
#include "play/inputs.h"
#include "play/overrides.h"
#include "play/playhead.h"
#include "script/script.h"

namespace rigproof::openbone {

/// The parts of an instance that a state machine works on. They outlive it.
struct MachineContext {
  Rig& rig;
  Overrides& overrides;
  HitAreas& hit_areas;
  Mixer& mixer;
  Outbox& outbox;
  const ScriptLimits& limits;
};

/// A running state machine. Its parts are in machine.cpp (layers and states), machine_pointer.cpp (listeners
/// and actions) and machine_scripts.cpp (what scripts can do).
class Machine final : private ScriptHost {
 public:
  struct Visit {
    Index state = none;
    Playhead playhead;
  };
  struct Layer {
    std::optional<Visit> current;
    std::optional<Visit> outgoing;
    Fade fade;
    bool exited = false;
    std::vector<std::unique_ptr<Script>> scripts;
  };

  Machine(const MachineContext& context, Index index);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  ~Machine() override = default;

  // A frame is these three, with the rig solved before the last.
  void advance(double seconds);
  void apply() const;
  void report_events();

  void pointer(PointerAction action, Point at) { pointer_queue_.push_back({action, at}); }

  [[nodiscard]] Index index() const { return index_; }
  [[nodiscard]] const model::Machine& data() const { return data_; }
  [[nodiscard]] Inputs& inputs() { return inputs_; }
  [[nodiscard]] const Inputs& inputs() const { return inputs_; }
  [[nodiscard]] const std::vector<Layer>& layers() const { return layers_; }
  [[nodiscard]] const std::vector<LayerState>& states() const { return states_; }

  /// The one whose keys fire, and against which exit times count. `none` if the layer plays nothing.
  [[nodiscard]] Index leading_animation(Index layer) const;

  /// What happened in the latest frame, and what scripts have done at any time. Only diagnosis asks.
  struct Activity {
    Index listener = none;
    Index script = none;
    bool transition = false;
    bool script_has_emitted = false;
  };
  [[nodiscard]] const Activity& activity() const { return activity_; }

 private:
  /// A state's one animation twice, or the two that its input lies between.
  struct Blend {
    Index lower = none;
    Index upper = none;
    double share = 0;
  };
  struct PointerEvent {
    PointerAction action = PointerAction::move;
    Point at;
  };
  /// What a script gave to `ob.emit`.
  struct Emitted {
    std::string name;
    std::string text;
    /// Scripts get these back as they were, of whatever type.
    ScriptObject members;
  };
  struct FiredEvent {
    Event event;
    /// `none` for a name that a script made up.
    Index type = none;
    std::shared_ptr<const Emitted> emitted;
  };

  void start();
  void enter(Index layer, Index state, double fade);
  void settle(Index layer);
  void advance_layer(Index layer, double seconds);
  void apply_visit(Index layer, const Visit& visit, Layering how) const;
  [[nodiscard]] const model::Transition* ready_transition(Index layer) const;
  [[nodiscard]] Blend blend_of(Index layer, const Visit& visit) const;
  [[nodiscard]] double progress(Index layer) const;

  void handle_pointer(const PointerEvent& event);
  bool triggers(Index listener, const PointerEvent& event);
  void perform(const std::vector<model::Action>& actions, std::string_view source, SoundOwner owner);
  void perform(const model::Action& action, std::string_view source, SoundOwner owner);
  /// Plays the event's sound, and gives the event as the document declares it.
  FiredEvent raise(Index type);

  std::unique_ptr<Script> load_script(Index script);
  Script& shared_script(Index script);
  void call_script(Script& script, std::string_view function, const ScriptValue* argument = nullptr);
  /// The machine's scripts and then, if `states_too`, those of each layer's state.
  void call_scripts(std::string_view function, const ScriptValue& argument, bool states_too);
  void tell_scripts(const FiredEvent& fired);
  void tell_scripts(const PointerEvent& event);
  std::optional<ScriptValue> serve(std::string_view script, ScriptCall call,
                                   const ScriptArray& arguments) override;
  void report(ScriptError error) override { context_.outbox.post(std::move(error)); }
  void emit_from_script(const ScriptValue& name, const ScriptValue& payload);
  [[nodiscard]] std::optional<ScriptValue> input_for_script(Index input) const;
  [[nodiscard]] Index input_named_by_script(const ScriptValue& name) const;
  /// `value` is null where the script gave none.
  void set_input_from_script(Index input, const ScriptValue* value);

  MachineContext context_;
  const model::Document& doc_;
  Index index_;
  const model::Machine& data_;
  Inputs inputs_;
  std::vector<Layer> layers_;
  std::vector<LayerState> states_;
  bool started_ = false;
  double elapsed_ = 0;
  Activity activity_;

  std::vector<PointerEvent> pointer_queue_;
  Point pointer_at_;
  bool pointer_down_ = false;
  /// By listener: pressed, for a click; hovered, for enter and exit.
  std::vector<bool> armed_;

  std::vector<FiredEvent> fired_;
  std::vector<FiredEvent> reporting_;
  std::map<Index, std::unique_ptr<Script>> shared_scripts_;
  /// String inputs as scripts set them, so that one can join the halves of a surrogate pair again.
  std::map<Index, std::string> texts_from_scripts_;
};

}  // namespace rigproof::openbone
