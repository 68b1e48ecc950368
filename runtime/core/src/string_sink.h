#pragma once

#include <string>

namespace rigproof {

/// Lets RapidJSON append to a string.
struct StringSink {
  using Ch = char;
  void Put(char byte) { text += byte; }
  void Flush() {}
  std::string& text;
};

}  // namespace rigproof
