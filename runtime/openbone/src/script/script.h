#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "model/names.h"
#include "rigproof/openbone/instance.h"
#include "script/script_value.h"

namespace rigproof::openbone {

/// The methods of the global `ob`, which is all that a script can reach.
enum class ScriptCall : std::uint8_t {
  time,
  input,
  set_input,
  fire,
  emit,
  bone,
  set_bone,
  slot,
  pointer,
  log
};
inline constexpr std::array<const char*, 10> script_call_names{
    "time", "input", "setInput", "fire", "emit", "bone", "setBone", "slot", "pointer", "log"};

class ScriptHost {
 public:
  virtual ~ScriptHost() = default;

  /// Nullopt is `undefined`. An Error becomes an exception inside the script.
  virtual std::optional<ScriptValue> serve(std::string_view script, ScriptCall call,
                                           const ScriptArray& arguments) = 0;
  virtual void report(ScriptError error) = 0;
};

/// One script, in a JavaScript engine of its own. Values cross as JSON, and failures go to the host.
class Script {
 public:
  /// Runs the top level of the code. `name` and `host` outlive the script.
  Script(std::string_view name, const std::string& code, Index index, const ScriptLimits& limits,
         ScriptHost& host);
  Script(const Script&) = delete;
  Script& operator=(const Script&) = delete;
  ~Script();

  /// False if there is no such global function, or the script failed to load. `function` outlives the
  /// instance's notices.
  bool call(std::string_view function, const ScriptValue* argument);

  [[nodiscard]] Index index() const { return index_; }

 private:
  class Sandbox;
  std::unique_ptr<Sandbox> sandbox_;
  Index index_;
};

}  // namespace rigproof::openbone
