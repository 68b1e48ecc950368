// The functions on many instances at once.
#include "rigproof/crowd.h"

#include <utility>

#include "instance.h"
#include "rigproof/support/per_thread.h"

namespace rigproof::c_api {
namespace {

struct CrowdRoom {
  /// A listener may free a handle in the middle of the call.
  std::vector<std::shared_ptr<InstanceHandle>> shares;
  std::vector<Instance*> members;
  std::vector<CrowdBatch> batches;
};

/// Borrows the thread's room, so that a listener's own crowd finds other.
class CrowdCall {
 public:
  CrowdCall() : room_(std::move(per_thread<CrowdRoom>())) {}
  CrowdCall(const CrowdCall&) = delete;
  CrowdCall& operator=(const CrowdCall&) = delete;
  ~CrowdCall() {
    room_.shares.clear();
    room_.members.clear();
    per_thread<CrowdRoom>() = std::move(room_);
  }

  std::span<Instance* const> members(rigproof_instance* const* crowd, std::size_t count) {
    for (const rigproof_instance* handle : std::span(count > 0 ? given(crowd, "crowd") : crowd, count))
      room_.members.push_back(room_.shares.emplace_back(instance_of(handle)).get());
    return room_.members;
  }

  /// `fill(buffers)` returns the counts.
  template <class Fill>
  rigproof_crowd_counts write(const rigproof_crowd_buffers& buffers, const Fill& fill) {
    if (room_.batches.size() < buffers.batch_room) room_.batches.resize(buffers.batch_room);
    given(buffers.batches, "buffer of batches");
    auto* vertices = reinterpret_cast<BatchVertex*>(given(buffers.vertices, "buffer of vertices"));
    const CrowdCounts counts =
        fill(CrowdBuffers{{vertices, buffers.vertex_room},
                          {given(buffers.indices, "buffer of indices"), buffers.index_room},
                          {room_.batches.data(), buffers.batch_room}});
    for (std::size_t i = 0; i < counts.batches; ++i) {
      const auto& [batch, instance] = room_.batches[i];
      buffers.batches[i] = {instance,
                            batch.first_index,
                            batch.index_count,
                            batch.texture,
                            static_cast<rigproof_blend>(batch.blend),
                            batch.u_in_pixels,
                            batch.v_in_pixels,
                            batch.first_mask_index,
                            batch.mask_index_count,
                            batch.first_item};
    }
    return {counts.instances, counts.vertices, counts.indices, counts.batches};
  }

 private:
  CrowdRoom room_;
};

}  // namespace
}  // namespace rigproof::c_api

using namespace rigproof::c_api;

rigproof_status rigproof_advance_crowd(rigproof_instance* const* crowd, size_t count, double seconds,
                                       const rigproof_crowd_buffers* buffers,
                                       rigproof_crowd_counts* written) {
  clear_outputs(written);
  return guarded(__func__, [&] {
    CrowdCall call;
    const auto members = call.members(crowd, count);
    if (buffers == nullptr) return rigproof::advance_crowd(members, seconds);
    given(written, "counts");
    *written = call.write(*buffers, [&](const rigproof::CrowdBuffers& own) {
      return rigproof::advance_crowd(members, seconds, own);
    });
  });
}

rigproof_status rigproof_write_crowd(rigproof_instance* const* crowd, size_t count,
                                     const rigproof_crowd_buffers* buffers, rigproof_crowd_counts* written) {
  clear_outputs(written);
  return guarded(__func__, [&] {
    CrowdCall call;
    const auto members = call.members(crowd, count);
    given(written, "counts");
    *written = call.write(*given(buffers, "buffers"), [&](const rigproof::CrowdBuffers& own) {
      return rigproof::write_crowd(members, own);
    });
  });
}
