#include "replay/row_packer.h"

#include <string_view>
#include <utility>

namespace rigproof::diff {
namespace {

void append_vlq(std::int64_t number, std::string& text) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  auto rest = static_cast<std::uint64_t>(number < 0 ? 1 - 2 * number : 2 * number);
  for (; rest >= 32; rest /= 32) text += digits[32 + rest % 32];
  text += digits[rest];
}

}  // namespace

void RowPacker::append(const Row& row, std::string& text) {
  const bool has_trend = before_.size() == row.size() && latest_.size() == row.size();
  const auto surprise = [&](std::size_t i) {
    return row[i] - (has_trend ? 2 * latest_[i] - before_[i] : i < latest_.size() ? latest_[i] : 0);
  };
  append_vlq(std::ssize(row), text);
  for (std::size_t i = 0; i < row.size();) {
    const std::int64_t off = surprise(i++);
    append_vlq(off, text);
    if (off != 0) continue;
    std::int64_t zeros = 0;
    for (; i < row.size() && surprise(i) == 0; ++i) ++zeros;
    append_vlq(zeros, text);
  }
  before_ = std::exchange(latest_, row);
}

}  // namespace rigproof::diff
