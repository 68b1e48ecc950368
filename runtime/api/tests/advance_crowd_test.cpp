#include "rigproof/crowd.h"

#include <array>

#include "fixture_files.h"

namespace rigproof {
namespace {

/// Two in a row of each asset, each at a place and a time of its own.
struct MixedCrowd {
  MixedCrowd() {
    for (const char* file : {"dragonbones/hero/hero_ske.json", "dragonbones/nested/nested_ske.json",
                             "dragonbones/skinning/skinning_ske.json", "spriter/robot/robot.scml",
                             "openbone/clipping/clipping.obone", "openbone/text/text.obone"}) {
      const Asset asset = Asset::load(testing::fixture(file));
      for (int copy = 0; copy < 2; ++copy) {
        Instance& rig = rigs.emplace_back(asset);
        rig.listen([this](const Event& event) { heard.push_back(event.type); });
        rig.set_placement({.position = {100.0 * static_cast<double>(rigs.size()), 0}});
        if (!rig.rig().animations.empty()) rig.play(rig.rig().animations[0].name, 0);
        rig.advance(0.1 * copy);
      }
    }
    for (Instance& rig : rigs) members.push_back(&rig);
  }

  std::vector<Instance> rigs;
  std::vector<Instance*> members;
  std::vector<EventType> heard;
};

/// What a GPU would be told, corner by corner, however that is cut into calls.
using Corners = std::vector<std::array<float, 7>>;

void add_corners(const Batch& batch, std::span<const BatchVertex> vertices,
                 std::span<const std::uint32_t> indices, Corners& corners) {
  const float masked = batch.mask_index_count > 0 ? vertices[indices[batch.first_mask_index]].x : -1;
  for (const std::uint32_t index : indices.subspan(batch.first_index, batch.index_count)) {
    const BatchVertex& vertex = vertices[index];
    corners.push_back({vertex.x, vertex.y, vertex.u, vertex.color[3], static_cast<float>(batch.texture),
                       static_cast<float>(batch.blend), masked});
  }
}

Corners corners_one_by_one(MixedCrowd& crowd, double seconds) {
  Corners corners;
  for (Instance& rig : crowd.rigs) {
    rig.advance(seconds);
    (void)rig.draw_list();  // So that the batches come from the rig's own list.
    const BatchList list = rig.batches();
    for (const Batch& batch : list.batches) add_corners(batch, list.vertices, list.indices, corners);
  }
  return corners;
}

struct Buffers {
  Buffers(std::size_t vertex_room, std::size_t batch_room)
      : vertices(vertex_room), indices(vertex_room * 6), batches(batch_room) {}

  CrowdBuffers spans() { return {vertices, indices, batches}; }
  void add_to(Corners& corners, const CrowdCounts& counts) const {
    for (const CrowdBatch& written : std::span(batches).first(counts.batches))
      add_corners(written.batch, vertices, indices, corners);
  }

  std::vector<BatchVertex> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<CrowdBatch> batches;
};

}  // namespace

TEST_CASE("a crowd plays and draws as its instances do one by one, however small the buffers") {
  MixedCrowd together;
  MixedCrowd apart;
  const bool roomy = GENERATE(true, false);
  Buffers buffers(roomy ? 10'000 : 100, roomy ? 1000 : 12);
  for (int frame = 0; frame < 40; ++frame) {
    Corners corners;
    CrowdCounts counts = advance_crowd(together.members, 0.06, buffers.spans());
    CHECK((counts.instances == together.members.size()) == roomy);
    buffers.add_to(corners, counts);
    for (std::size_t done = counts.instances; done < together.members.size(); done += counts.instances) {
      counts = write_crowd(std::span(together.members).subspan(done), buffers.spans());
      buffers.add_to(corners, counts);
    }
    REQUIRE(corners.size() > 300);
    REQUIRE(corners == corners_one_by_one(apart, 0.06));
  }
  CHECK(together.heard.size() > 20);
  CHECK(together.heard == apart.heard);
}

TEST_CASE("neighbours in a crowd share a batch only if they are of one asset") {
  const auto load = [] { return Asset::load(testing::fixture("dragonbones/hero/hero_ske.json")); };
  const Asset asset = load();
  Instance first(asset);
  Instance second(asset);
  Instance other(load());
  REQUIRE(first.batches().batches.size() == 1);
  Buffers buffers(1000, 2);
  const CrowdCounts counts = write_crowd(std::array{&first, &second, &other}, buffers.spans());
  CHECK((counts.instances == 3 && counts.batches == 2));
  CHECK(buffers.batches[0].batch.index_count == 2 * buffers.batches[1].batch.index_count);
  CHECK((buffers.batches[0].instance == 0 && buffers.batches[1].instance == 2));
}

TEST_CASE("a crowd tells of each instance just after its advance") {
  MixedCrowd crowd;
  std::vector<double> times;
  advance_crowd(std::span(crowd.members).first(2), 0.25, [&](std::size_t place) {
    CHECK(place * 2 == times.size());
    for (const std::size_t rig : {0, 1}) times.push_back(crowd.rigs[rig].playback()->time);
  });
  CHECK(times == std::vector{0.25, 0.1, 0.25, 0.35});
}

TEST_CASE("a crowd that is refused has not advanced") {
  MixedCrowd crowd;
  Buffers buffers(3, 10);
  CHECK_THROWS_WITH(write_crowd(crowd.members, buffers.spans()), testing::has("too small"));
  CHECK_THROWS_AS(advance_crowd(crowd.members, -1), Error);
  const Instance moved = std::move(crowd.rigs.back());
  CHECK_THROWS_WITH(advance_crowd(crowd.members, 0.1), testing::has("moved from"));
  crowd.members.back() = nullptr;
  CHECK_THROWS_WITH(advance_crowd(crowd.members, 0.1), testing::has("instance 11"));
  CHECK(crowd.rigs.front().playback()->time == 0);
}

}  // namespace rigproof
