#include "script/script.h"

#include "rigproof/error.h"

#ifdef RIGPROOF_QUICKJS

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"
#include "script/own_stack.h"
#include "script/values.h"

namespace rigproof::openbone {
namespace {

bool is_identifier(std::string_view name) {
  const auto is_part = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c == '$'; };
  return !name.empty() && std::isdigit(static_cast<unsigned char>(name[0])) == 0 &&
         std::all_of(name.begin(), name.end(), is_part);
}

}  // namespace

class Script::Sandbox {
 public:
  Sandbox(std::string_view name, const std::string& code, const ScriptLimits& limits, ScriptHost& host)
      : name_(name), limits_(limits), host_(host), engine_(limits.memory_bytes, this) {
    JSContext* context = engine_.context();
    const JsValue global(context, JS_GetGlobalObject(context));
    const JSValue ob = JS_NewObject(context);
    for (int call = 0; call < static_cast<int>(script_call_names.size()); ++call) {
      JS_DefinePropertyValueStr(context, ob, script_call_names.at(call), method(call), JS_PROP_ENUMERABLE);
    }
    JS_PreventExtensions(context, ob);
    JS_DefinePropertyValueStr(context, global.get(), "ob", ob, 0);
    const JSValue console = JS_NewObject(context);
    JS_SetPropertyStr(context, console, "log", method(static_cast<int>(ScriptCall::log)));
    JS_SetPropertyStr(context, global.get(), "console", console);

    engine_.start_call(limits_.load_seconds);
    loaded_ = succeeded(engine_.evaluate(code, std::string(name_)), {});
  }

  [[nodiscard]] bool is_known_to_lack(std::string_view function) const {
    const auto entry = entries_.find(function);
    return !loaded_ ||
           (entry != entries_.end() && JS_IsFunction(engine_.context(), entry->second.get()) == 0);
  }

  bool call(std::string_view function, const ScriptValue* argument) {
    auto entry = entries_.find(function);
    if (entry == entries_.end()) entry = entries_.emplace(function, entry_point(function)).first;
    JSContext* context = engine_.context();
    if (JS_IsFunction(context, entry->second.get()) == 0) return false;

    engine_.start_call(limits_.call_seconds);
    const JsValue passed(context, argument == nullptr ? JS_UNDEFINED : value_for_script(context, *argument));
    if (!succeeded(passed, function)) return true;
    JSValue arguments = passed.get();
    succeeded(JsValue(context, JS_Call(context, entry->second.get(), JS_UNDEFINED,
                                       argument == nullptr ? 0 : 1, &arguments)),
              function);
    return true;
  }

 private:
  JSValue method(int call) {
    return JS_NewCFunctionMagic(engine_.context(), &Sandbox::called_by_script, script_call_names.at(call), 0,
                                JS_CFUNC_generic_magic, call);
  }

  /// A function that calls the global of that name, which `const` may have hidden from the global object.
  JsValue entry_point(std::string_view function) {
    if (!is_identifier(function)) return {engine_.context(), JS_UNDEFINED};
    engine_.start_call(limits_.load_seconds);
    JsValue entry = engine_.evaluate(
        fmt::format("typeof {0} === 'function' && ((...$$) => void {0}(...$$))", function), "rigproof");
    succeeded(entry, function);
    return entry;
  }

