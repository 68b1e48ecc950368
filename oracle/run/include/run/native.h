#pragma once

#include <memory>
#include <numeric>
#include <string>
#include <string_view>

#include "diff/inspection.h"
#include "diff/switches.h"
#include "rigproof/draw_list.h"
#include "rigproof/instance.h"
#include "rigproof/load_report.h"
#include "scenarios/catalog.h"
#include "scenarios/scenario.h"
#include "trace/frame.h"
#include "trace/header.h"

// Our own runtime, as the harness drives it.
namespace rigproof::run {

using inspect::Coverage;

/// One newly built rig. Its calls throw Error on what they cannot do.
class Player : public inspect::Inspector {
 public:
  /// Any step but `advance`, already checked against the format's rules.
  virtual void apply(const scenarios::Step& step) = 0;
  /// Advances, and overwrites all of `frame` but its number. `frame` may hold an earlier frame of any rig.
  virtual void advance(double seconds, trace::Frame& frame) = 0;

  /// What plays, for a caller that advances it by itself. It has its events, but keeps nothing for a trace. A
  /// player is advanced in only one of the two ways. The instance lasts until the next step.
  virtual Instance& untraced_instance() = 0;
  /// The sum of all coordinates that a trace would hold for `drawn`, the latest frame's list, in their order.
  [[nodiscard]] virtual double vertex_sum(DrawList drawn) const {
    double sum = 0;
    for (const DrawItem& item : drawn) sum = std::accumulate(item.vertices.begin(), item.vertices.end(), sum);
    return sum;
  }
};

/// A loaded asset, shared between threads. It outlives its players.
class NativeAsset {
 public:
  virtual ~NativeAsset() = default;

  [[nodiscard]] virtual scenarios::Catalog catalog() const = 0;
  /// The groups that its players write.
  [[nodiscard]] virtual trace::Fields fields() const = 0;
  /// With nothing flipped it plays as the reference does. Names of other formats' switches mean nothing.
  [[nodiscard]] virtual std::unique_ptr<Player> start(const std::string& rig,
                                                      const diff::Switches& flipped) const = 0;

  LoadReport report;
};

}  // namespace rigproof::run
