#include "searching.h"

#include <fmt/core.h>

#include <charconv>

#include "explore/commands.h"
#include "formats.h"
#include "reports/terminal.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"
#include "run/commands.h"

namespace rigproof::cli {
namespace {

std::uint64_t whole_number(std::string_view flag, const std::string& text, std::uint64_t least,
                           std::uint64_t most) {
  std::uint64_t number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure == std::errc() && end == text.data() + text.size() && number >= least && number <= most)
    return number;
  throw Error(fmt::format("{} takes a whole number from {} to {}, not {}", flag, least, with_commas(most),
                          excerpt(text, 40)));
}

const explore::CaseKit& chosen_kit(const std::optional<std::string>& format) {
  std::vector<std::string> names;
  for (const run::Format* known : registered_formats()) {
    const std::string& name = names.emplace_back(known->info().name);
    if (format && name != *format) continue;
    if (known->kit() == nullptr) throw Error("--format: rigproof has no generator for " + name);
    return *known->kit();
  }
  throw Error("--format: " + unknown_name("format", format.value_or(""), names));
}

}  // namespace

diff::RunVerdict run_search(const Arguments& arguments, const run::Settings& settings,
                            const std::filesystem::path& out, const run::Expectations& expectations,
                            Console& console) {
  if (settings.outside && !arguments.format) {
    throw Error(
        "`explore` cannot generate files of the format of --assets; to explore one that rigproof knows, name "
        "it "
        "with --format");
  }
  // The largest seed that report.json gives back exactly.
  constexpr std::uint64_t max_seed = (std::uint64_t{1} << 53U) - 1;
  constexpr std::uint64_t max_count = 1'000'000'000;
  constexpr std::size_t max_shown = 5;
  const explore::SearchDef def{.seed = whole_number("--seed", arguments.seed, 0, max_seed),
                               .count = whole_number("--count", arguments.count, 1, max_count),
                               .out = out,
                               .save_all = arguments.save_all};
  std::size_t shown = 0;
  const auto show = [&](const diff::AssetVerdict& asset) {
    if (asset.status() <= diff::Status::expected || shown > max_shown) return;
    console.print(shown++ < max_shown ? reports::asset_lines(asset, {console.color(), arguments.program})
                                      : "Further failures are only saved and reported.\n");
  };
  return explore::search(def, chosen_kit(arguments.format), settings, expectations,
                         {[&](const std::string& text) { console.status(text); }, show});
}

int shrink_command(const Arguments& arguments, const run::Settings& settings) {
  if (arguments.out.value_or("").empty()) throw Error("--out needs a folder");
  Console console;
  console.status("Checking the case");
  explore::ShrinkResult result =
      explore::shrink(settings, registered_formats(), arguments.out.value_or(""),
                      [&](const std::string& size) { console.status("Down to " + size); });
  run::explain(result.verdict, registered_formats());
  result.verdict.features.clear();  // What so small a case leaves out is no news.
  for (const std::string& line : result.account) console.print(printable(line) + "\n");
  console.print(reports::closing_lines(result.verdict, {console.color(), arguments.program}));
  console.print("Wrote " + printable(result.scenario_file.string()) + "\n");
  return 0;
}

}  // namespace rigproof::cli
