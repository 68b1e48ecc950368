#pragma once

#include <string>
#include <string_view>

namespace rigproof::run {

/// In hexadecimal, as sha256sum prints it.
std::string sha256(std::string_view bytes);

/// A name that is safe as a file's on any system: a readable form of `text`, then part of a digest of
/// `identity`.
std::string safe_name(std::string_view text, std::string_view identity);

}  // namespace rigproof::run
