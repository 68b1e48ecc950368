#pragma once

#include <cstddef>
#include <functional>

namespace rigproof::openbone {

inline constexpr std::size_t own_stack_bytes = std::size_t{8} << 20;

/// Calls `work` on this thread, but on a stack of `own_stack_bytes`, so that how deep a script may recurse
/// does not depend on the thread that a game plays it on. What `work` throws is thrown from here.
void call_on_own_stack(const std::function<void()>& work);

}  // namespace rigproof::openbone
