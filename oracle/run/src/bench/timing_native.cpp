#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <ctime>
#include <future>
#include <span>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "bench/timing.h"
#include "rigproof/crowd.h"
#include "rigproof/error.h"
#include "run/home.h"

namespace rigproof::run {
namespace {

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Of this thread, in seconds.
double processor_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

/// The seconds that `action` takes on this thread, less those in which the system ran something else.
template <class Action>
double own_seconds(Action action) {
  // Asking for the processor's time takes as long as a small frame, so it stands outside the watch.
  const double before = processor_time();
  const Stopwatch watch;
  action();
  const double elapsed = watch.seconds();
  const double used = processor_time() - before;
  // Some systems count it in coarse steps.
  constexpr double shortest_interrupted = 1e-3;
  return elapsed < shortest_interrupted || used <= 0 ? elapsed : std::min(elapsed, used);
}

/// 0 where the allocator does not say.
std::size_t heap_in_use() {
#if defined(__GLIBC__) && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 233
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
#else
  return 0;
#endif
}

/// Newly built rigs that all play one scenario, once.
class Crowd {
 public:
  Crowd(const NativeAsset& asset, const std::string& rig, const diff::Switches& flipped, std::size_t size) {
    players_.reserve(size);
    while (players_.size() < size) players_.push_back(asset.start(rig, flipped));
  }

  /// Returns the seconds that its frames took. Unless `one_by_one`, several rigs advance in one call.
  double play(const scenarios::Scenario& scenario, std::size_t threads, bool one_by_one = false) {
    double spent = 0;
    for (std::size_t i = 0, left = scenario.frames(); left > 0; ++i) {
      const scenarios::Step& step = scenario.steps[i];
      try {
        if (step.verb == "advance") {
          spent += time_frames(step.argument().get<double>(), step.frames(), threads,
                               one_by_one || players_.size() == 1);
        } else {
          for (const auto& player : players_) player->apply(step);
        }
      } catch (const Error& error) {
        throw Error(fmt::format("our runtime refused it: step {}: {}", i + 1, error.what()));
      }
      left -= step.frames();
    }
    return spent;
  }

  /// Of the last rig's last frame. `play` takes no step after that.
  [[nodiscard]] double vertex_sum() const {
    return players_.back()->vertex_sum(players_.back()->untraced_instance().draw_list());
  }

  /// Destroys what a game would hold, and keeps the rest: the players and their assets.
  void drop_instances(std::vector<Asset>& assets) {
    for (const auto& player : players_) {
      const Instance dropped = std::move(player->untraced_instance());
      assets.push_back(dropped.asset());
    }
  }

 private:
  double time_frames(double seconds, std::size_t frames, std::size_t threads, bool one_by_one) {
    std::vector<Instance*> all;
    all.reserve(players_.size());
    for (const auto& player : players_) all.push_back(&player->untraced_instance());
    const auto play_share = [&](std::size_t thread) {
      const std::size_t first = all.size() * thread / threads;
      const auto share = std::span(all).subspan(first, all.size() * (thread + 1) / threads - first);
      for (std::size_t frame = 0; frame < frames; ++frame) {
        if (one_by_one) {
          for (Instance* instance : share) {
            instance->advance(seconds);
            (void)instance->draw_list();
          }
        } else {
          advance_crowd(share, seconds, [&](std::size_t i) { (void)share[i]->draw_list(); });
        }
      }
    };
    if (threads == 1) return own_seconds([&] { play_share(0); });
    const Stopwatch watch;
    std::vector<std::future<void>> others;
    for (std::size_t thread = 0; thread + 1 < threads; ++thread) {
      others.push_back(std::async(std::launch::async, play_share, thread));
    }
    play_share(threads - 1);
    for (auto& other : others) other.get();
    return watch.seconds();
  }

  std::vector<std::unique_ptr<Player>> players_;
};

/// Weighs rigs that have played. It keeps several, since the allocator's own caches would blur one.
class Scale {
 public:
  explicit Scale(std::size_t crowd_size) : crowd_size_(crowd_size) {
    kept_.reserve(enough_rigs);
    empty_ = heap_in_use();
  }

  void add(Crowd crowd) {
    if (full_) return;
    kept_.push_back(std::move(crowd));
    const std::size_t rigs = kept_.size() * crowd_size_;
    full_ = rigs >= enough_rigs || heap_in_use() >= empty_ + enough_bytes;
    if (!full_) return;
    std::vector<Asset> assets;
    assets.reserve(rigs);
    const std::size_t before = heap_in_use();
    for (Crowd& kept : kept_) kept.drop_instances(assets);
    if (const std::size_t after = heap_in_use(); after < before) bytes_per_rig_ = (before - after) / rigs;
    kept_.clear();
  }

  [[nodiscard]] std::optional<std::size_t> bytes_per_rig() const { return bytes_per_rig_; }

 private:
  static constexpr std::size_t enough_rigs = 128;
  static constexpr std::size_t enough_bytes = 1 << 20;

  std::size_t crowd_size_;
  std::size_t empty_ = 0;
  std::vector<Crowd> kept_;
  bool full_ = false;
  std::optional<std::size_t> bytes_per_rig_;
};

}  // namespace

Timings time_native(const Format& format, const Job& job, const Settings& settings,
                    const BenchOptions& options) {
  Timings timings{.producer = program_and_version(), .threads = std::min(settings.jobs, options.instances)};
  const AssetFiles files = job.files();
  std::unique_ptr<NativeAsset> asset;
  constexpr double share_for_loading = 0.2;
  for (const double end = processor_time() + options.seconds * share_for_loading;
       !asset || processor_time() < end;) {
    asset.reset();
    timings.loads.push_back(own_seconds([&] { asset = format.load(files); }));
  }

  const auto new_crowd = [&](std::size_t size) {
    return Crowd(*asset, job.scenario.rig.value_or(""), format.info().switches_for(settings.defects), size);
  };
  // What an asset or a library sets up on first use belongs to no frame and no rig.
  new_crowd(1).play(job.scenario, 1);
  constexpr std::size_t most_passes = 1'000'000;
  timings.passes.reserve(most_passes);
  Scale scale(options.instances);
  const double end = processor_time() + options.seconds;
  do {
    Crowd crowd = new_crowd(options.instances);
    timings.passes.push_back(crowd.play(job.scenario, timings.threads));
    timings.vertex_sum = crowd.vertex_sum();
    scale.add(std::move(crowd));
    if (options.instances > 1)
      timings.passes_one_by_one.push_back(
          new_crowd(options.instances).play(job.scenario, timings.threads, true));
  } while (processor_time() < end && timings.passes.size() < most_passes);
  timings.bytes_per_instance = scale.bytes_per_rig();
  return timings;
}

}  // namespace rigproof::run
