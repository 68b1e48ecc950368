#include "rigproof/support/numbers.h"

#include <fmt/core.h>

#include "testing.h"

namespace rigproof {

TEST_CASE("a number is read alike with every standard library") {
  const auto read = [](std::string_view text) {
    double number = 7;
    const auto [end, failure] = from_chars(text.data(), text.data() + text.size(), number);
    const char* outcome = failure == std::errc()                   ? "read"
                          : failure == std::errc::invalid_argument ? "invalid"
                                                                   : "beyond";
    return fmt::format("{} {} in {}", outcome, number, end - text.data());
  };
  CHECK(read("-1.5e2px") == "read -150 in 6");
  CHECK(read("9007199254740993.0001") == "read 9007199254740994 in 21");
  CHECK(read("5e-324") == "read 5e-324 in 6");
  CHECK(read("0.0e999") == "read 0 in 7");
  CHECK(read("inf") == "read inf in 3");
  CHECK(read("1e999") == "beyond 7 in 5");
  CHECK(read("1e-999") == "beyond 7 in 6");
  CHECK(read("+1") == "invalid 7 in 0");
  CHECK(read("") == "invalid 7 in 0");
}

}  // namespace rigproof
