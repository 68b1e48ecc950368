#include "adapter/fault.h"
#include "judge/expected_frames.h"
#include "judge/job_sources.h"
#include "judge/picture_judge.h"
#include "plan/single_scenario.h"
#include "rigproof/error.h"
#include "rigproof/support/json_writer.h"
#include "rigproof/support/wording.h"
#include "run/commands.h"
#include "trace/trace_file.h"

namespace rigproof::run {
namespace {

/// Passes a trace on, and fails where it has another number of frames than its scenario.
class CountedTrace final : public trace::FrameSource {
 public:
  CountedTrace(std::unique_ptr<trace::FrameSource> source, std::size_t frames)
      : source_(std::move(source)), due_(frames) {}

  const trace::Header& header() override { return source_->header(); }
  bool next(trace::Frame& frame) override {
    const bool more = source_->next(frame);
    if (more ? ++seen_ > due_ : seen_ < due_ && !header().sparse) {
      throw Fault(diff::Trouble::protocol,
                  "gave " + counted(seen_, "frame") + " where the scenario has " + with_commas(due_));
    }
    return more;
  }

 private:
  std::unique_ptr<trace::FrameSource> source_;
  std::size_t due_;
  std::size_t seen_ = 0;
};

/// Empty for a job that is left out.
std::string line_for(const JobSources& sources, std::vector<std::string>& errors) {
  if (!sources.job.error.empty()) errors.push_back(sources.job.error);
  if (!sources.job.playable() || !sources.lacking().empty()) return {};
  const std::filesystem::path folder = listed_screenshot_folder(sources.settings, sources.job.id);
  try {
    if (sources.pictures() != nullptr) std::filesystem::create_directories(folder);
  } catch (const std::exception& error) {
    if (errors.empty() || errors.back() != error.what()) errors.emplace_back(error.what());
    return {};
  }
  return json::to_text(sources.port_request(folder)) + '\n';
}

}  // namespace

std::vector<std::string> list_scenarios(const Settings& settings, Formats formats, const ByteSink& sink) {
  WorkerPool pool(settings);
  std::vector<std::string> errors;
  for (const AssetPlan& plan : plan_run(Purpose::show, settings, formats, pool).assets) {
    if (!plan.verdict.error.empty()) errors.push_back(plan.verdict.error);
    pool.for_each(1, [&](Worker& worker, std::size_t /*only*/) {
      for (const Job& job : plan.jobs) sink(line_for({plan, job, settings, worker}, errors));
    });
  }
  return errors;
}

void dump(const Settings& settings, Formats formats, bool with_reference, const ByteSink& sink) {
  const std::string file = settings.paths.at(0).string();
  const Found found = find_scenario_file(settings, formats);
  const std::string unplayable = why_unplayable(*found.format, found.path, "pass --port or --with reference");
  if (!unplayable.empty() && !with_reference && settings.port.empty()) throw Error(unplayable);
  const auto chosen = settings.references.find(found.format->info().name);
  const bool needs_reference =
      with_reference && (chosen == settings.references.end() || chosen->second != "native");
  Worker worker(settings);
  const AssetPlan plan =
      plan_scenario_file(found, needs_reference ? Purpose::show : Purpose::play, settings, worker);
  const Job& job = plan.jobs.front();

  const JobSources sources{plan, job, settings, worker};
  const bool with_port = !with_reference && !settings.port.empty();
  std::exception_ptr sink_failure;
  try {
    ExpectedFrames played = with_reference
                                ? expected_frames(sources)
                                : ExpectedFrames{with_port ? sources.outsider() : sources.native()};
    if (played.is_unconfirmed && settings.judge == Judge::intended)
      throw Fault(diff::Trouble::unsupported,
                  "differs from our runtime here, so the intended values are not known");
    CountedTrace source(std::move(played.frames), job.scenario.frames());
    trace::Header header = source.header();
    if (played.are_ours) header.producer.insert(0, stand_in_label);
    trace::write_trace(header, source, settings.encoding, trace::Compression::none,
                       [&](std::string_view bytes) {
                         try {
                           sink(bytes);
                         } catch (const Error&) {
                           sink_failure = std::current_exception();
                           throw;
                         }
                       });
  } catch (const std::exception&) {
    if (sink_failure) std::rethrow_exception(sink_failure);
    const Fault fault = current_fault();
    if (needs_reference) throw Error(file, reference_failure(fault));
    const std::string errors = with_port ? worker.port().standard_error() : "";
    throw Error(file, (with_port ? "the port " : "our runtime ") + std::string(fault.what()) +
                          (errors.empty() ? "" : "\n" + errors));
  }
  if (!with_port) return;
  if (const os::Process::Ending ending = worker.port().close(); ending.is_failure)
    throw Error(file,
                "the port " + ending.words + " at the end of its input\n" + worker.port().standard_error());
}

}  // namespace rigproof::run
