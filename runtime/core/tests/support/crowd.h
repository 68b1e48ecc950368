#pragma once

#include <bit>
#include <cstdint>
#include <future>
#include <optional>
#include <vector>

#include "rigproof/draw_list.h"
#include "testing.h"

namespace rigproof::testing {

/// Changes with any bit of what a rig has shown and told.
class Digest {
 public:
  void add(double number) {
    value_ = std::rotl(value_ ^ std::bit_cast<std::uint64_t>(number), 23) * 0x100000001B3;
  }
  void add(const Matrix& m) {
    for (const double number : {m.a, m.b, m.c, m.d, m.x, m.y}) add(number);
  }
  void add(DrawList items) {
    for (const DrawItem& item : items) {
      for (const double coordinate : item.vertices) add(coordinate);
      for (const double part : {item.color.r, item.color.g, item.color.b, item.color.a}) add(part);
    }
  }
  friend bool operator==(const Digest&, const Digest&) = default;

 private:
  std::uint64_t value_ = 1;
};

/// Without threads, the shares take turns.
inline constexpr auto crowd_launch = has_threads ? std::launch::async : std::launch::deferred;

struct CrowdSize {
  std::size_t rigs = 8;
  std::size_t frames = 6;
};

/// `build(kind, digest)` makes a rig, and `step(rig, seconds, digest)` plays a frame. Every kind has a step
/// of its own, and each rig moves to another thread for every frame, as under a game's job system.
template <class Build, class Step>
std::vector<Digest> play_crowd(CrowdSize size, std::size_t kinds, std::size_t threads, Build build,
                               Step step) {
  std::vector<Digest> digests(size.rigs);
  std::vector<std::optional<decltype(build(0, digests[0]))>> rigs(size.rigs);
  std::size_t round = 0;
  const auto share_out = [&](auto work) {
    std::vector<std::future<void>> shares;
    for (std::size_t thread = 0; thread < threads; ++thread) {
      shares.push_back(std::async(crowd_launch, [&, first = (thread + round) % threads] {
        for (std::size_t i = first; i < size.rigs; i += threads) work(i);
      }));
    }
    for (auto& share : shares) share.get();
    ++round;
  };
  share_out([&](std::size_t i) { rigs[i].emplace(build(i % kinds, digests[i])); });
  for (std::size_t frame = 0; frame < size.frames; ++frame) {
    share_out(
        [&](std::size_t i) { step(*rigs[i], 0.07 + 0.031 * static_cast<double>(i % kinds), digests[i]); });
  }
  share_out([&](std::size_t i) { rigs[i].reset(); });
  return digests;
}

/// How many rigs of a crowd on four threads differ from their like on one. The crowd plays first, so that
/// whatever is set up on first use is set up under contention.
template <class Build, class Step>
std::size_t strays_in_crowd(CrowdSize size, Build build, Step step) {
  constexpr std::size_t kinds = 3;
  const std::vector<Digest> crowd = play_crowd(size, kinds, 4, build, step);
  const std::vector<Digest> alone = play_crowd({kinds, size.frames}, kinds, 1, build, step);
  std::size_t strays = 0;
  for (std::size_t i = 0; i < crowd.size(); ++i) strays += crowd[i] == alone[i % kinds] ? 0 : 1;
  return strays;
}

}  // namespace rigproof::testing
