#include <array>

#include "handles.h"

namespace rigproof::c_tests {

TEST_CASE("a crowd goes into the game's buffers, even if a listener frees one of it") {
  const AssetHandle asset = load(hero);
  std::array rigs{instantiate(asset), instantiate(asset), instantiate(asset)};
  for (const InstanceHandle& rig : rigs) ok(rigproof_play(rig.get(), "walk", 0));
  Hearer free_second = [&](const rigproof_event&) { rigs[1].reset(); };
  listen(rigs[0], free_second);

  std::vector<rigproof_vertex> vertices(1000);
  std::vector<std::uint32_t> indices(3000);
  std::vector<rigproof_crowd_batch> batches(10);
  rigproof_crowd_buffers buffers{vertices.data(), vertices.size(), indices.data(),
                                 indices.size(),  batches.data(),  batches.size()};
  rigproof_crowd_counts written{};
  ok(rigproof_advance_crowd(std::array{rigs[0].get(), rigs[1].get()}.data(), 2, 0.1, &buffers, &written));
  CHECK(rigs[1] == nullptr);

  rigproof_instance* alone = rigs[2].get();
  ok(rigproof_advance_crowd(&alone, 1, 0.1, nullptr, nullptr));
  const rigproof_batch_list* list = nullptr;
  ok(rigproof_get_batches(alone, &list));
  CHECK((written.instances == 2 && written.batches == 1 && written.vertices == 2 * list->vertex_count));
  CHECK((batches[0].instance == 0 && batches[0].index_count == 2 * list->index_count));
  CHECK(vertices[written.vertices - 1].x == list->vertices[list->vertex_count - 1].x);

  buffers.vertex_room = 3;
  CHECK(rigproof_write_crowd(&alone, 1, &buffers, &written) == RIGPROOF_BAD_CALL);
  CHECK_THAT(rigproof_last_error(), has("too small"));
  CHECK(written.instances == 0);
  CHECK(rigproof_advance_crowd(nullptr, 1, 0.1, nullptr, nullptr) == RIGPROOF_BAD_CALL);
  CHECK(rigproof_advance_crowd(&alone, 1, 0.1, &buffers, nullptr) == RIGPROOF_BAD_CALL);
  ok(rigproof_advance_crowd(nullptr, 0, 0.1, nullptr, nullptr));
}

}  // namespace rigproof::c_tests
