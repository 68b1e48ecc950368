#include "rigproof/crowd.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "rigproof/support/binding.h"
#include "rigproof/support/per_thread.h"

namespace rigproof {

class CrowdAccess {
 public:
  static binding::Instance& bound(const Instance& instance) { return instance.bound(); }
};

namespace {

using Members = std::span<Instance* const>;

/// Goes through a crowd, and has the next instances fetched meanwhile.
class CrowdWalk {
 public:
  explicit CrowdWalk(Members crowd) : crowd_(crowd), outer_(Prefetcher::active) {
    for (std::size_t i = 0; i < crowd.size(); ++i) {
      if (crowd[i] == nullptr) throw Error(fmt::format("instance {} of the crowd is null", i));
      CrowdAccess::bound(*crowd[i]);
    }
    Prefetcher::active = &prefetcher_;
  }
  CrowdWalk(const CrowdWalk&) = delete;
  CrowdWalk& operator=(const CrowdWalk&) = delete;
  ~CrowdWalk() { Prefetcher::active = outer_; }

  /// Call it for each index in turn.
  Instance& reach(std::size_t index) {
    constexpr int depths = binding::Instance::prefetch_depths;
    prefetcher_.clear();
    if (index + depths + 1 < crowd_.size()) {
      const auto* bound = reinterpret_cast<const char*>(&CrowdAccess::bound(*crowd_[index + depths + 1]));
      prefetcher_.add(bound, bound + sizeof(binding::Instance) + 4 * sizeof(void*));
    }
    for (int depth = 0; depth < depths; ++depth) {
      if (const std::size_t ahead = index + depths - depth; ahead < crowd_.size())
        CrowdAccess::bound(*crowd_[ahead]).list_memory(depth, prefetcher_);
    }
    prefetcher_.fetch_some();
    return *crowd_[index];
  }

 private:
  Members crowd_;
  /// A listener may advance another crowd.
  Prefetcher* outer_;
  Prefetcher prefetcher_;
};

class CrowdWriter {
 public:
  explicit CrowdWriter(const CrowdBuffers& buffers) : buffers_(buffers) {}

  /// Says whether it fitted. It writes all of the instance or nothing.
  bool add(binding::Instance& instance) {
    latest_ = instance.batches_in(per_thread<Batcher>());
    // An index has 32 bits.
    const auto fits = [](std::size_t count, std::size_t room) {
      return count <= std::min<std::size_t>(room, UINT32_MAX);
    };
    const bool joins = !latest_.batches.empty() && continues_last(instance, moved(latest_.batches.front()));
    if (!fits(counts_.vertices + latest_.vertices.size(), buffers_.vertices.size()) ||
        !fits(counts_.indices + latest_.indices.size(), buffers_.indices.size()) ||
        !fits(counts_.batches + latest_.batches.size() - (joins ? 1 : 0), buffers_.batches.size()))
      return false;

    if (joins) buffers_.batches[counts_.batches - 1].batch.index_count += latest_.batches.front().index_count;
    for (const Batch& batch : latest_.batches.subspan(joins ? 1 : 0)) {
      buffers_.batches[counts_.batches++] = {moved(batch), static_cast<std::uint32_t>(counts_.instances)};
      last_asset_ = instance.asset.get();
    }
    const auto first_vertex = static_cast<std::uint32_t>(counts_.vertices);
    std::ranges::transform(latest_.indices, buffers_.indices.data() + counts_.indices,
                           [&](std::uint32_t index) { return first_vertex + index; });
    std::ranges::copy(latest_.vertices, buffers_.vertices.data() + counts_.vertices);
    counts_.vertices += latest_.vertices.size();
    counts_.indices += latest_.indices.size();
    ++counts_.instances;
    return true;
  }

  [[nodiscard]] const CrowdCounts& counts() const { return counts_; }
  [[nodiscard]] const BatchList& latest() const { return latest_; }

 private:
  [[nodiscard]] Batch moved(Batch batch) const {
    batch.first_index += static_cast<std::uint32_t>(counts_.indices);
    if (batch.mask_index_count > 0) batch.first_mask_index += static_cast<std::uint32_t>(counts_.indices);
    return batch;
  }

  /// Past the asset's own textures, each instance has its own numbers.
  [[nodiscard]] bool continues_last(const binding::Instance& instance, const Batch& next) const {
    return instance.asset.get() == last_asset_ && next.index_count > 0 &&
           std::cmp_less(next.texture, last_asset_->contents.textures.size()) &&
           continues(buffers_.batches[counts_.batches - 1].batch, next);
  }

  const CrowdBuffers& buffers_;
  CrowdCounts counts_;
  BatchList latest_;
  const binding::Asset* last_asset_ = nullptr;
};

}  // namespace

void advance_crowd(Members crowd, double seconds, const std::function<void(std::size_t)>& then) {
  CrowdWalk walk(crowd);
  for (std::size_t i = 0; i < crowd.size(); ++i) {
    walk.reach(i).advance(seconds);
    if (then) then(i);
  }
}

CrowdCounts advance_crowd(Members crowd, double seconds, const CrowdBuffers& buffers) {
  CrowdWriter writer(buffers);
  CrowdWalk walk(crowd);
  for (std::size_t i = 0; i < crowd.size(); ++i) {
    walk.reach(i).advance(seconds);
    if (writer.counts().instances == i) writer.add(CrowdAccess::bound(*crowd[i]));
  }
  return writer.counts();
}

CrowdCounts write_crowd(Members crowd, const CrowdBuffers& buffers) {
  CrowdWriter writer(buffers);
  CrowdWalk walk(crowd);
  for (std::size_t i = 0; i < crowd.size(); ++i) {
    if (writer.add(CrowdAccess::bound(walk.reach(i)))) continue;
    if (i > 0) break;
    const BatchList& needed = writer.latest();
    throw Error(fmt::format(
        "the buffers are too small for one instance: it has {} vertices, {} indices and {} batches",
        needed.vertices.size(), needed.indices.size(), needed.batches.size()));
  }
  return writer.counts();
}

}  // namespace rigproof
