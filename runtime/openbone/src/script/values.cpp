#include "script/values.h"

#ifdef RIGPROOF_QUICKJS

#include <cmath>
#include <span>

#include "rigproof/error.h"

namespace rigproof::openbone {
namespace {

std::string text_for_host(const JsValue& value) {
  std::optional<std::string> text = value.failed() ? std::nullopt : value.text();
  if (!text) throw Error("out of memory");
  return std::move(*text);
}

/// An array's are its items, in order.
ScriptObject members_for_host(JSContext* context, JSValue data, std::size_t depth) {
  JSPropertyEnum* keys = nullptr;
  std::uint32_t count = 0;
  if (JS_GetOwnPropertyNames(context, &keys, &count, data, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY) < 0)
    throw Error("out of memory");
  const auto release = [=](JSPropertyEnum* all) {
    for (const JSPropertyEnum& key : std::span(all, count)) JS_FreeAtom(context, key.atom);
    js_free(context, all);
  };
  const std::unique_ptr<JSPropertyEnum, decltype(release)> owner(keys, release);
  ScriptObject members;
  for (const JSPropertyEnum& key : std::span(keys, count)) {
    const JsValue member(context, JS_GetProperty(context, data, key.atom));
    members.push_back({text_for_host({context, JS_AtomToString(context, key.atom)}),
                       value_for_host(context, member.get(), depth + 1)});
  }
  return members;
}

/// `container` with the member, or else an exception.
JSValue with_member(JSContext* context, JSValue container, const std::string& key, const ScriptValue& value) {
  if (JS_IsException(container) != 0) return container;
  const JSValue member = value_for_script(context, value);
  if (JS_IsException(member) == 0 &&
      JS_DefinePropertyValueStr(context, container, key.c_str(), member, JS_PROP_C_W_E) >= 0)
    return container;
  JS_FreeValue(context, container);
  return JS_EXCEPTION;
}

}  // namespace

ScriptValue value_for_host(JSContext* context, JSValue data, std::size_t depth) {
  if (JS_IsBool(data) != 0) return JS_ToBool(context, data) != 0;
  if (double number = 0; JS_IsNumber(data) != 0 && JS_ToFloat64(context, &number, data) == 0) return number;
  if (JS_IsString(data) != 0) return text_for_host({context, JS_DupValue(context, data)});
  if (JS_IsObject(data) == 0) return nullptr;
  if (depth >= json::Document::max_depth) throw Error("an argument is nested too deeply");
  ScriptObject members = members_for_host(context, data, depth);
  if (JS_IsArray(context, data) == 0) return members;
  ScriptArray items;
  for (ScriptMember& member : members) items.push_back(std::move(member.value));
  return items;
}

JSValue value_for_script(JSContext* context, const ScriptValue& value) {
  if (const auto* flag = value.as<bool>()) return JS_NewBool(context, *flag ? 1 : 0);
  // Adding 0 turns -0 into 0.
  if (const auto* number = value.as<double>(); number != nullptr && std::isfinite(*number))
    return JS_NewFloat64(context, *number + 0.0);
  if (const auto* text = value.as<std::string>()) return JS_NewStringLen(context, text->data(), text->size());
  if (const auto* items = value.as<ScriptArray>()) {
    JSValue array = JS_NewArray(context);
    for (std::size_t i = 0; i < items->size(); ++i)
      array = with_member(context, array, std::to_string(i), (*items)[i]);
    return array;
  }
  const auto* members = value.as<ScriptObject>();
  if (members == nullptr) return JS_NULL;
  JSValue object = JS_NewObject(context);
  for (const auto& [key, member] : *members) object = with_member(context, object, key, member);
  return object;
}

}  // namespace rigproof::openbone

#endif
