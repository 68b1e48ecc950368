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
json::Object members_for_host(JSContext* context, JSValue data, std::size_t depth) {
  JSPropertyEnum* keys = nullptr;
  std::uint32_t count = 0;
  if (JS_GetOwnPropertyNames(context, &keys, &count, data, JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY) < 0)
    throw Error("out of memory");
  const auto release = [=](JSPropertyEnum* all) {
    for (const JSPropertyEnum& key : std::span(all, count)) JS_FreeAtom(context, key.atom);
    js_free(context, all);
  };
  const std::unique_ptr<JSPropertyEnum, decltype(release)> owner(keys, release);
  json::Object members;
  for (const JSPropertyEnum& key : std::span(keys, count)) {
    const JsValue member(context, JS_GetProperty(context, data, key.atom));
    members.push_back({text_for_host({context, JS_AtomToString(context, key.atom)}),
                       value_for_host(context, member.get(), depth + 1)});
  }
  return members;
}

/// `container` with the member, or else an exception.
JSValue with_member(JSContext* context, JSValue container, const std::string& key, const json::Value& value) {
  if (JS_IsException(container) != 0) return container;
  const JSValue member = value_for_script(context, value);
  if (JS_IsException(member) == 0 &&
      JS_DefinePropertyValueStr(context, container, key.c_str(), member, JS_PROP_C_W_E) >= 0)
    return container;
  JS_FreeValue(context, container);
  return JS_EXCEPTION;
}

}  // namespace

json::Value value_for_host(JSContext* context, JSValue data, std::size_t depth) {
  if (JS_IsBool(data) != 0) return JS_ToBool(context, data) != 0;
  if (double number = 0; JS_IsNumber(data) != 0 && JS_ToFloat64(context, &number, data) == 0) return number;
  if (JS_IsString(data) != 0) return text_for_host({context, JS_DupValue(context, data)});
  if (JS_IsObject(data) == 0) return nullptr;
  if (depth >= json::Document::max_depth) throw Error("an argument is nested too deeply");
  json::Object members = members_for_host(context, data, depth);
  if (JS_IsArray(context, data) == 0) return members;
  json::Array items;
  for (json::Member& member : members) items.push_back(std::move(member.value));
  return items;
}

JSValue value_for_script(JSContext* context, const json::Value& value) {
  if (value.is(json::Type::boolean)) return JS_NewBool(context, value.boolean() ? 1 : 0);
  // Adding 0 turns -0 into 0.
  if (value.is(json::Type::number) && std::isfinite(value.number()))
    return JS_NewFloat64(context, value.number() + 0.0);
  if (value.is(json::Type::string))
    return JS_NewStringLen(context, value.string().data(), value.string().size());
  if (value.is(json::Type::array)) {
    JSValue array = JS_NewArray(context);
    for (std::size_t i = 0; i < value.items().size(); ++i)
      array = with_member(context, array, std::to_string(i), value.items()[i]);
    return array;
  }
  if (!value.is(json::Type::object)) return JS_NULL;
  JSValue object = JS_NewObject(context);
  for (const json::Member& member : value.members())
    object = with_member(context, object, member.key, member.value);
  return object;
}

}  // namespace rigproof::openbone

#endif
