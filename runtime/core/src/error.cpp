#include "rigproof/error.h"

namespace rigproof {
namespace {

std::string as_prefix(const std::string& part) {
  return part.empty() ? part : part + ": ";
}

}  // namespace

Error::Error(const std::string& cause) : Error({}, {}, cause) {}

Error::Error(const std::string& file, const std::string& cause) : Error(file, {}, cause) {}

Error::Error(const std::string& file, const std::string& place, const std::string& cause)
    : std::runtime_error(as_prefix(file) + as_prefix(place) + cause),
      file_(file),
      place_(place),
      cause_(cause) {}

}  // namespace rigproof
