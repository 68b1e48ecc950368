#include "rigproof/support/js_math.h"

#include <vector>

#include "rigproof/math.h"
#include "testing.h"

namespace rigproof {
namespace {

/// Changes with any bit of `function(i * step)`, for i from -5000 to 5000.
std::uint64_t digest_of(double (*function)(double), double step) {
  std::uint64_t digest = 0;
  for (int i = -5000; i <= 5000; ++i)
    digest = digest * 1000003 + std::bit_cast<std::uint64_t>(function(i * step));
  return digest;
}

}  // namespace

// The expected values are those of Math in Node 20.
TEST_CASE("the maths has V8's bits") {
  CHECK(digest_of(js::sin, pi / 180) == 0x3219BE8ACAC521D0);
  CHECK(digest_of(js::cos, pi / 180) == 0x7AACE35C299D8F2A);
  CHECK(digest_of(js::tan, pi / 180) == 0x9705047CA84FCEBC);
  CHECK(digest_of(js::atan, 0.001) == 0xD736AFE54461375E);
  CHECK(digest_of(js::acos, 1.0 / 5000) == 0xF2249283016BB175);
  CHECK(digest_of(js::exp, 0.15) == 0x3C292A70AE55C25C);
  CHECK(digest_of(js::fourth_power, 0.00031) == 0xF39EA930923A3846);
  CHECK(digest_of([](double x) { return js::atan2(x, x * x - 3); }, 0.001) == 0x638C67F87F0513E);
  CHECK(digest_of([](double x) { return js::hypot(x, x * x - 3); }, 0.001) == 0x2F57AFF62E09267E);
}

TEST_CASE("many angles at once get the bits of each alone") {
  std::vector<double> angles{
      0, -0.0, 1e-300, 1e22, NAN, 2, HUGE_VAL, js::detail::huge_angle, js::detail::eighth_turn};
  for (int i = -3000; i <= 3000; ++i) {
    const double eighths = i * 45 * (pi / 180);
    angles.insert(angles.end(),
                  {eighths, i * 0.0123, std::nextafter(eighths, 0), eighths + 1e-7, eighths * 300});
  }
  const auto same = [](double a, double b) {
    return std::isnan(a) ? std::isnan(b) : std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b);
  };
  // These take one, two and four lanes, with and without an overlap at the end.
  const std::size_t count = GENERATE(1, 2, 3, 4, 7);
  std::vector<double> sines(count);
  std::vector<double> cosines(count);
  std::size_t wrong = 0;
  for (std::size_t at = 0; at + count <= angles.size(); at += count) {
    js::sines_and_cosines(&angles[at], count, sines.data(), cosines.data());
    for (std::size_t i = 0; i < count; ++i)
      wrong += same(sines[i], js::sin(angles[at + i])) && same(cosines[i], js::cos(angles[at + i])) ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE("the maths takes any number") {
  CHECK(js::sin(1e22) == -0.8522008497671888);
  CHECK(js::cos(1e300) == -0.5753861119575491);
  CHECK(js::tan(-1e9) == -0.6514522021451413);
  CHECK(std::signbit(js::sin(-0.0)));
  CHECK(js::atan2(-0.0, -0.0) == -pi);
  CHECK(js::atan2(HUGE_VAL, HUGE_VAL) == pi / 4);
  CHECK(js::exp(-HUGE_VAL) == 0);
  CHECK(js::hypot(3e300, 4e300) == 5e300);
  CHECK(js::fourth_power(-1e100) == HUGE_VAL);
  for (const double result :
       {js::sin(HUGE_VAL), js::tan(NAN), js::acos(1.5), js::exp(NAN), js::atan2(NAN, 1), js::hypot(0, NAN)})
    CHECK(std::isnan(result));
}

}  // namespace rigproof
