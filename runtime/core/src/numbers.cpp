#include "rigproof/support/numbers.h"

#ifndef __cpp_lib_to_chars
#include <fast_float/fast_float.h>

#include <cmath>
#include <string_view>
#endif

namespace rigproof {

std::from_chars_result from_chars(const char* first, const char* last, double& number) {
#ifdef __cpp_lib_to_chars
  return std::from_chars(first, last, number);
#else
  double read = 0;
  const auto [end, failure] = fast_float::from_chars(first, last, read);
  if (failure != std::errc()) return {end, failure};
  // Its older versions round a number that is out of range to 0 or infinity.
  const std::string_view text(first, end);
  if ((read == 0 || std::isinf(read)) && text.find_first_of("123456789") < text.find_first_of("eE"))
    return {end, std::errc::result_out_of_range};
  number = read;
  return {end, failure};
#endif
}

}  // namespace rigproof
