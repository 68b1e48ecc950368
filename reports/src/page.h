#pragma once

#include <string>
#include <string_view>

// What the report's page and the board's share.
namespace rigproof::reports {

/// A block of JSON that a page's script parses when it needs it. No HTML parser can take it for markup.
std::string data_block(std::string_view id, std::string_view json_text);

/// Each is markup already, so none may hold text from a user's file.
struct PageParts {
  std::string_view mark;
  std::string_view title;
  std::string_view blocks;
  std::string_view script;
  /// The file beside the page that says the same without JavaScript.
  std::string_view plain_file;
};

/// A page that needs no other file, and may load none.
std::string page_text(const PageParts& parts);

}  // namespace rigproof::reports
