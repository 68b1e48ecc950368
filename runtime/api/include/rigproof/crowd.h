#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>

#include "rigproof/instance.h"

// Many instances in one call, of any assets and formats. To use several threads, give each its own part of
// the crowd and its own buffers. See docs/library.md.
namespace rigproof {

/// Neighbours of one asset share a batch where they can.
struct CrowdBatch {
  /// Its indices count from the start of the buffers.
  Batch batch;
  /// The place in the crowd of the first instance that it draws. `texture` and `first_item` are that one's.
  std::uint32_t instance = 0;
};

/// The game's memory. Vertices and indices are only written, and in order, so they may be a GPU's.
struct CrowdBuffers {
  std::span<BatchVertex> vertices;
  std::span<std::uint32_t> indices;
  std::span<CrowdBatch> batches;
};

/// How much of the crowd was written, and how much of each buffer that filled.
struct CrowdCounts {
  std::size_t instances = 0;
  std::size_t vertices = 0;
  std::size_t indices = 0;
  std::size_t batches = 0;
};

/// Advances each in turn, and meanwhile fetches the next ones into the processor's cache. `then` gets the
/// place of each that has just advanced, which is the cheapest moment to draw it. Neither it nor a listener
/// may destroy or move an instance of the crowd. If one of them throws, the later instances have not
/// advanced.
void advance_crowd(std::span<Instance* const> crowd, double seconds,
                   const std::function<void(std::size_t)>& then = {});

/// Writes the batches of each instead, as long as they fit. All advance anyway.
CrowdCounts advance_crowd(std::span<Instance* const> crowd, double seconds, const CrowdBuffers& buffers);

/// Only writes: for the rest of a crowd that did not fit. Throws if not even the first instance fits.
CrowdCounts write_crowd(std::span<Instance* const> crowd, const CrowdBuffers& buffers);

}  // namespace rigproof
