#include "adapter/fault.h"
#include "common/json_text.h"
#include "judge/solo.h"
#include "pictures/picture_judge.h"
#include "rigproof/error.h"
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
  using enum Solo::Side;
  const Solo::Side side = with_reference ? reference : settings.port.empty() ? ours : port;
  Solo solo(settings, formats, side, "pass --port or --with reference");
  std::exception_ptr sink_failure;
  try {
    ExpectedFrames played = solo.play();
    if (played.is_unconfirmed && settings.judge == Judge::intended)
      throw Fault(diff::Trouble::unsupported,
                  "differs from our runtime here, so the intended values are not known");
    CountedTrace source(std::move(played.frames), solo.sources().job.scenario.frames());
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
    throw solo.blame();
  }
  if (side != port) return;
  Adapter& adapter = solo.sources().worker.port();
  if (const os::Process::Ending ending = adapter.close(); ending.is_failure)
    throw Error(solo.file(),
                "the port " + ending.words + " at the end of its input\n" + adapter.standard_error());
}

}  // namespace rigproof::run
