#pragma once

#include <string>

#include "rigproof/math.h"
#include "script/script_value.h"

// OpenBone does not check a script's arguments, so each means what JavaScript makes of it.
namespace rigproof::openbone {

/// `Number(value)`, `String(value)` and `Boolean(value)`.
double coerced_number(const ScriptValue& value);
std::string coerced_string(const ScriptValue& value);
bool coerced_boolean(const ScriptValue& value);

/// Two hexadecimal digits to a channel, by `parseInt`: a channel without any is NaN, and the rest is ignored.
Color coerced_color(std::string text);

/// Fit for a game: half of a surrogate pair becomes U+FFFD.
std::string well_formed(std::string text);

}  // namespace rigproof::openbone
