#include "script/quickjs_engine.h"

#ifdef RIGPROOF_QUICKJS

#include <new>

#include "rigproof/support/js_math.h"
#include "script/built_ins.h"
#include "script/own_stack.h"

namespace rigproof::openbone {
namespace {

/// Before the release of 2025-09-13, only an error object can be uncatchable, and making one takes memory.
template <class Context>
concept FlagsUncatchable = requires(Context* context) {
  JS_SetUncatchableException(context, 1);
};

template <class Context>
void throw_uncatchable(Context* context, ScriptBudget& budget) {
  if constexpr (FlagsUncatchable<Context>) {
    JS_ThrowInternalError(context, "interrupted");
    JS_SetUncatchableException(context, 1);
  } else {
    budget.make_room_for_an_error();
    JS_ThrowInternalError(context, "interrupted");
    const JSValue error = JS_GetException(context);
    JS_SetUncatchableError(context, error, 1);
    JS_Throw(context, error);
  }
}

int must_stop(JSRuntime* /*runtime*/, void* opaque) {
  auto& budget = *static_cast<ScriptBudget*>(opaque);
  if (!budget.breach()) return 0;
  if (!FlagsUncatchable<JSContext>) budget.make_room_for_an_error();
  return 1;
}

/// The C library's would differ between systems.
void use_our_maths(QuickJsEngine& engine) {
  using Unary = std::pair<const char*, double (*)(double)>;
  JSContext* context = engine.context();
  const JsValue math = engine.evaluate("Math", "rigproof");
  JSCFunctionType function{};
  for (const auto& [name, ours] : {Unary{"sin", js::sin}, Unary{"cos", js::cos}, Unary{"tan", js::tan},
                                   Unary{"acos", js::acos}, Unary{"atan", js::atan}, Unary{"exp", js::exp}}) {
    function.f_f = ours;
    JS_SetPropertyStr(context, math.get(), name,
                      JS_NewCFunction2(context, function.generic, name, 1, JS_CFUNC_f_f, 0));
  }
  function.f_f_f = js::atan2;
  JS_SetPropertyStr(context, math.get(), "atan2",
                    JS_NewCFunction2(context, function.generic, "atan2", 2, JS_CFUNC_f_f_f, 0));
}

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
  JS_SetMaxStackSize(runtime_.get(), script_stack_bytes());
  JS_SetRuntimeOpaque(runtime_.get(), this);
  evaluate(seeded_random, "rigproof");
  use_our_maths(*this);
  bound_built_ins(*this);
  JS_SetInterruptHandler(runtime_.get(), must_stop, &budget_);
}

void QuickJsEngine::start_call(double seconds) {
  // An instance may have moved to another thread.
  JS_UpdateStackTop(runtime_.get());
  JS_SetMaxStackSize(runtime_.get(), script_stack_bytes());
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
  throw_uncatchable(context(), budget_);
  return JS_EXCEPTION;
}

}  // namespace rigproof::openbone

#endif
