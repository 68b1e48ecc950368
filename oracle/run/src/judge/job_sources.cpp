#include "judge/job_sources.h"

#include "adapter/fault.h"
#include "outside/description.h"
#include "pictures/picture_judge.h"
#include "trace/trace_file.h"

namespace rigproof::run {
namespace {

class PublishedFrames final : public trace::FrameSource {
 public:
  explicit PublishedFrames(const PublishedCase& published) : published_(published) {}

  const trace::Header& header() override { return published_.header; }
  bool next(trace::Frame& frame) override {
    if (next_ == published_.frames.size()) return false;
    frame = published_.frames[next_++];
    return true;
  }

 private:
  const PublishedCase& published_;
  std::size_t next_ = 0;
};

/// A trace that a port was to write. It is opened when first read, so that its absence is the port's fault.
class WrittenTrace final : public trace::FrameSource {
 public:
  WrittenTrace(const std::filesystem::path& folder, const std::string& id) : stem_((folder / id).string()) {}

  const trace::Header& header() override { return file().header(); }
  bool next(trace::Frame& frame) override { return file().next(frame); }

 private:
  trace::FrameSource& file() {
    if (!file_) file_ = trace::open_trace_file(find());
    return *file_;
  }

  /// The name is for people and other tools. The content tells the encoding.
  [[nodiscard]] std::string find() const {
    std::string lines = stem_ + ".jsonl";
    std::string binary = stem_ + ".trace";
    std::error_code ignored;
    const bool has_lines = std::filesystem::exists(lines, ignored);
    if (has_lines != std::filesystem::exists(binary, ignored)) return has_lines ? lines : binary;
    throw Fault(diff::Trouble::protocol, has_lines
                                             ? "wrote both " + lines + " and " + binary + "; remove the older"
                                             : "wrote no trace: " + lines + " is missing");
  }

  std::string stem_;
  std::unique_ptr<trace::FrameSource> file_;
};

}  // namespace

PictureJudge* JobSources::pictures() const {
  if (!picture_judge && trace::contains(settings.required, trace::pixels_group))
    picture_judge = std::make_shared<PictureJudge>(*this);
  return picture_judge.get();
}

json::Value JobSources::reference_request() const {
  json::Value request = request_for(plan, job, settings);
  if (!trace::contains(settings.required, trace::pixels_group)) return request;
  json::Array want = json::items_of(request.at("want"));
  std::erase(want, json::Value(trace::pixels_group));
  for (const std::string& word : Studio::needed_groups()) {
    if (std::ranges::count(want, json::Value(word)) == 0) want.emplace_back(word);
  }
  request["want"] = std::move(want);
  return request;
}

json::Value JobSources::port_request(const std::filesystem::path& folder) const {
  json::Value request = request_for(plan, job, settings);
  if (pictures() != nullptr) request["camera"] = to_json(pictures()->camera(), folder.generic_string());
  return request;
}

std::unique_ptr<trace::FrameSource> JobSources::reference() const {
  const auto as_described = [&](std::unique_ptr<trace::FrameSource> frames) {
    return held_to_description(std::move(frames), plan.catalog, job.scenario.rig.value_or(""));
  };
  if (const auto* live = std::get_if<LiveReference>(&job.reference)) {
    return as_described(
        worker.reference(live->command)
            .play(reference_request(), job.files(), job.scenario.frames(), picture_judge == nullptr));
  }
  if (const auto* recorded = std::get_if<RecordedReference>(&job.reference))
    return as_described(trace::open_trace_file(recorded->file));
  if (const auto* published = std::get_if<PublishedReference>(&job.reference)) {
    return std::make_unique<PublishedFrames>(**published);
  }
  return native();
}

std::unique_ptr<NativeRun> JobSources::native(const diff::Switches& flipped,
                                              const diff::Switches& expected_flipped) const {
  // Beside a port, --timeout is the port's.
  const double timeout = settings.tests_native()
                             ? settings.timeout_seconds
                             : std::max(settings.timeout_seconds, Settings::default_timeout_seconds);
  return std::make_unique<NativeRun>(NativeSetup{*plan.format, worker.load(*plan.format, job.files()),
                                                 job.scenario, flipped, timeout, expected_flipped,
                                                 &worker.laboratory()});
}

std::unique_ptr<trace::FrameSource> JobSources::outsider() const {
  if (!settings.actual.empty()) {
    if (pictures() != nullptr) pictures()->await(Screenshots::stored(settings.actual, job.id));
    return std::make_unique<WrittenTrace>(settings.actual, job.id);
  }
  std::filesystem::path folder;
  if (pictures() != nullptr)
    pictures()->await(Screenshots::live(folder = worker.new_screenshot_folder(job.id)));
  return worker.port().play(port_request(folder));
}

std::unique_ptr<trace::FrameSource> JobSources::under_test() const {
  if (settings.tests_native()) return native();
  return outsider();
}

Match JobSources::match(trace::FrameSource& expected, trace::FrameSource& actual) const {
  trace::Fields required = settings.required;
  std::erase(required, trace::pixels_group);
  return {.expected = expected,
          .actual = actual,
          .tolerance = tolerance(),
          .required = std::move(required),
          .ignored = settings.ignored,
          .frames = job.scenario.frames(),
          .cumulative_groups = plan.format->info().cumulative_groups,
          .recent = &worker.recent_frames()};
}

diff::Tolerance JobSources::tolerance() const {
  const auto* published = std::get_if<PublishedReference>(&job.reference);
  return plan.format->info().key_kinds.applied_to(published != nullptr ? (*published)->tolerance
                                                                       : settings.tolerance);
}

std::vector<std::string> JobSources::lacking() const {
  if (!job.unbuilt_feature.empty()) return {job.unbuilt_feature + ", which this build is without"};
  std::vector<std::string> words = settings.profile.lacking_in(job.scenario.steps, *plan.format);
  if (!words.empty() || !settings.profile.lacks_a_feature_of(*plan.format)) return words;
  const auto run = settings.flipped.empty() ? native() : native(settings.flipped);
  for (const std::string_view feature : run->final_coverage().features) {
    if (settings.profile.lacks(feature)) words.emplace_back(feature);
  }
  return words;
}

}  // namespace rigproof::run
