#pragma once

#include "common/json_value.h"

namespace rigproof::fuzz {

/// The document with a script on each machine, state and listener, since no fixture has one. The script makes
/// any calls on `ob`, which follow from the numbers that it is given.
json::Value with_script(const json::Value& document);

}  // namespace rigproof::fuzz
