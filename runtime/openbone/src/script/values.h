#pragma once

#ifdef RIGPROOF_QUICKJS

#include "script/quickjs_engine.h"
#include "script/script_value.h"

// Values between a script and its host. They are not parsed from text, since a string may hold half of a
// surrogate pair, which the host keeps as three bytes (WTF-8).
namespace rigproof::openbone {

/// `data` is a result of `JSON.parse`. Throws Error if it is nested too deeply or memory runs out.
ScriptValue value_for_host(JSContext* context, JSValue data, std::size_t depth = 0);
/// As if through JSON: a number that is not finite becomes null. It may be an exception.
JSValue value_for_script(JSContext* context, const ScriptValue& value);

}  // namespace rigproof::openbone

#endif
