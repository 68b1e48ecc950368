#include "case_textures.h"

#include <algorithm>

#include "pixels/drawing_rules.h"
#include "rigproof/support/files.h"

namespace rigproof::explore {
namespace {

/// The images that `tree` names and the case lacks, if pictures are wanted.
std::vector<pixels::Sheet> lacking_sheets(const Case& one, const json::Value& tree, const run::Format& format,
                                          const run::Settings& settings) {
  const pixels::DrawingRules* rules = format.info().drawing;
  if (!trace::contains(settings.required, trace::pixels_group) || rules == nullptr ||
      rules->sheets == nullptr)
    return {};
  std::vector<pixels::Sheet> lacking;
  for (pixels::Sheet& sheet : rules->sheets(tree)) {
    const std::filesystem::path name = std::filesystem::path(sheet.file).lexically_normal();
    sheet.file = name.generic_string();
    const bool stays_inside = !name.empty() && !name.has_root_path() && *name.begin() != "..";
    if (stays_inside && std::ranges::count(one.companions, sheet.file, &Document::name) +
                                std::ranges::count(lacking, sheet.file, &pixels::Sheet::file) ==
                            0)
      lacking.push_back(std::move(sheet));
  }
  return lacking;
}

}  // namespace

void paint_textures(Case& generated, const run::Format& format, const run::Settings& settings) {
  const auto paint = [&](const json::Value& tree) {
    const auto side = [](double stated) { return stated >= 1 ? static_cast<int>(stated) : 512; };
    for (const pixels::Sheet& sheet : lacking_sheets(generated, tree, format, settings)) {
      const pixels::Image card = pixels::test_card({side(sheet.size.x), side(sheet.size.y)}, sheet.file);
      generated.companions.push_back({sheet.file, {}, pixels::encode_png(card)});
    }
  };
  for (const auto* documents : {&generated.atlases, &generated.donors, &generated.donor_atlases}) {
    for (const Document& document : *documents) paint(document.tree);
  }
  // After the atlases, which know the sizes.
  paint(generated.asset.tree);
  for (const scenarios::Step& step : generated.steps) paint(step.fields);
}

void gather_textures(Case& real, const scenarios::Scenario& scenario, const run::Format& format,
                     const run::Settings& settings) {
  const auto gather = [&](const json::Value& tree, const std::filesystem::path& neighbour) {
    for (const pixels::Sheet& sheet : lacking_sheets(real, tree, format, settings)) {
      const std::filesystem::path file = neighbour.parent_path() / sheet.file;
      if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored))
        real.companions.push_back({sheet.file, {}, read_file(file)});
    }
  };
  gather(real.asset.tree, scenario.asset);
  for (std::size_t i = 0; scenario.atlases && i < real.atlases.size(); ++i)
    gather(real.atlases[i].tree, scenario.atlases->at(i));
  for (const scenarios::Step& step : real.steps) gather(step.fields, scenario.asset);
}

}  // namespace rigproof::explore
