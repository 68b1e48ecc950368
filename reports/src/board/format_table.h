#pragma once

#include "board/basis.h"

namespace rigproof::reports {

json::Value score_json(const Score& score);

/// The ports against the features of one format, as board.json has it.
json::Value format_table(const std::string& format, std::span<const Port> ports, const AssetNumbers& numbers);

}  // namespace rigproof::reports
