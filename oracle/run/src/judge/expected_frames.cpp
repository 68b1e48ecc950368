#include "judge/expected_frames.h"

#include "diff/frame_comparer.h"
#include "judge/lockstep.h"

namespace rigproof::run {
namespace {

/// Our runtime's frames, in the groups that the reference has confirmed.
class StandIn final : public trace::FrameSource {
 public:
  StandIn(std::unique_ptr<NativeRun> run, const Confirmation& confirmation)
      : run_(std::move(run)), header_(run_->header()) {
    header_.fields = confirmation.compared;
    header_.producer = confirmation.producer;
  }

  const trace::Header& header() override { return header_; }
  bool next(trace::Frame& frame) override { return run_->next(frame); }

 private:
  std::unique_ptr<NativeRun> run_;
  trace::Header header_;
};

}  // namespace

bool play_differently(NativeRun& one, NativeRun& other) {
  diff::FrameComparer comparer(diff::Tolerance::parse("exact"), one.header().fields);
  while (one.follow() && other.follow()) {
    if (!comparer.compare(one.frame(), other.frame()).differences.empty()) return true;
  }
  return false;
}

const Confirmation& confirm_with_reference(const JobSources& sources) {
  std::optional<Confirmation>& known = sources.job.confirmation;
  if (known && known->status != diff::Status::error) return *known;
  const auto reference = sources.reference();
  const auto ours = sources.native(sources.reference_switches());
  Match match = sources.match(*reference, *ours);
  match.tolerance = diff::Tolerance::parse("double");
  match.required = match.ignored = {};
  diff::ScenarioVerdict verdict;
  run_lockstep(match, verdict);
  return known.emplace(Confirmation{verdict.status, verdict.compared, verdict.reference});
}

ExpectedFrames expected_frames(const JobSources& sources) {
  const diff::Switches& flipped = sources.settings.flipped;
  const diff::Switches of_reference = sources.reference_switches();
  if (flipped.empty() || !play_differently(*sources.native({}), *sources.native(flipped)))
    return {sources.reference(), of_reference};
  const Confirmation& confirmation = confirm_with_reference(sources);
  if (confirmation.status == diff::Status::pass)
    return {std::make_unique<StandIn>(sources.native(flipped), confirmation), flipped, true};
  // A fault of the reference shows again, and is then reported as such.
  return {.frames = sources.reference(),
          .flipped = of_reference,
          .is_unconfirmed = confirmation.status == diff::Status::fail};
}

}  // namespace rigproof::run
