#pragma once

#include <span>
#include <string_view>

#include "rigproof/draw_list.h"
#include "rigproof/error.h"

namespace rigproof::fuzz {

/// Ends the process, which makes the input a finding, unless the promise holds.
void require(bool holds, const char* promise);

/// Each reads all that a view shows, so that the sanitizer sees one that dangles.
void touch(std::string_view text);
template <class Plain>
void touch(std::span<const Plain> items) {
  touch(std::string_view(reinterpret_cast<const char*>(items.data()), items.size_bytes()));
}

/// A renderer could draw these without reading out of bounds.
void check_triangles(std::span<const double> vertices, std::span<const std::uint32_t> indices);
void check_draw_list(DrawList items);

/// Makes a call that may be refused.
template <class Call>
void attempt(const Call& call) {
  try {
    call();
  } catch (const Error& error) {
    require(!error.cause().empty(), "an error has a cause");
  }
}

}  // namespace rigproof::fuzz
