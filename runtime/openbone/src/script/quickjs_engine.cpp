#include "script/quickjs_engine.h"

#ifdef RIGPROOF_QUICKJS

#include <array>
#include <new>

namespace rigproof::openbone {
namespace {

constexpr std::size_t script_stack_bytes = std::size_t{256} << 10;

// The engine starts a collection by the size that this reports.
void* resize_in_budget(JSMallocState* state, void* block, std::size_t size) {
  auto& budget = *static_cast<ScriptBudget*>(state->opaque);
  void* resized = budget.resize(block, size);
  state->malloc_size = budget.held();
  return resized;
}

constexpr JSMallocFunctions budgeted_heap{
    [](JSMallocState* state, std::size_t size) {
      return resize_in_budget(state, nullptr, size == 0 ? 1 : size);
    },
    [](JSMallocState* state, void* block) { resize_in_budget(state, block, 0); }, resize_in_budget,
    ScriptBudget::size_of};

// The same numbers on every run, so that a script that rolls dice can be checked too.
constexpr const char* seeded_random = R"js(
  Math.random = ((state) => () => (state = (state * 48271) % 2147483647) / 2147483647)(123456789);
)js";

/// Nothing can interrupt these while they walk an array's holes, of which a few bytes can make billions.
constexpr std::array walking_methods{
    "concat",  "copyWithin", "every",       "filter", "flat",           "flatMap",     "forEach", "includes",
    "indexOf", "join",       "lastIndexOf", "map",    "reduce",         "reduceRight", "reverse", "shift",
    "slice",   "some",       "sort",        "splice", "toLocaleString", "unshift"};

/// 0 for what is not an object, and nothing if reading it throws.
std::optional<double> length_property(JSContext* context, JSValue value) {
  double length = 0;
  if (JS_IsObject(value) == 0) return length;
  const JsValue property(context, JS_GetPropertyStr(context, value, "length"));
  if (property.failed() ||
      (JS_IsNumber(property.get()) != 0 && JS_ToFloat64(context, &length, property.get()) < 0))
    return std::nullopt;
  return length;
}

/// Calls the method in `original`, but not on an array that is longer than memory could fill. With
/// `walks_arguments`, that goes for the arguments too.
JSValue call_if_bounded(JSContext* context, JSValue self, int count, JSValue* arguments, int walks_arguments,
                        JSValue* original) {
  auto& engine = *static_cast<QuickJsEngine*>(JS_GetRuntimeOpaque(JS_GetRuntime(context)));
  for (int i = -1; i < (walks_arguments != 0 ? count : 0); ++i) {
    const std::optional<double> length = length_property(context, i < 0 ? self : arguments[i]);
    if (!length) return JS_EXCEPTION;
    if (*length > static_cast<double>(engine.budget().memory_bytes()) / sizeof(JSValue))
      engine.budget().exhaust_memory();
    // Reading the clock costs more than walking a short array.
    if (*length > 1024 && engine.budget().breach()) return engine.abort_call();
  }
  return JS_Call(context, *original, self, count, arguments);
}

void bound_array_methods(JSContext* context, JSValue prototype) {
  for (const char* name : walking_methods) {
    const JsValue method(context, JS_GetPropertyStr(context, prototype, name));
    JSValue original = method.get();
    JS_SetPropertyStr(context, prototype, name,
                      JS_NewCFunctionData(context, call_if_bounded, 1,
                                          name == std::string_view("concat") ? 1 : 0, 1, &original));
  }
}

}  // namespace

std::optional<std::string> JsValue::text() const {
  std::size_t size = 0;
  const char* characters = JS_ToCStringLen(context_, &size, value_);
  if (characters == nullptr) return std::nullopt;
  std::string copy(characters, size);
  JS_FreeCString(context_, characters);
  return copy;
}

QuickJsEngine::QuickJsEngine(std::size_t memory_bytes, void* owner)
    : budget_(memory_bytes),
      runtime_(JS_NewRuntime2(&budgeted_heap, &budget_), JS_FreeRuntime),
      context_(runtime_ ? JS_NewContext(runtime_.get()) : nullptr, JS_FreeContext) {
  if (!context_) throw std::bad_alloc();
  JS_SetContextOpaque(context(), owner);
  JS_SetMaxStackSize(runtime_.get(), script_stack_bytes);
  JS_SetRuntimeOpaque(runtime_.get(), this);
  evaluate(seeded_random, "rigproof");
  bound_array_methods(context(), evaluate("Array.prototype", "rigproof").get());
  const auto must_stop = [](JSRuntime*, void* budget) {
    return static_cast<ScriptBudget*>(budget)->breach() ? 1 : 0;
  };
  JS_SetInterruptHandler(runtime_.get(), must_stop, &budget_);
}

void QuickJsEngine::start_call(double seconds) {
  // An instance may have moved to another thread.
  JS_UpdateStackTop(runtime_.get());
  budget_.enforce();
  budget_.start_call(seconds);
}

JsValue QuickJsEngine::evaluate(const std::string& code, const std::string& file) {
  return {context(), JS_Eval(context(), code.c_str(), code.size(), file.c_str(), JS_EVAL_TYPE_GLOBAL)};
}

std::string QuickJsEngine::take_exception() {
  const JsValue exception(context(), JS_GetException(context()));
  // Putting it in words may run more of the script, which a broken limit forbids.
  if (budget_.breach()) return {};
  const std::optional<std::string> text = exception.text();
  if (!text) JS_FreeValue(context(), JS_GetException(context()));
  return text.value_or("a value that has no text");
}

JSValue QuickJsEngine::abort_call() {
  JS_ThrowInternalError(context(), "interrupted");
  JS_SetUncatchableException(context(), 1);
  return JS_EXCEPTION;
}

}  // namespace rigproof::openbone

#endif
