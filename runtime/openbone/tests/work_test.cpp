#include "rigs.h"

namespace rigproof::openbone::test {
namespace {

/// `count` items, in which {0} is the item's number and {1} the one before it.
std::string numbered(std::string_view item, int count) {
  std::string items;
  for (int i = 1; i <= count; ++i) items += (i > 1 ? "," : "") + fmt::format(fmt::runtime(item), i, i - 1);
  return items;
}

std::string refusal_of(std::string_view skeleton, std::string_view rest = {}) {
  return error_of([&] { (void)Asset::parse(document(skeleton, rest), "test.obone"); });
}

std::string chain_of_bones(int count) {
  return R"("bones": [{"id": "0"},)" + numbered(R"({{"id": "{0}", "parent": "{1}"}})", count) + "]";
}

TEST_CASE("constraints count once for each bone below those that they move") {
  const auto moving_all = [](int constraints) {
    return chain_of_bones(1999) + R"(, "transform": [)" +
           numbered(R"({{"id": "{0}", "target": "0", "bones": [)" + numbered(R"("{0}")", 1999) + "]}}",
                    constraints) +
           "]";
  };
  CHECK(refusal_of(moving_all(10)) == "no error");
  CHECK(
      refusal_of(moving_all(11)) ==
      "test.obone: skeleton: the constraints may take 21,989,000 steps in a frame; the limit is 20,000,000");
}

TEST_CASE("an additive slider counts once for each bone") {
  const std::string sliders = numbered(R"({{"animation": "a", "bone": "0", "additive": true}})", 5000);
  CHECK_THAT(refusal_of(chain_of_bones(4999) + R"(, "sliders": [)" + sliders + "]",
                        R"("animations": [{"id": "a"}])"),
             has("the sliders may take 25,000,000 steps"));
}

TEST_CASE("layers count by the events that they may report") {
  const auto layers = [](int count) {
    return R"("events": [{"id": "e"}], "animations": [{"id": "a", "events": [{"time": 1e-9, "event": "e"}]}],
              "stateMachines": [{"id": "m", "layers": [)" +
           numbered(R"({{"id": "{0}", "states": [{{"id": "s", "animation": "a"}}]}})", count) + "]}]";
  };
  CHECK(refusal_of("", layers(600)) == "no error");
  CHECK_THAT(refusal_of("", layers(700)), has("stateMachines[0]: the layers and listeners may take"));
}

TEST_CASE("emitters count by the steps that warm them up") {
  const auto emitters = [](int count) {
    return R"("bones": [{"id": "b"}], "slots": [)" + numbered(R"({{"id": "{0}", "bone": "b"}})", count) +
           R"(], "skins": [{"id": "default", "attachments": {)" +
           numbered(
               R"("{0}": {{"a": {{"type": "particles", "maxParticles": 50000, "prewarm": true, "duration": 10}}}})",
               count) +
           "}}]";
  };
  CHECK(refusal_of(emitters(2)) == "no error");
  CHECK_THAT(refusal_of(emitters(3)), has("the particles may take 23,625,000 steps"));
}

TEST_CASE("a seek that would replay too many particles is refused, and changes nothing") {
  Instance instance =
      rig(showing(R"("type": "particles", "maxParticles": 65536, "rate": 1e9, "lifetime": [0, 0])"),
          R"("animations": [{"id": "a", "duration": 1}])");
  instance.play("a");
  CHECK_THAT(error_of([&] { instance.seek(max_seconds); }), has("for this document can go only to 203.4"));
  CHECK(instance.track(0).value_or(TrackState{.time = -1}).time == 0);
}

}  // namespace
}  // namespace rigproof::openbone::test
