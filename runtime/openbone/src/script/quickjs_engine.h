#pragma once

#ifdef RIGPROOF_QUICKJS

#include <quickjs/quickjs.h>

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "script/budget.h"

namespace rigproof::openbone {

/// Owns one reference to a value.
class JsValue {
 public:
  JsValue(JSContext* context, JSValue value) : context_(context), value_(value) {}
  JsValue(JsValue&& other) noexcept
      : context_(other.context_), value_(std::exchange(other.value_, JS_UNDEFINED)) {}
  JsValue& operator=(JsValue&&) = delete;
  ~JsValue() { JS_FreeValue(context_, value_); }

  [[nodiscard]] JSValue get() const { return value_; }
  /// Whether it stands for a pending exception.
  [[nodiscard]] bool failed() const { return JS_IsException(value_) != 0; }
  /// `String(value)`. Nothing if that throws.
  [[nodiscard]] std::optional<std::string> text() const;

 private:
  JSContext* context_;
  JSValue value_;
};

/// The JavaScript language on a budget, with no files, modules, timers or network. It is made, and runs code,
/// only within `call_on_own_stack`.
class QuickJsEngine {
 public:
  /// `owner` is what JS_GetContextOpaque gives.
  QuickJsEngine(std::size_t memory_bytes, void* owner);
  QuickJsEngine(const QuickJsEngine&) = delete;
  QuickJsEngine& operator=(const QuickJsEngine&) = delete;
  ~QuickJsEngine() = default;

  /// Comes before anything that may run the script's code.
  void start_call(double seconds);
  JsValue evaluate(const std::string& code, const std::string& file);
  /// Clears the pending exception, and gives it in words.
  std::string take_exception();
  /// For a native function to return: an exception that the script cannot catch.
  JSValue abort_call();

  [[nodiscard]] JSContext* context() const { return context_.get(); }
  [[nodiscard]] ScriptBudget& budget() { return budget_; }

 private:
  ScriptBudget budget_;
  std::unique_ptr<JSRuntime, void (*)(JSRuntime*)> runtime_;
  std::unique_ptr<JSContext, void (*)(JSContext*)> context_;
};

}  // namespace rigproof::openbone

#endif
