#include "kit/draft.h"

namespace rigproof::openbone::harness {
namespace {

using scenarios::Step;

json::Value new_state(Draft& draft, std::string_view name) {
  json::Value state = Draft::named(name, {{"type", "animation"},
                                          {"animation", name},
                                          {"loop", draft.has("loop")},
                                          {"speed", draft.random.pick({1, 1, 2})},
                                          {"x", 0},
                                          {"y", 0}});
  if (draft.has("audio"))
    Draft::append(
        state, "sounds",
        json::Object{{"sound", "hum"}, {"on", draft.random.pick({"enter", "exit"})}, {"action", "play"}});
  return state;
}

json::Value new_layer(Draft& draft) {
  explore::Random& random = draft.random;
  json::Value first = new_state(draft, "one");
  if (draft.has("blend-state")) {
    explore::erase_member(first, "animation");
    first["type"] = "blend1d";
    first["blendInput"] = "level";
    first["blend"] = json::Array{json::Object{{"animation", "two"}, {"value", 2}},
                                 json::Object{{"animation", "one"}, {"value", 0}}};
  }
  json::Value layer = Draft::named(
      "base", {{"entry", "one"}, {"states", json::Array{first}}, {"transitions", json::Array{}}});
  if (!draft.has("transition")) return layer;
  json::Value& second = Draft::append(layer, "states", new_state(draft, "two"));
  if (random.chance(0.3)) second["onComplete"] = "one";
  const auto add = [&](const char* from, const char* to, json::Object condition, json::Value exit_time) {
    Draft::append(layer, "transitions",
                  json::Object{{"id", std::string("to-") + to},
                               {"from", from},
                               {"to", to},
                               {"conditions", json::Array{std::move(condition)}},
                               {"duration", draft.has("cross-fade") ? 0.15 : 0},
                               {"exitTime", std::move(exit_time)}});
  };
  add(random.pick({"one", "@any"}), "two", {{"input", "go"}, {"op", "=="}, {"value", true}}, nullptr);
  add("two", "one", {{"input", "level"}, {"op", random.pick({">", "<=", "!="})}, {"value", 1}}, 0.3);
  return layer;
}

json::Value new_listener(Draft& draft) {
  explore::Random& random = draft.random;
  json::Array actions{json::Object{{"type", "setInput"}, {"input", "level"}, {"value", random.number(0, 2)}}};
  if (draft.has("event")) actions.emplace_back(json::Object{{"type", "reportEvent"}, {"event", "cue"}});
  if (draft.has("audio"))
    actions.emplace_back(json::Object{{"type", "setMute"}, {"bus", "sfx"}, {"muted", "toggle"}});
  if (draft.has("particles"))
    actions.emplace_back(json::Object{{"type", "emitParticles"}, {"slot", "emitter"}, {"count", 2}});
  draft.add_slot(
      "button", json::Object{{"type", "boundingBox"},
                             {"vertices", json::Array{-900, -900, 900, -900, 900, 900, -900, 900}}})["bone"] =
      "root";
  return Draft::named("touch", {{"slot", "button"},
                                {"event", random.pick({"down", "up", "move", "click", "enter", "exit"})},
                                {"actions", std::move(actions)}});
}

class StepWriter {
 public:
  explicit StepWriter(Draft& draft)
      : draft_(draft),
        random_(draft.random),
        step_(draft.boundaries ? random_.pick({0.05, 0.1, 1.0 / 15}) : 0.0625) {}

  std::vector<Step> write() {
    if (draft_.has("placement")) {
      add({{"place", json::Array{random_.number(-50, 50), random_.number(-50, 50),
                                 random_.pick({1.0, -1.0, 2.0}), random_.pick({1.5, -0.5})}}});
    }
    if (draft_.has("bounding-box")) {
      add({{"query",
            json::Object{{"points", json::Array{draft_.numbers(2, -40, 40), draft_.numbers(2, -40, 40)}},
                         {"segments", json::Array{draft_.numbers(4, -80, 80)}},
                         {"others", json::Array{draft_.numbers(2, -40, 40)}}}}});
    }
    play_tracks();
    if (draft_.has("state-machine")) run_machine();
    return std::move(steps_);
  }

 private:
  void add(json::Object fields) { steps_.push_back(Step::of(std::move(fields))); }
  void advance(std::size_t frames) { steps_.push_back(Step::advance(step_, frames)); }
  /// A tiny first step keeps a new clock's later frames off its keys.
  void start_clock(std::size_t frames) {
    steps_.push_back(Step::advance(draft_.boundaries ? 0 : 1.0 / 2048));
    advance(frames);
  }

