#include "script/built_ins.h"

#ifdef RIGPROOF_QUICKJS

#include <algorithm>
#include <initializer_list>

namespace rigproof::openbone {
namespace {

/// These walk lengths that no look at their arguments shows. Written in the language, they can be
/// interrupted.
constexpr const char* interruptible_built_ins = R"js({
  const spread = (into, items, depth) => {
    for (let i = 0, length = items.length; i < length; i++) {
      if (!(i in items)) continue;
      const item = items[i];
      if (depth >= 1 && Array.isArray(item)) spread(into, item, depth - 1);
      else into[into.length] = item;
    }
    return into;
  };
  const { map } = Array.prototype;
  Object.assign(Array.prototype, {
    flat(depth = 1) { return spread([], Object(this), depth); },
    flatMap(mapper, self) { return spread([], map.call(this, mapper, self), 1); },
  });
  String.raw = ({ raw }, ...values) => {
    let text = '';
    for (let i = 0; i < raw.length; i++) text += `${i > 0 && i <= values.length ? values[i - 1] : ''}${raw[i]}`;
    return text;
  };
})js";

/// How a method's time follows from lengths.
enum class Walk : std::uint8_t {
  /// An array, with its holes, of which a few bytes can make billions.
  array,
  array_and_arguments,
  /// Something that is all in memory.
  solid,
  /// A string, once for each character of the first argument.
  search,
};

/// 0 for what has no length, and nothing if reading it throws.
std::optional<double> length_property(JSContext* context, JSValue value) {
  double length = 0;
  if (JS_IsObject(value) == 0 && JS_IsString(value) == 0) return length;
  const JsValue property(context, JS_GetPropertyStr(context, value, "length"));
  if (property.failed() ||
      (JS_IsNumber(property.get()) != 0 && JS_ToFloat64(context, &length, property.get()) < 0))
    return std::nullopt;
  return length;
}

/// Calls the method in `original`, unless that would or did break the budget.
JSValue call_if_bounded(JSContext* context, JSValue self, int count, JSValue* arguments, int kind,
                        JSValue* original) {
  const auto walk = static_cast<Walk>(kind);
  constexpr double most_comparisons = 1e9;
  auto& engine = *static_cast<QuickJsEngine*>(JS_GetRuntimeOpaque(JS_GetRuntime(context)));
  ScriptBudget& budget = engine.budget();
  const int walked = walk == Walk::array_and_arguments ? count
                     : walk == Walk::search            ? std::min(count, 1)
                                                       : 0;
  double comparisons = 1;
  for (int i = -1; i < walked; ++i) {
    const JSValue value = i < 0 ? self : arguments[i];
    const std::optional<double> length = length_property(context, value);
    if (!length) return JS_EXCEPTION;
    const bool has_holes = walk <= Walk::array_and_arguments && JS_IsObject(value) != 0;
    if (has_holes && *length > static_cast<double>(budget.memory_bytes()) / sizeof(JSValue))
      budget.exhaust_memory();
    comparisons *= *length;
    if (walk == Walk::search && comparisons > most_comparisons) budget.exhaust_time();
    // Reading the clock costs more than a short walk.
    if (*length > 1024 && budget.breach()) return engine.abort_call();
  }
  return JS_Call(context, *original, self, count, arguments);
}

void bound_methods(QuickJsEngine& engine, const char* holder, Walk walk,
                   std::initializer_list<const char*> names) {
  JSContext* context = engine.context();
  const JsValue prototype = engine.evaluate(holder, "rigproof");
  for (const char* name : names) {
    const JsValue method(context, JS_GetPropertyStr(context, prototype.get(), name));
    JSValue original = method.get();
    JS_SetPropertyStr(context, prototype.get(), name,
                      JS_NewCFunctionData(context, call_if_bounded, 1, static_cast<int>(walk), 1, &original));
  }
}

}  // namespace

void bound_built_ins(QuickJsEngine& engine) {
  bound_methods(engine, "Array.prototype", Walk::array,
                {"copyWithin", "every",       "fill", "filter", "forEach",        "includes", "indexOf",
                 "join",       "lastIndexOf", "map",  "reduce", "reduceRight",    "reverse",  "shift",
                 "slice",      "some",        "sort", "splice", "toLocaleString", "unshift"});
  bound_methods(engine, "Array.prototype", Walk::array_and_arguments, {"concat"});
  bound_methods(engine, "Object.getPrototypeOf(Int8Array.prototype)", Walk::solid,
                {"copyWithin", "fill", "includes", "indexOf", "lastIndexOf", "reverse", "set", "sort"});
  bound_methods(engine, "String.prototype", Walk::search,
                {"includes", "indexOf", "lastIndexOf", "replace", "replaceAll", "split"});
  engine.evaluate(interruptible_built_ins, "rigproof");
}

}  // namespace rigproof::openbone

#endif
