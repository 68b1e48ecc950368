#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace rigproof::diff {

/// Writes rows of whole numbers that change smoothly from one to the next, in about a character for each
/// number that moves. reports/viewer/replay.js reads them.
///
/// A row is its length, and then how far each number is from where the two rows before would put it. A 0 is
/// followed by the count of further zeros. All are base64 VLQs, as in source maps.
class RowPacker {
 public:
  using Row = std::vector<std::int64_t>;

  void append(const Row& row, std::string& text);

 private:
  Row latest_;
  Row before_;
};

}  // namespace rigproof::diff
