// Properties that hold for every fixture.
#include <algorithm>
#include <random>

#include "rigproof/openbone/inspector.h"
#include "rigproof/support/files.h"
#include "rigs.h"

namespace rigproof::openbone::test {
namespace {

std::vector<std::filesystem::path> fixture_documents() {
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(testing::fixture("openbone"))) {
    if (entry.path().extension() == ".obone" || entry.path().extension() == ".obonb")
      files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  REQUIRE(files.size() > 20);
  return files;
}

/// Makes one call that a game might.
void use_at_random(Instance& instance, const Contents& contents, std::mt19937& random) {
  const auto number = [&] { return std::array{0.0, 1.0, 0.02, 0.3, -1.0, 2.5, 1e9}.at(random() % 7); };
  const auto one_of = [&](const std::vector<std::string>& names) {
    return names.empty() ? "" : names[random() % names.size()];
  };
  const std::string animation =
      contents.animations.empty() ? "" : contents.animations[random() % contents.animations.size()].name;
  const Playback playback{static_cast<unsigned>(random() % 2), random() % 2 == 0, number(), number(),
                          number()};
  const std::array<std::function<void()>, 11> calls{
      [&] { instance.play(animation, playback); },
      [&] { instance.play(animation); },
      [&] { instance.queue(animation, playback, number()); },
      [&] { instance.stop(playback.track); },
      [&] { instance.seek(number()); },
      [&] { instance.set_skin(one_of(contents.skins)); },
      [&] {
        instance.set_placement({number(), number(), number(), number()});
      },
      [&] { instance.start_machine(); },
      [&] {
        instance.pointer(static_cast<PointerAction>(random() % 3), {number(), number()});
      },
      [&] { instance.set_emitting(one_of(contents.slots), playback.loop); },
      [&] { instance.advance(number()); }};
  error_of(calls.at(random() % calls.size()));
  if (random() % 4 > 0) instance.advance(0.1);
}

void check_drawable(Instance& instance, std::mt19937& random) {
  for (const DrawItem& item : instance.draw().items) {
    const bool in_range = std::all_of(item.indices.begin(), item.indices.end(),
                                      [&](auto index) { return 2 * index < item.vertices.size(); });
    if (!in_range || item.uvs.size() != item.vertices.size())
      FAIL("the item " << item.name << " cannot be drawn");
  }
  (void)instance.bounds().at({});
  const Inspector inspector(instance);
  (void)inspector.features();
  (void)inspector.bone(random() % 8, Inspector::BonePart::any);
  (void)inspector.slot(random() % 8, Inspector::SlotPart::any);
}

/// The text with one of its numbers or strings replaced, or any file with one of its bytes.
std::string damaged(std::string bytes, std::mt19937& random) {
  const std::size_t at = bytes.find(": ", random() % bytes.size());
  if (at == std::string::npos) {
    bytes[random() % bytes.size()] = static_cast<char>(random());
    return bytes;
  }
  constexpr std::array values{"0",        "-1",   "1e9", "-1e9", "1e-300", "null",
                              "\"root\"", "\"\"", "[]",  "true", "0.5"};
  return bytes.replace(at + 2, bytes.find_first_of(",}", at) - at - 2, values.at(random() % values.size()));
}

}  // namespace

TEST_CASE("no damage to a document and no order of calls does worse than throw") {
  std::mt19937 random(1);
  std::size_t played = 0;
  std::size_t refused = 0;
  for (const std::filesystem::path& file : fixture_documents()) {
    const std::string bytes = read_file(file);
    for (int round = 0; round < 20; ++round) {
      INFO(file << ", round " << round);
      std::optional<Asset> asset;
      error_of([&] { asset = Asset::parse(round == 0 ? bytes : damaged(bytes, random), "damaged"); });
      ++(asset ? played : refused);
      if (!asset) continue;
      Instance instance(*asset);
      for (int call = 0; call < 12; ++call) {
        use_at_random(instance, asset->contents(), random);
        check_drawable(instance, random);
      }
    }
  }
  CHECK(played > 100);
  CHECK(refused > 100);
}

}  // namespace rigproof::openbone::test
