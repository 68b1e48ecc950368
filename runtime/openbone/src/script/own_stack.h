#pragma once

#include <cstddef>
#include <functional>

namespace rigproof::openbone {

/// Calls `work` on this thread, but on a large stack of its own, so that how deep a script may recurse does
/// not depend on the thread that a game plays it on. Only Windows and glibc can switch stacks: elsewhere it
/// is a plain call. What `work` throws is thrown from here.
void call_on_own_stack(const std::function<void()>& work);

/// How much stack a script may use within that call. The rest is for the host, which it may call at its
/// deepest.
std::size_t script_stack_bytes();

}  // namespace rigproof::openbone
