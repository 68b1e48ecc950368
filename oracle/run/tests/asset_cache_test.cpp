#include "store/asset_cache.h"

#include <atomic>
#include <deque>

#include "os/thread.h"
#include "testing.h"

namespace rigproof::run {
namespace {

class CountingFormat final : public Format {
 public:
  mutable std::atomic<int> loads = 0;

 private:
  struct Empty final : NativeAsset {
    [[nodiscard]] scenarios::Catalog catalog() const override { return {}; }
    [[nodiscard]] trace::Fields fields() const override { return {}; }
    [[nodiscard]] std::unique_ptr<Player> start(const std::string&, const diff::Switches&) const override {
      return {};
    }
  };

  [[nodiscard]] const FormatInfo& info() const override { return info_; }
  [[nodiscard]] std::optional<std::string> reference_command(
      const std::optional<std::filesystem::path>&) const override {
    return {};
  }
  [[nodiscard]] std::unique_ptr<NativeAsset> adopt(const Asset&, const AssetFiles&) const override {
    ++loads;
    return std::make_unique<Empty>();
  }

  FormatInfo info_{.name = "dragonbones"};
};

}  // namespace

TEST_CASE("an asset is loaded once for all threads, and again only once it is past the budget") {
  const AssetFiles hero{testing::fixture("dragonbones/hero/hero_ske.json"),
                        {testing::fixture("dragonbones/hero/hero_tex.json")}};
  const AssetFiles bare{hero.asset, {}};
  const CountingFormat format;
  AssetCache cache;
  CHECK(cache.load_paired(format, hero.asset)->report.atlases == hero.atlases);
  {
    std::deque<os::Thread> threads;
    for (const AssetFiles* files : {&hero, &bare, &hero, &bare})
      threads.emplace_back([&, files] { cache.load(format, *files); });
  }
  CHECK(format.loads.exchange(0) == 2);

  AssetCache small(0);
  for (const AssetFiles* files : {&hero, &hero, &bare, &hero}) small.load(format, *files);
  CHECK(format.loads == 3);
}

}  // namespace rigproof::run
