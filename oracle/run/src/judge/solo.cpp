#include "judge/solo.h"

#include "adapter/fault.h"
#include "plan/single_scenario.h"

namespace rigproof::run {

Solo::Solo(const Settings& settings, Formats formats, Side side, std::string_view remedy)
    : side_(side),
      file_(settings.paths.at(0).string()),
      worker_(settings),
      plan_(make_plan(settings, formats, remedy)),
      sources_{plan_, plan_.jobs.front(), settings, worker_} {}

AssetPlan Solo::make_plan(const Settings& settings, Formats formats, std::string_view remedy) {
  const Found found = find_scenario_file(settings, formats);
  const std::string unplayable = why_unplayable(*found.format, found.path, remedy);
  if (!unplayable.empty() && side_ == Side::ours) throw Error(unplayable);
  const auto chosen = settings.references.find(found.format->info().name);
  needs_reference_ =
      side_ == Side::reference && (chosen == settings.references.end() || chosen->second != "native");
  return plan_scenario_file(found, needs_reference_ ? Purpose::show : Purpose::play, settings, worker_);
}

ExpectedFrames Solo::play() const {
  if (side_ == Side::reference) return expected_frames(sources_);
  return {side_ == Side::port ? sources_.outsider() : sources_.native()};
}

Error Solo::blame() {
  const Fault fault = current_fault();
  if (needs_reference_) return Error(file_, reference_failure(fault));
  if (side_ != Side::port) return Error(file_, "our runtime " + std::string(fault.what()));
  const std::string& errors = worker_.port().standard_error();
  return Error(file_, "the port " + std::string(fault.what()) + (errors.empty() ? "" : "\n" + errors));
}

}  // namespace rigproof::run
