#include "sensitivity.h"

#include <algorithm>
#include <cmath>

#include "diff/frame_comparer.h"
#include "explore/tree.h"
#include "thing_log.h"

namespace rigproof::explore {
namespace {

struct Nudger {
  const TreeRules& rules;
  double size;
  Random random;

  void visit(json::Value& value, bool is_measure) {
    if (value.is_number() && is_measure) {
      const double share = random.number(0.5, 1, 3);
      const double change = size * share * std::max(1.0, std::abs(value.get<double>()));
      value = value.get<double>() + (random.chance(0.5) ? change : -change);
    } else if (value.is_array()) {
      for (json::Value& item : json::items_of(value)) visit(item, is_measure);
    } else if (value.is_object()) {
      for (auto& [key, child] : json::members_of(value)) {
        if (!rules.frozen.contains(key)) visit(child, rules.measures.contains(key));
      }
    }
  }
};

/// Frames that were read ahead, because a reference gives one trace at a time.
class StoredFrames final : public trace::FrameSource {
 public:
  explicit StoredFrames(trace::FrameSource& source) : header_(source.header()) {
    for (trace::Frame frame; source.next(frame);) frames_.push_back(frame);
  }

  [[nodiscard]] const std::vector<trace::Frame>& frames() const { return frames_; }
  const trace::Header& header() override { return header_; }
  bool next(trace::Frame& frame) override {
    if (next_ == frames_.size()) return false;
    frame = std::move(frames_[next_++]);
    return true;
  }

 private:
  trace::Header header_;
  std::vector<trace::Frame> frames_;
  std::size_t next_ = 0;
};

/// One nudged copy of the case, played beside the original.
struct Twin {
  std::unique_ptr<StagedCase> files;
  std::unique_ptr<trace::FrameSource> trace;
  diff::FrameComparer comparer;
};

/// How a trace differs from the reference's.
std::vector<diff::Symptom> symptoms_of(const std::vector<trace::Frame>& expected, trace::FrameSource& source,
                                       const trace::Fields& ignored, ThingLog log) {
  (void)source.header();
  for (trace::Frame actual; source.next(actual);) {
    trace::Frame due = expected.at(actual.number);
    trace::drop_ignored_events(due, ignored);
    trace::drop_ignored_events(actual, ignored);
    log.add(due, actual);
  }
  return log.finish();
}

}  // namespace

double nudge_size(const diff::Tolerance& tolerance) {
  constexpr double float32_step = 0x1p-23;
  // A well-conditioned rig magnifies an error by its extent, which stays well below this.
  constexpr double headroom = 1e5;
  if (tolerance.position_per_extent > 0) return float32_step;
  return std::clamp(tolerance.position.absolute / headroom, 1e-14, float32_step);
}

Case nudged(Case one, const TreeRules& rules, double size, bool with_time, std::uint64_t seed) {
  Nudger nudger{rules, size, Random{seed}};
  nudger.visit(one.asset.tree, false);
  for (Document& donor : one.donors) nudger.visit(donor.tree, false);
  for (scenarios::Step& step : one.steps) {
    if (with_time && step.verb == "advance")
      step.fields["advance"] = step.argument().get<double>() * (1 + size);
  }
  return one;
}

std::optional<diff::Difference> SensitivityProbe::first_unstable(const Case& one,
                                                                 const scenarios::Scenario& scenario,
                                                                 trace::Fields groups,
                                                                 Instrument instrument) const {
  // A picture moves with its slots.
  std::ranges::replace(groups, trace::pixels_group, "slots");
  // No case stands a nudge at a tolerance of 0.
  const diff::Tolerance of_double = diff::Tolerance::parse("double");
  const diff::Tolerance& tolerance =
      settings.tolerance.position.absolute < of_double.position.absolute ? of_double : settings.tolerance;
  const diff::Tolerance by_kinds = stage.kit.format().info().key_kinds.applied_to(tolerance);
  const auto play = [&](const scenarios::Scenario& played) -> std::unique_ptr<trace::FrameSource> {
    if (instrument == Instrument::native) return runner.play_native(played);
    return std::make_unique<StoredFrames>(*runner.play_reference(played));
  };
  try {
    const auto original = play(scenario);
    std::vector<Twin> twins;
    for (const double sign : {1, -1}) {
      const Case twin =
          nudged(one, stage.kit.tree_rules(), sign * nudge_size(tolerance), !settings.plays_boundaries());
      twins.push_back(
          {std::make_unique<StagedCase>(stage, twin, scenario.name), nullptr, {by_kinds, groups}});
      twins.back().trace = play(twins.back().files->scenario());
    }
    trace::Frame moved;
    for (trace::Frame frame; original->next(frame);) {
      for (Twin& twin : twins) {
        if (!twin.trace->next(moved)) continue;
        const auto& differences = twin.comparer.compare(frame, moved).differences;
        if (!differences.empty()) return differences.front();
      }
    }
  } catch (const std::exception&) {
    return std::nullopt;  // What cannot be measured excuses nothing.
  }
  return std::nullopt;
}

bool SensitivityProbe::accounts_for_errors(const Case& one, const scenarios::Scenario& scenario,
                                           trace::Fields groups) const {
  // A port rounds in every operation and a nudge only once, so it may stray further than any twin.
  constexpr double headroom = 20;
  constexpr std::uint64_t twins = 16;
  std::erase(groups, trace::pixels_group);
  const diff::Tolerance exact = diff::Tolerance::parse("exact");
  try {
    const StoredFrames original(*runner.play_reference(scenario));
    const diff::Tolerance tolerance = stage.kit.format().info().key_kinds.applied_to(settings.tolerance);
    std::vector<diff::Symptom> unexplained =
        symptoms_of(original.frames(), *runner.play_under_test(scenario), settings.ignored,
                    {tolerance, groups, ThingLog::Entries::worst});
    for (std::uint64_t i = 0; i < twins && !unexplained.empty(); ++i) {
      const double size = (i % 2 == 0 ? 1 : -1) * nudge_size(settings.tolerance);
      const StagedCase twin(
          stage, nudged(one, stage.kit.tree_rules(), size, !settings.plays_boundaries(), 1 + i / 2),
          scenario.name);
      const auto moves = symptoms_of(original.frames(), *runner.play_reference(twin.scenario()),
                                     settings.ignored, {exact, groups, ThingLog::Entries::each});
      for (const diff::Symptom& move : moves) {
        std::erase_if(unexplained, [&](const diff::Symptom& error) {
          return error.kind == move.kind && error.error <= headroom * move.error;
        });
      }
    }
    return unexplained.empty();
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace rigproof::explore
