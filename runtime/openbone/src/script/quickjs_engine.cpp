#include "script/quickjs_engine.h"

#ifdef RIGPROOF_QUICKJS

#include <new>

#include "script/built_ins.h"
#include "script/own_stack.h"

namespace rigproof::openbone {
namespace {

/// The function for this changed with the release of 2025-09-13.
template <class Context>
void make_exception_uncatchable(Context* context) {
  if constexpr (requires { JS_SetUncatchableException(context, 1); }) {
    JS_SetUncatchableException(context, 1);
  } else {
    const JSValue error = JS_GetException(context);
    JS_SetUncatchableError(context, error, 1);
    JS_Throw(context, error);
  }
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
  bound_built_ins(*this);
  const auto must_stop = [](JSRuntime*, void* budget) {
    return static_cast<ScriptBudget*>(budget)->breach() ? 1 : 0;
  };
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
  JS_ThrowInternalError(context(), "interrupted");
  make_exception_uncatchable(context());
  return JS_EXCEPTION;
}

}  // namespace rigproof::openbone

#endif
