#include "judging.h"

#include <fmt/core.h>

#include "console.h"
#include "diff/symptoms.h"
#include "formats.h"
#include "reports/documents.h"
#include "reports/terminal.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"
#include "run/commands.h"
#include "searching.h"

namespace rigproof::cli {
namespace {

/// What the judging commands share: expectations before the work, and reports after it.
class Reporter {
 public:
  /// Finds what would stop the reports before any time is spent.
  Reporter(const Arguments& arguments, std::optional<std::filesystem::path> out, bool is_shard)
      : arguments_(arguments), out_(std::move(out)), style_{console.color(), arguments.program} {
    // report.json comes last, so that it never describes a run whose other files are older.
    if (is_shard) documents_.push_back(reports::replay_document);
    documents_.insert(documents_.end(), {reports::html_document, reports::junit_document,
                                         reports::markdown_document, reports::json_document});
    std::error_code ignored;
    if (out_) {
      if (out_->empty() ||
          (std::filesystem::exists(*out_, ignored) && !std::filesystem::is_directory(*out_, ignored))) {
        throw Error(out_->string(), "--out needs a folder");
      }
      for (const auto& document : documents_)
        run::refuse_foreign_file(*out_ / document.file_name, document.mark);
    }
    if (arguments.expect) {
      const bool is_new = arguments.update_expect && !std::filesystem::exists(*arguments.expect, ignored);
      expectations = is_new ? run::Expectations::parse("") : run::Expectations::load(*arguments.expect);
    }
  }

  void print(const diff::AssetVerdict& asset) {
    if (arguments_.verbose) console.print(reports::asset_lines(asset, style_));
    failed_assets_ += asset.status() > diff::Status::expected ? 1 : 0;
  }

  void show_progress(std::size_t done, std::size_t total) { console.progress(done, total, failed_assets_); }

  void note(const run::CacheUse& use) {
    if (use.wanted > 0) {
      cache_lines_ = fmt::format("{} of {} came from the cache\n", with_commas(use.found),
                                 counted(use.wanted, "reference trace"));
    }
    if (!use.trouble.empty()) cache_lines_ += "The cache " + printable(use.trouble) + "\n";
  }

  void print_all(diff::RunVerdict& run) {
    for (diff::AssetVerdict& asset : run.assets) {
      expectations.apply(asset);
      print(asset);
    }
  }

  int conclude(diff::RunVerdict& run) {
    run::explain(run, registered_formats());
    if (arguments_.update_expect && arguments_.expect) update_expectations(*arguments_.expect, run);
    const bool is_whole = (arguments_.command == "check" || arguments_.command == "merge") &&
                          run.shard.count == 1 && arguments_.filters.empty();
    for (std::string& remark : expectations.review(run, is_whole)) run.remarks.push_back(std::move(remark));
    if (arguments_.baseline) compare_with_baseline(*arguments_.baseline, run);
    // First the reports, so that they are there even if nobody reads the rest of the output.
    if (out_) write_reports(*out_, run);
    // A search tells of its failures as it goes.
    const bool are_listed = arguments_.verbose || arguments_.command == "explore";
    console.print((are_listed ? reports::closing_lines : reports::brief_lines)(run, style_) + cache_lines_);
    if (out_) console.print("Report: " + (*out_ / reports::html_document.file_name).string() + "\n");
    return run.summary().exit_status();
  }

  Console console;
  run::Expectations expectations;

 private:
  void write_reports(const std::filesystem::path& folder, const diff::RunVerdict& run) const {
    std::vector<std::filesystem::path> paths;
    paths.reserve(documents_.size());
    for (const auto& document : documents_) paths.push_back(folder / document.file_name);
    run::write_together(paths, [&](std::size_t i) { return documents_[i].write(run); });
  }

  /// It never changes the exit status, so the first run of all may name a report that is not there yet.
  static void compare_with_baseline(const std::string& report, diff::RunVerdict& run) {
    try {
      diff::mark_changes(run, reports::read_report(report));
    } catch (const Error& error) {
      run.remarks.push_back(fmt::format("Not compared with the baseline: {}.", error.what()));
    }
  }

  void update_expectations(const std::string& file, diff::RunVerdict& run) {
    const diff::Summary summary = run.summary();
    if (summary.passed + summary.unexpected_passes + summary.failed + summary.expected == 0) {
      console.print("Nothing was judged, so " + printable(file) + " is left as it was\n");
      return;
    }
    const run::Expectations::Update update = expectations.updated(run);
    // Through a link, the file that it leads to is the one to change.
    run::write_whole(std::filesystem::weakly_canonical(file), update.text);
    expectations = run::Expectations::parse(update.text);
    for (diff::AssetVerdict& asset : run.assets) expectations.apply(asset);
    run::explain(run, registered_formats());
    std::string text =
        fmt::format("Updated {}: {} added, {} loosened, {} tightened, {} removed\n", printable(file),
                    update.added.size(), update.loosened.size(), update.tightened, update.removed);
    constexpr std::size_t max_added_shown = 20;
    for (std::size_t i = 0; i < std::min(update.added.size(), max_added_shown); ++i)
      text += "  added: " + printable(update.added[i]) + "\n";
    if (update.added.size() > max_added_shown)
      text += "  The other new entries are at the end of the file.\n";
    for (const std::string& line : update.loosened) text += "  loosened: " + printable(line) + "\n";
    console.print(text);
  }

  const Arguments& arguments_;
  std::optional<std::filesystem::path> out_;
  reports::TerminalStyle style_;
  std::vector<reports::Document> documents_;
  std::string cache_lines_;
  std::size_t failed_assets_ = 0;
};

}  // namespace

int check_command(const Arguments& arguments, const run::Settings& settings) {
  Reporter reporter(arguments, arguments.out.value_or("reports/out"), settings.shard.count > 1);
  reporter.console.status("Finding assets and scenarios");
  diff::RunVerdict run =
      run::check(settings, registered_formats(), reporter.expectations,
                 {[&](std::size_t done, std::size_t total) { reporter.show_progress(done, total); },
                  [&](const diff::AssetVerdict& asset) { reporter.print(asset); },
                  [&](const run::CacheUse& use) { reporter.note(use); }});
  return reporter.conclude(run);
}

int explore_command(const Arguments& arguments, const run::Settings& settings) {
  const std::string out = arguments.out.value_or("reports/out");
  Reporter reporter(arguments, out, false);
  diff::RunVerdict run = run_search(arguments, settings, out, reporter.expectations, reporter.console);
  return reporter.conclude(run);
}

int diff_command(const Arguments& arguments, const run::Settings& settings) {
  Reporter reporter(arguments, arguments.out, false);
  diff::RunVerdict run =
      run::compare_files(settings.paths.at(0), settings.paths.at(1), settings, registered_formats());
  reporter.print_all(run);
  return reporter.conclude(run);
}

int merge_command(const Arguments& arguments, const run::Settings& settings) {
  Reporter reporter(arguments, arguments.out, false);
  std::vector<diff::RunVerdict> shards;
  std::transform(settings.paths.begin(), settings.paths.end(), std::back_inserter(shards),
                 reports::read_report);
  for (diff::RunVerdict& shard : shards) reporter.expectations.refuse_silent_port(shard.assets);
  diff::RunVerdict run = run::merge_shards(std::move(shards), arguments.paths);
  reporter.print_all(run);
  return reporter.conclude(run);
}

}  // namespace rigproof::cli
