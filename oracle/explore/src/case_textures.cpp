#include "case_textures.h"

#include <algorithm>

#include "pixels/drawing_rules.h"
#include "rigproof/support/files.h"

namespace rigproof::explore {
namespace {

/// `content_of(sheet, index)` is asked for each image that the case lacks. `index` is 0 if the asset names
/// it, and otherwise 1 + that of the atlas.
template <class Content>
void add_textures(Case& one, const run::Format& format, const run::Settings& settings, Content content_of) {
  const pixels::DrawingRules* rules = format.info().drawing;
  if (!trace::contains(settings.required, trace::pixels_group) || rules == nullptr ||
      rules->sheets == nullptr)
    return;
  for (std::size_t index = 0; index <= one.atlases.size(); ++index) {
    for (const pixels::Sheet& sheet : rules->sheets((index == 0 ? one.asset : one.atlases[index - 1]).tree)) {
      const std::filesystem::path name = std::filesystem::path(sheet.file).lexically_normal();
      const bool stays_inside = !name.empty() && name.is_relative() && *name.begin() != "..";
      if (!stays_inside || std::ranges::count(one.companions, name.string(), &Document::name) > 0) continue;
      if (std::string bytes = content_of(sheet, index); !bytes.empty())
        one.companions.push_back({name.string(), {}, std::move(bytes)});
    }
  }
}

}  // namespace

void paint_textures(Case& generated, const run::Format& format, const run::Settings& settings) {
  add_textures(generated, format, settings, [](const pixels::Sheet& sheet, std::size_t /*index*/) {
    const auto side = [](double stated) { return stated >= 1 ? static_cast<int>(stated) : 256; };
    return pixels::encode_png(pixels::test_card({side(sheet.size.x), side(sheet.size.y)}, sheet.file));
  });
}

void gather_textures(Case& real, const run::AssetFiles& files, const run::Format& format,
                     const run::Settings& settings) {
  add_textures(real, format, settings, [&](const pixels::Sheet& sheet, std::size_t index) {
    const auto file = (index == 0 ? files.asset : files.atlases.at(index - 1)).parent_path() / sheet.file;
    std::error_code ignored;
    return std::filesystem::is_regular_file(file, ignored) ? read_file(file) : std::string();
  });
}

}  // namespace rigproof::explore
