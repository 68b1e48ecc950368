#pragma once

#include <memory>
#include <numeric>
#include <set>
#include <string>
#include <string_view>

#include "diff/insight.h"
#include "diff/switches.h"
#include "rigproof/draw_list.h"
#include "rigproof/load_report.h"
#include "scenarios/catalog.h"
#include "scenarios/scenario.h"
#include "trace/frame.h"
#include "trace/header.h"

// Our own runtime, as the harness drives it.
namespace rigproof::run {

/// Names from the format's lists of features and defects.
struct Coverage {
  std::set<std::string_view> features;
  /// Defects and choices whose conditions arose, however they are switched.
  std::set<std::string_view> defects;
};

/// One newly built rig. Its calls throw Error on what they cannot do.
class Player {
 public:
  virtual ~Player() = default;

  /// Any step but `advance`, already checked against the format's rules.
  virtual void apply(const scenarios::Step& step) = 0;
  /// Advances, and overwrites all of `frame` but its number. `frame` may hold an earlier frame of any rig.
  virtual void advance(double seconds, trace::Frame& frame) = 0;

  /// For timing: plays the same frame as `advance`, with its events and its whole draw list, but keeps
  /// nothing for a trace. A player is advanced in only one of the two ways.
  virtual DrawList advance_untraced(double seconds) = 0;
  /// The sum of all coordinates that a trace would hold for `drawn`, the latest frame's list, in their order.
  [[nodiscard]] virtual double vertex_sum(DrawList drawn) const {
    double sum = 0;
    for (const DrawItem& item : drawn) sum = std::accumulate(item.vertices.begin(), item.vertices.end(), sum);
    return sum;
  }

  /// Adds what acted on the latest frame. Called after every frame, so it must be quick.
  virtual void note_coverage(Coverage& coverage) const = 0;
  /// What is known of one thing in the latest frame. An unknown name gets what is known of the whole rig.
  [[nodiscard]] virtual diff::Insight inspect(const diff::Subject& subject) const = 0;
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
