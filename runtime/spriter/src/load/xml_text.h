#pragma once

#include <string>
#include <string_view>

namespace rigproof::spriter {

/// An XML file as UTF-8. A byte order mark or UTF-16 outweighs the encoding that the file declares.
/// Throws Error on an unknown encoding and on bytes that the encoding does not allow.
std::string decode_xml(std::string_view bytes, const std::string& file);
/// The same with no copy of UTF-8: the result is part of `bytes`, or else all of `converted`.
std::string_view decode_xml(std::string_view bytes, const std::string& file, std::string& converted);

/// "line 12".
std::string line_at(std::string_view text, std::size_t offset);

}  // namespace rigproof::spriter
