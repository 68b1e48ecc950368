#include "os/sha256.h"

#if defined(_WIN32)
#include <uv.h>
// After the headers of Windows, which libuv includes in the right order.
#include <bcrypt.h>
#elif defined(__APPLE__)
#include <CommonCrypto/CommonDigest.h>
#else
// Unlike the newer calls, these load no configuration and link only the digest's own code.
#define OPENSSL_API_COMPAT 0x10100000L
#include <openssl/sha.h>
#endif

#include "rigproof/error.h"

namespace rigproof::os {

std::array<unsigned char, 32> sha256(std::string_view bytes) {
  std::array<unsigned char, 32> digest{};
#if defined(_WIN32)
  static const BCRYPT_ALG_HANDLE algorithm = [] {
    BCRYPT_ALG_HANDLE opened = nullptr;
    BCryptOpenAlgorithmProvider(&opened, BCRYPT_SHA256_ALGORITHM, nullptr, 0);
    return opened;
  }();
  auto* input = reinterpret_cast<unsigned char*>(const_cast<char*>(bytes.data()));
  if (BCryptHash(algorithm, nullptr, 0, input, static_cast<ULONG>(bytes.size()), digest.data(), 32) < 0)
    throw Error("Windows gives no SHA-256");
#elif defined(__APPLE__)
  CC_SHA256(bytes.data(), static_cast<CC_LONG>(bytes.size()), digest.data());
#else
  SHA256_CTX context;
  SHA256_Init(&context);
  SHA256_Update(&context, bytes.data(), bytes.size());
  SHA256_Final(digest.data(), &context);
#endif
  return digest;
}

}  // namespace rigproof::os
