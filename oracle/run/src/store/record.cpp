#include <algorithm>
#include <mutex>

#include "adapter/fault.h"
#include "judge/job_sources.h"
#include "rigproof/error.h"
#include "run/commands.h"
#include "store/digest.h"
#include "store/staging_folder.h"
#include "trace/trace_file.h"

namespace rigproof::run {
namespace {

std::string file_name_for(const Job& job, trace::Encoding encoding) {
  return safe_name(job.scenario.name, job.scenario.name) +
         (encoding == trace::Encoding::binary ? ".trace.zst" : ".jsonl.zst");
}

/// Whether one of `files` records the same scenario as `name`, in either encoding.
bool is_superseded(std::string_view name, const std::vector<std::string>& files) {
  const std::string_view stem = name.substr(0, name.find('.') + 1);
  return std::any_of(files.begin(), files.end(),
                     [&](const std::string& file) { return file.starts_with(stem); });
}

void refuse_foreign_recording(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!std::filesystem::exists(file, ignored)) return;
  try {
    if (trace::open_trace_file(file)->header().recording.is_object()) return;
  } catch (const std::exception&) {
    // Falls through to the refusal.
  }
  throw Error(file.string(),
              "is not a recording and will not be overwritten; move it or choose another folder");
}

/// Records one asset. Its jobs may run on several threads. Its folder changes only once all is written.
class AssetRecorder {
 public:
  AssetRecorder(const AssetPlan& plan, const Settings& settings, const std::filesystem::path& to)
      : plan_(plan),
        settings_(settings),
        result_{plan.verdict.asset, to / (plan.verdict.asset + std::string(recordings_suffix))},
        errors_(plan.jobs.size()) {
    try {
      if (!plan.verdict.error.empty()) throw Error(plan.verdict.error);
      staging_.emplace(result_.folder);
      earlier_ = read_index(result_.folder).value_or(RecordingIndex());
    } catch (const Error& error) {
      result_.errors.emplace_back(error.what());
    }
  }

  [[nodiscard]] bool can_record() const { return result_.errors.empty(); }

  void record(std::size_t index, Worker& worker) {
    const Job& job = plan_.jobs[index];
    try {
      if (!job.error.empty()) throw Error(job.error);
      const std::string name = file_name_for(job, settings_.encoding);
      if (!trace::contains(earlier_.files, name)) refuse_foreign_recording(result_.folder / name);
      write_recording({plan_, job, settings_, worker}, staging_->path() / name);
    } catch (const Error& error) {
      errors_[index] = job.scenario.name + ": " + error.what();
      if (is_staged(error.file())) std::call_once(disk_failed_, [&] { disk_failure_ = error.cause(); });
    } catch (const std::exception&) {
      errors_[index] =
          plan_.verdict.path + ": " + job.scenario.name + ": " + reference_failure(current_fault());
    }
  }

  RecordedAsset finish() {
    if (!can_record()) return result_;
    if (!disk_failure_.empty()) return abandon(disk_failure_);
    std::vector<std::string> files;
    for (std::size_t i = 0; i < plan_.jobs.size(); ++i) {
      errors_[i].empty() ? files.push_back(file_name_for(plan_.jobs[i], settings_.encoding))
                         : result_.errors.push_back(errors_[i]);
      result_.by_native =
          result_.by_native || std::holds_alternative<NativeReference>(plan_.jobs[i].reference);
    }
    result_.scenarios = files.size();
    try {
      if (!files.empty()) replace_index(std::move(files));
    } catch (const Error& error) {
      if (is_staged(error.file())) return abandon(error.cause());
      result_.errors.emplace_back(error.what());
    }
    return result_;
  }

 private:
  [[nodiscard]] bool is_staged(const std::filesystem::path& file) const {
    return file.parent_path() == staging_->path();
  }

  RecordedAsset abandon(const std::string& cause) {
    result_.scenarios = 0;
    result_.errors = {result_.folder.string() + ": " + cause + "; it is left as it was"};
    return result_;
  }

  static void write_recording(const JobSources& sources, const std::filesystem::path& file) {
    const Job& job = sources.job;
    FileHashes hashes;
    const auto source = sources.reference();
    trace::Header header = source->header();
    header.recording = to_json(Provenance{job.scenario, hashes_of(job.scenario, hashes),
                                          std::holds_alternative<NativeReference>(job.reference), job.derived,
                                          job.boundary, job.raised_step});
    write_whole(file, [&](const ByteSink& sink) {
      trace::write_trace(header, *source, sources.settings.encoding, trace::Compression::zstd, sink);
    });
  }

  /// Recording the whole asset removes the derived recordings and the stale ones. After less than that, the
  /// index still names those and the scenarios that failed, so that no check passes on what is left.
  void replace_index(std::vector<std::string> files) {
    FileHashes hashes;
    const bool whole = plan_.whole && result_.errors.empty();
    std::vector<std::string> staged = files;
    RecordingIndex index{hashes.of(plan_.verdict.path), plan_.catalog, std::move(files),
                         whole || earlier_.whole, plan_.scope};
    for (std::size_t i = 0; i < plan_.jobs.size(); ++i) {
      const std::string name = file_name_for(plan_.jobs[i], settings_.encoding);
      if (!errors_[i].empty() && plan_.jobs[i].derived && !is_superseded(name, earlier_.files) &&
          !std::filesystem::exists(result_.folder / name))
        index.files.push_back(name);
    }
    std::vector<std::filesystem::path> outdated;
    for (const std::string& name : earlier_.files) {
      if (trace::contains(index.files, name)) continue;
      bool keep = !is_superseded(name, index.files);
      try {
        const Recording recording =
            open_recording(result_.folder / name, plan_.verdict.path, *plan_.format, plan_.catalog, hashes);
        keep = keep && !(whole && recording.provenance.derived);
      } catch (const Error&) {
        keep = keep && !whole;
        result_.stale += keep ? 1 : 0;
      }
      keep ? index.files.push_back(name) : outdated.push_back(result_.folder / name);
    }
    write_index(staging_->path(), index);
    staged.emplace_back(recording_index_name);
    staging_->publish(staged);
    std::error_code ignored;
    for (const auto& file : outdated) std::filesystem::remove(file, ignored);
  }

  const AssetPlan& plan_;
  const Settings& settings_;
  RecordedAsset result_;
  RecordingIndex earlier_;
  std::vector<std::string> errors_;
  std::optional<StagingFolder> staging_;
  std::once_flag disk_failed_;
  std::string disk_failure_;
};

}  // namespace

void record(const Settings& settings, Formats formats, const std::filesystem::path& to,
            const std::function<void(const RecordedAsset&)>& done) {
  WorkerPool pool(settings);
  for (const AssetPlan& plan : plan_run(Purpose::record, settings, formats, pool).assets) {
    AssetRecorder recorder(plan, settings, to);
    if (recorder.can_record()) {
      pool.for_each(plan.jobs.size(), [&](Worker& worker, std::size_t i) { recorder.record(i, worker); });
    }
    done(recorder.finish());
  }
}

}  // namespace rigproof::run
