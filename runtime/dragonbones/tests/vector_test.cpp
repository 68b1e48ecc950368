#include <hwy/targets.h>

#include <bit>
#include <random>

#include "rigproof/dragonbones/inspection.h"
#include "rigs.h"
#include "trigonometry.h"
#include "vector/batches.h"

namespace rigproof::dragonbones::tests {
namespace {

/// Calls `work` as on processors with ever fewer instruction sets, and returns what it gave each time.
template <class Work>
auto on_every_path(const Work& work) {
  std::vector<decltype(work())> results;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    results.push_back(work());
  }
  hwy::SetSupportedTargetsForTest(0);
  return results;
}

/// FNV-1a over the numbers' bits, with one spelling of NaN.
struct BitDigest {
  std::uint64_t value = 0xcbf29ce484222325;

  void add(double number) {
    value = (value ^ (std::isnan(number) ? 1 : std::bit_cast<std::uint64_t>(number))) * 0x100000001b3;
    value ^= value >> 32;
  }
};

std::uint64_t digest_of_playing(const Asset& asset) {
  BitDigest digest;
  std::vector<inspection::PosedBone> bones;
  for (const std::string& name : asset.rigs()) {
    Rig rig(asset, name);
    for (const AnimationInfo& animation : asset.animations(name)) {
      rig.fade_in(animation.name, {.duration = 0.1});
      for (int frame = 0; frame < 8; ++frame) {
        rig.set_flip(frame > 5, false);
        rig.advance(0.07);
        for (const DrawItem& item : rig.draw_list()) {
          for (const double number : item.vertices) digest.add(number);
        }
        inspection::list_bones(rig, bones);
        for (const auto& [path, bone, m] : bones) {
          for (const double number : {m.a, m.b, m.c, m.d, m.x, m.y}) digest.add(number);
        }
      }
    }
  }
  return digest.value;
}

}  // namespace

TEST_CASE("vector: every instruction set plays every fixture to the same bits") {
  for (const auto& folder : std::filesystem::directory_iterator(testing::fixture("dragonbones"))) {
    const std::string name = folder.path().filename().string();
    if (!exists(folder.path() / (name + "_ske.json"))) continue;  // A scene of several assets.
    const Asset asset = fixture_asset(name, Defects::all());
    const auto digests = on_every_path([&] { return digest_of_playing(asset); });
    INFO(folder.path());
    CHECK(digests == std::vector(digests.size(), digests.front()));
  }
}

TEST_CASE("vector: a processor with vectors gets other code than one without") {
  // The library is built for only some of a processor's instruction sets, and for the rest takes plain code.
  const auto table_for = [](std::int64_t targets) {
    hwy::SetSupportedTargetsForTest(targets);
    const vector::Kernels* table = &vector::kernels();
    hwy::SetSupportedTargetsForTest(0);
    return table;
  };
  const std::int64_t own = hwy::SupportedTargets();
  const vector::Kernels* chosen = &vector::kernels();
  CHECK(chosen == table_for(own));
  if ((own & (HWY_AVX2 | HWY_SSE4)) == 0 || HWY_STATIC_TARGET <= HWY_SSE4) return;
  CHECK(chosen != table_for(HWY_STATIC_TARGET));
  // So does one with AVX-512, for which there is no code of its own.
  CHECK(table_for(own | HWY_AVX3) == chosen);
}

// The digest is of Math.sin, Math.cos, Math.atan and Math.atan2 of the same numbers, from Node 20 on x86-64.
TEST_CASE("vector: the trigonometry has the bits of V8's") {
  std::vector<double> numbers{0.0,    -0.0,   HUGE_VAL, -HUGE_VAL, std::nan(""),
                              1e-300, -1e-19, 0.4375,   2.4375,    8e5};
  for (int i = -2000; i <= 2000; ++i) {
    const double near_eighth_turn = i % 150 * (pi / 4) + std::ldexp(i % 3, -(std::abs(i) % 59));
    numbers.insert(numbers.end(), {i * 0.0037, near_eighth_turn, i * (pi / 180), std::ldexp(i, i % 40 - 33)});
  }
  const auto digests = on_every_path([&] {
    BitDigest digest;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      digest.add(unit_vector(numbers[i]).y);
      digest.add(unit_vector(numbers[i]).x);
      digest.add(decompose({1, numbers[i], 0, 1}, {.scale_x = -1}).rotation);
      digest.add(direction_of({numbers[i], numbers[i * 7 % numbers.size()]}));
      digest.add(direction_of({numbers[i % 10], numbers[i / 10 % 10]}));
    }
    return digest.value;
  });
  CHECK(digests == std::vector<std::uint64_t>(digests.size(), 0x5e3cd3a573e77f64));
}

TEST_CASE("vector: an angle too large to reduce still has its sine, and spares its neighbours") {
  vector::UnitVectors<3> batch;
  for (const double angle : {1.0, 1e15, -2.0}) batch.add(angle);
  batch.compute(vector::kernels());
  CHECK(batch.take() == unit_vector(1));
  CHECK(batch.take().y == Approx(0.8582727931702359).margin(1e-15));
  CHECK(batch.take() == unit_vector(-2));
}

TEST_CASE("trigonometry: left_over is fmod") {
  std::mt19937_64 random(1);
  const auto between = [&](double least, double most) {
    return std::uniform_real_distribution(least, most)(random);
  };
  int wrong = 0;
  for (int i = 0; i < 50000; ++i) {
    const double divisor = std::exp2(between(-8, 8));
    const double multiple = std::floor(std::exp2(between(0, 26))) * divisor;
    for (const double dividend : {multiple, std::nextafter(multiple, 0), -multiple * between(0, 1)})
      wrong += left_over(dividend, divisor) == std::fmod(dividend, divisor) ? 0 : 1;
  }
  CHECK(wrong == 0);
  CHECK(std::isnan(left_over(1, 0)));
  CHECK(std::isnan(left_over(HUGE_VAL, 1)));
}

}  // namespace rigproof::dragonbones::tests