  JSValue serve(ScriptCall call, std::span<JSValue> arguments) {
    JSContext* context = engine_.context();
    const JsValue list(context, JS_NewArray(context));
    for (std::uint32_t i = 0; i < arguments.size() && !list.failed(); ++i) {
      if (JS_DefinePropertyValueUint32(context, list.get(), i, JS_DupValue(context, arguments[i]),
                                       JS_PROP_C_W_E) < 0)
        return JS_EXCEPTION;
    }
    if (list.failed()) return JS_EXCEPTION;
    const JsValue written(context, JS_JSONStringify(context, list.get(), JS_UNDEFINED, JS_UNDEFINED));
    const std::optional<std::string> text = written.failed() ? std::nullopt : written.text();
    if (!text) return JS_EXCEPTION;
    constexpr std::size_t cost_of_a_notice = 128;
    const bool kept = call == ScriptCall::set_input || call == ScriptCall::fire || call == ScriptCall::emit ||
                      call == ScriptCall::log;
    if (kept) engine_.budget().count_output(text->size() + cost_of_a_notice);
    if (engine_.budget().breach()) return engine_.abort_call();
    const JsValue data(context, JS_ParseJSON(context, text->c_str(), text->size(), "rigproof"));
    if (data.failed()) return JS_EXCEPTION;
    const ScriptValue passed = value_for_host(context, data.get());
    const std::optional<ScriptValue> answer = host_.serve(name_, call, passed.expect<ScriptArray>());
    return answer ? value_for_script(context, *answer) : JS_UNDEFINED;
  }

  // No C++ exception may pass through the engine's frames.
  static JSValue called_by_script(JSContext* context, JSValue /*self*/, int count, JSValue* arguments,
                                  int call) {
    try {
      return static_cast<Sandbox*>(JS_GetContextOpaque(context))
          ->serve(static_cast<ScriptCall>(call), std::span(arguments, count));
    } catch (const std::exception& error) {
      return JS_ThrowTypeError(context, "ob.%s: %s", script_call_names.at(call), error.what());
    }
  }

  /// Reports an exception or a broken limit.
  bool succeeded(const JsValue& result, std::string_view function) {
    // A script may have caught the refusal of memory.
    if (!result.failed() && !engine_.budget().out_of_memory()) return true;
    const std::string exception = printable(engine_.take_exception().substr(0, 400));
    std::optional<ScriptError::Kind> breach = engine_.budget().breach();
    std::string cause = "threw " + exception;
    if (breach == ScriptError::Kind::deadline) {
      cause = fmt::format("was stopped at its deadline of {:g} ms",
                          1000 * (function.empty() ? limits_.load_seconds : limits_.call_seconds));
    } else if (breach == ScriptError::Kind::memory) {
      cause = fmt::format("was stopped at its memory limit of {} bytes", with_commas(limits_.memory_bytes));
    } else if (exception.starts_with("InternalError: ")) {
      // The engine's own limits, on the stack and on the length of a string.
      breach = ScriptError::Kind::memory;
      cause = "was stopped at a memory limit: " + exception.substr(exception.find(' ') + 1);
    }
    const std::string place = function.empty() ? "while loading" : fmt::format("in {}", function);
    host_.report({breach.value_or(ScriptError::Kind::exception), name_, function,
                  fmt::format("the script {}, {}, {}", excerpt(name_, 80), place, cause)});
    return false;
  }

  std::string_view name_;
  ScriptLimits limits_;
  ScriptHost& host_;
  QuickJsEngine engine_;
  std::map<std::string, JsValue, std::less<>> entries_;
  bool loaded_ = false;
};

Script::Script(std::string_view name, const std::string& code, Index index, const ScriptLimits& limits,
               ScriptHost& host)
    : index_(index) {
  call_on_own_stack([&] { sandbox_ = std::make_unique<Sandbox>(name, code, limits, host); });
}

bool Script::call(std::string_view function, const ScriptValue* argument) {
  bool called = false;
  if (!sandbox_->is_known_to_lack(function))
    call_on_own_stack([&] { called = sandbox_->call(function, argument); });
  return called;
}

Script::~Script() = default;

}  // namespace rigproof::openbone

#else

namespace rigproof::openbone {

class Script::Sandbox {};

// The loader of such a build refuses every document that has a script, so none is ever made.
Script::Script(std::string_view name, const std::string& /*code*/, Index index,
               const ScriptLimits& /*limits*/, ScriptHost& /*host*/)
    : index_(index) {
  throw Error("the script " + std::string(name) + " needs QuickJS");
}

bool Script::call(std::string_view /*function*/, const ScriptValue* /*argument*/) {
  return false;
}

Script::~Script() = default;

}  // namespace rigproof::openbone

#endif
