#include "scenarios/float_clock.h"

#include <cmath>

#include "testing.h"

namespace rigproof::scenarios {

TEST_CASE("a float clock drifts only once its sums are inexact in the format's unit") {
  FloatClock in_seconds(1);
  FloatClock in_milliseconds(1000);
  for (int frame = 0; frame < 200; ++frame) {
    in_seconds.advance(0x1p-6 + 0x1p-20);
    in_milliseconds.advance(0x1p-6 + 0x1p-20);
  }
  CHECK(in_seconds.drift() == 0);
  CHECK(in_milliseconds.drift() > 0);

  in_seconds.call(Step::of({{"play", "walk"}}));
  CHECK(in_seconds.advance(0x1p-6) == 0);
  in_seconds.call(Step::of({{"speed", 0.3}}));
  CHECK(in_seconds.advance(0x1p-6) > 0);
}

TEST_CASE("the bound holds for a float clock, and stays well under a step") {
  const double step = GENERATE(1.0 / 60, 0.001, 0.033, 0.1);
  FloatClock clock(1000);
  float milliseconds = 0;
  for (int frame = 1; frame <= 2000; ++frame) {
    clock.advance(step);
    milliseconds += static_cast<float>(step) * 1000.0F;
    REQUIRE(std::abs(milliseconds / 1000.0 - frame * step) <= clock.drift());
  }
  for (int frame = 0; frame < 100'000; ++frame) clock.advance(step);
  CHECK(clock.drift() == Approx(step / 4));
}

}  // namespace rigproof::scenarios
