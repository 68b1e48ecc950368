#include "store/digest.h"

#include <openssl/sha.h>

#include <array>
#include <cctype>

namespace rigproof::run {

std::string sha256(std::string_view bytes) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
  std::string hex;
  constexpr std::string_view digits = "0123456789abcdef";
  for (const unsigned char byte : digest) hex += {digits[byte >> 4], digits[byte & 15]};
  return hex;
}

std::string safe_name(std::string_view text, std::string_view identity) {
  constexpr std::size_t readable_length = 60;
  constexpr std::size_t digest_length = 10;
  std::string name;
  for (const char c : text) {
    if (name.size() >= readable_length) break;
    if (std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_') {
      name += c;
    } else if (!name.empty() && name.back() != '-') {
      name += '-';
    }
  }
  if (!name.empty() && name.back() != '-') name += '-';
  return name + sha256(identity).substr(0, digest_length);
}

}  // namespace rigproof::run