  void play_tracks() {
    const int times = draft_.has("loop") ? 0 : 1;
    add({{"play", "one"}, {"times", times}});
    if (draft_.has("tracks")) {
      add({{"play", "two"}, {"times", times}, {"layer", 1}});
      add({{"weight", random_.pick({0.3, 0.7})}, {"layer", 1}});
      add({{"speed", draft_.has("loop") ? random_.pick({2, -1}) : 2}, {"layer", 1}});
    }
    if (draft_.has("queue"))
      add({{"queue", "two"},
           {"times", times},
           {"delay", 0.3},
           {"duration", draft_.has("cross-fade") ? 0.15 : 0}});
    start_clock(4);
    if (draft_.has("skin")) add({{"skin", "other"}});
    advance(4);
    if (draft_.has("loop")) steps_.push_back(Step::advance(random_.pick({0.125, 0.125, 1.125})));
    if (draft_.has("cross-fade")) {
      add({{"fade", "one"}, {"duration", 0.15}, {"times", times}});
      start_clock(random_.pick({1, 3}));
      add({{"fade", "two"}, {"duration", 0.3}, {"times", times}});
      start_clock(4);
    }
    if (draft_.has("seek")) {
      add({{"seek", draft_.boundaries ? draft_.key_time() : random_.pick({0.0323, 0.1573, 0.2823})}});
      steps_.push_back(Step::advance(0));
      advance(1);
    }
  }

  void run_machine() {
    add({{"machine", "main"}});
    start_clock(2);
    add({{"input", "level"}, {"value", random_.number(-0.5, 2.5, 3)}});
    advance(2);
    if (draft_.has("listener")) {
      for (const char* action : {"move", "down", "up"})
        add({{"pointer", action}, {"x", random_.number(-9, 9)}, {"y", random_.number(-9, 9)}});
      add({{"pointer", "move"}, {"x", 9999}, {"y", 0}});
      advance(1);
    }
    if (!draft_.has("transition")) return;
    add({{"fire", "go"}});
    start_clock(5);
  }

  Draft& draft_;
  explore::Random& random_;
  double step_;
  std::vector<Step> steps_;
};

}  // namespace

void draft_cues(Draft& draft) {
  explore::Random& random = draft.random;
  if (draft.has("audio")) {
    const auto sound = [&](const char* name, bool loop) {
      return Draft::named(name, {{"asset", "tone"},
                                 {"bus", "sfx"},
                                 {"volume", random.number(0.2, 1)},
                                 {"rate", 1},
                                 {"loop", loop},
                                 {"fadeIn", 0.1},
                                 {"fadeOut", random.pick({0.0, 0.2})}});
    };
    draft.document["audio"] =
        json::Object{{"master", 1},
                     {"muted", false},
                     {"assets", json::Array{Draft::named("tone", {{"src", "tone.wav"}, {"duration", 0.33}})}},
                     {"buses", json::Array{Draft::named("sfx", {{"volume", 1}, {"muted", false}})}},
                     {"sounds", json::Array{sound("tick", false), sound("hum", true)}}};
  }
  if (draft.has("event")) {
    json::Value& event = Draft::append(draft.document, "events",
                                       Draft::named("cue", {{"int", 1}, {"float", 0.5}, {"string", "own"}}));
    if (draft.has("audio")) event["audio"] = "tick";
  }
  for (json::Value& animation : explore::list(draft.document, "animations")) {
    if (draft.has("audio"))
      Draft::append(
          animation, "audio",
          json::Object{
              {"time", random.pick({0.0, 0.2})}, {"sound", "hum"}, {"volume", random.number(0.2, 1)}});
    if (!draft.has("event")) continue;
    Draft::append(animation, "events",
                  json::Object{{"time", draft.key_time()}, {"event", "cue"}, {"int", random.integer(2, 9)}});
    Draft::append(animation, "events", json::Object{{"time", random.pick({0.0, 0.2})}, {"event", "cue"}});
  }
}

void draft_machine(Draft& draft) {
  explore::Random& random = draft.random;
  // Text shows an input's default even where no machine runs.
  if (!draft.has("state-machine") && !draft.has("text")) return;
  json::Value machine = Draft::named(
      "main", {{"inputs",
                json::Array{Draft::named("level", {{"type", "number"}, {"default", random.number(0, 2, 3)}}),
                            Draft::named("go", {{"type", "trigger"}, {"default", false}})}},
               {"layers", json::Array{new_layer(draft)}},
               {"bindings", json::Array{}},
               {"listeners", json::Array{}},
               {"scripts", json::Array{}}});
  if (draft.has("listener")) Draft::append(machine, "listeners", new_listener(draft));
  if (draft.has("binding")) {
    Draft::append(machine, "bindings",
                  json::Object{{"id", "bound"},
                               {"input", "level"},
                               {"target", "bone"},
                               {"object", "upper"},
                               {"property", random.pick({"x", "y", "rotation"})},
                               {"inMin", 0},
                               {"inMax", 2},
                               {"outMin", random.number(-40, 0)},
                               {"outMax", random.number(1, 40)}});
  }
  Draft::append(draft.document, "stateMachines", std::move(machine));
}

std::vector<Step> draft_steps(Draft& draft) {
  return StepWriter(draft).write();
}

}  // namespace rigproof::openbone::harness
