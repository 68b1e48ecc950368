#pragma once

#include <fmt/core.h>

#include <initializer_list>
#include <string>
#include <vector>

#include "rigproof/openbone/instance.h"
#include "testing.h"

// Small documents for tests. Expected values are worked out from the specification, not taken from a run.
namespace rigproof::openbone::test {

using testing::error_of;
using testing::has;

/// `skeleton` and `rest` are the members of the skeleton and the further members of the document.
inline std::string document(std::string_view skeleton, std::string_view rest = {}) {
  return fmt::format(R"({{"format": "openbone", "version": 1, "skeleton": {{{}}}{}{}}})", skeleton,
                     rest.empty() ? "" : ",", rest);
}

inline Instance rig(std::string_view skeleton, std::string_view rest = {}, const ScriptLimits& limits = {}) {
  return Instance(Asset::parse(document(skeleton, rest), "test.obone"), limits);
}

/// A skeleton with the bone `b`, and on it the slot `s`, which shows the attachment `a`.
inline std::string showing(std::string_view attachment, std::string_view bone = {}) {
  return fmt::format(
      R"("bones": [{{"id": "b"{}{}}}], "slots": [{{"id": "s", "bone": "b", "attachment": "a"}}],
                        "skins": [{{"id": "default", "attachments": {{"s": {{"a": {{{}}}}}}}}}])",
      bone.empty() ? "" : ",", bone, attachment);
}

/// A timeline that goes from `from` to `to` in one second.
inline std::string ramp(std::string_view target, std::string_view id, std::string_view property, double from,
                        double to) {
  return fmt::format(
      R"({{"target": "{}", "id": "{}", "property": "{}", "keys": [{{"time": 0, "value": {}}}, {{"time": 1, "value": {}}}]}})",
      target, id, property, from, to);
}

inline void check_near(std::span<const double> actual, std::initializer_list<double> expected,
                       double margin = 1e-5) {
  REQUIRE(actual.size() == expected.size());
  for (std::size_t i = 0; i < actual.size(); ++i) {
    INFO("number " << i);
    CHECK(actual[i] == Approx(expected.begin()[i]).margin(margin).epsilon(0));
  }
}

/// `expected` is by columns: a, b, c, d, x, y.
inline void check_near(const Matrix& m, std::initializer_list<double> expected, double margin = 1e-9) {
  check_near(std::vector{m.a, m.b, m.c, m.d, m.x, m.y}, expected, margin);
}

inline void check_near(const Color& color, std::initializer_list<double> expected) {
  check_near(std::vector{color.r, color.g, color.b, color.a}, expected, 1e-9);
}

/// Writes down what an instance reports, in words.
class Log {
 public:
  explicit Log(Instance& instance) {
    instance.on<Event>([this](const Event& event) { add(fmt::format("{}@{:g}", event.name, event.time)); });
    instance.on<AudioCommand>([this](const AudioCommand& command) {
      std::visit([this](const auto& held) { add(words(held)); }, command);
    });
    instance.on<ScriptLog>([this](const ScriptLog& log) { add(log.text); });
    instance.on<ScriptError>([this](const ScriptError& error) { add(error.message); });
  }
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  ~Log() = default;

  /// Everything since the last time.
  std::string take() { return std::exchange(text_, {}); }

 private:
  static std::uint64_t number(Voice voice) { return static_cast<std::uint64_t>(voice); }
  static std::string words(const PlaySound& play) {
    return fmt::format("play {} {} on {} x{:g} rate {:g}{} by {}", number(play.voice), play.sound, play.bus,
                       play.volume, play.rate, play.loop ? " looping" : "", play.source);
  }
  static std::string words(const StopSound& stop) {
    return fmt::format("stop {} over {:g}", number(stop.voice), stop.fade);
  }
  static std::string words(const FadeSound& fade) {
    return fmt::format("fade {} to {:g} over {:g}", number(fade.voice), fade.volume, fade.duration);
  }
  static std::string words(const MuteBus& mute) {
    return fmt::format("{} [{}]", mute.muted ? "mute" : "unmute", mute.bus);
  }
  void add(const std::string& entry) { text_ += (text_.empty() ? "" : "; ") + entry; }

  std::string text_;
};

inline constexpr std::string_view test_sounds = R"("audio": {
  "assets": [{"id": "wav", "name": "file", "duration": 0.5}], "buses": [{"id": "fx", "name": "sfx"}, {"id": "mus", "name": "music"}],
  "sounds": [{"id": "hum", "asset": "wav", "bus": "mus", "volume": 0.5, "loop": true, "fadeOut": 0.25}, {"id": "tick", "asset": "wav", "bus": "fx"}]})";

}  // namespace rigproof::openbone::test
