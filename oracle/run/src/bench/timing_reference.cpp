#include <fmt/core.h>

#include "bench/timing.h"
#include "common/json_text.h"
#include "os/process.h"
#include "rigproof/error.h"
#include "run/home.h"

namespace rigproof::run {
namespace {

std::string timing_command(const Format& format, const Settings& settings) {
  std::optional<std::filesystem::path> build;
  const auto chosen = settings.references.find(format.info().name);
  if (chosen != settings.references.end()) build = chosen->second;
  if (!format.reference_command(build)) {
    throw Error(fmt::format("there is no live {} reference to time; {}", format.info().name,
                            format.info().how_to_get_reference));
  }
  std::vector<std::string> arguments;
  if (build) arguments.push_back(build->string());
  return node_command(fmt::format("oracle/formats/{}/driver/bench.js", format.info().name), arguments);
}

std::string ask_once(const std::string& command, const json::Value& request, double seconds) {
  const auto deadline = os::Clock::now() + std::chrono::duration_cast<os::Clock::duration>(
                                               std::chrono::duration<double>(seconds));
  os::Process process(command);
  process.send(json::to_text(request) + '\n');
  std::string answer;
  while (!answer.ends_with('\n')) {
    const os::Process::Outcome outcome = process.read(answer, deadline);
    if (outcome == os::Process::Outcome::timed_out) {
      throw Error(fmt::format("the reference needs more than {:g} s; raise --timeout", seconds));
    }
    if (outcome == os::Process::Outcome::closed) {
      std::string ending = process.let_exit().words;
      if (ending.empty()) ending = "gave no answer";
      throw Error(fmt::format("the reference {}\n{}", ending, process.take_standard_error()));
    }
  }
  return answer;
}

}  // namespace

Timings time_reference(const Format& format, const Job& job, const Settings& settings,
                       const BenchOptions& options) {
  json::Value request = to_json(job.scenario);
  request["seconds"] = options.seconds;
  // It times loading and two kinds of pass, and warms up for each twice as long.
  const double allowed = 9 * options.seconds + settings.timeout_seconds;
  json::Document document;
  const json::View answer =
      document.parse(ask_once(timing_command(format, settings), request, allowed), "the reference's answer");
  if (const auto why = answer.find("error"))
    throw Error(fmt::format("the reference refused it: {}", why->string()));

  Timings timings{.producer = std::string(answer.at("producer").string()),
                  .vertex_sum = json::read_number(answer.at("vertex_sum"))};
  answer.at("loads").append_numbers(timings.loads);
  answer.at("passes").append_numbers(timings.passes);
  answer.at("bare_passes").append_numbers(timings.bare_passes);
  return timings;
}

}  // namespace rigproof::run
