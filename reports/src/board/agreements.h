#pragma once

#include "board/basis.h"

namespace rigproof::reports {

/// Two or more ports give the same value where their reference gives another.
struct Agreement {
  const diff::AssetVerdict* asset = nullptr;
  const diff::ScenarioVerdict* scenario = nullptr;
  const diff::Finding* finding = nullptr;
  /// Positions among the ports.
  std::vector<std::size_t> agreeing;
  /// Those that compared the same group there, and have the reference's value or one of their own.
  std::vector<std::size_t> dissenting;
};

/// At most one for each scenario, from the ports' latest runs. The widest come first.
std::vector<Agreement> agreements_of(std::span<const Port> ports, const AssetNumbers& numbers);

}  // namespace rigproof::reports
