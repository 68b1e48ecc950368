#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "rigproof/openbone/notices.h"

namespace rigproof::openbone {

/// The value of an input, or nullptr if there is none of that name.
using InputLookup = std::function<const InputValue*(std::string_view name)>;

/// Overwrites `text` with `pattern`, in which `{name}` and `{name:0.00}` are filled in.
void fill_template(std::string& text, std::string_view pattern, const InputLookup& lookup);

}  // namespace rigproof::openbone
