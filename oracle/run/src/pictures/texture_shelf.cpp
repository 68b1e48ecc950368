#include "pictures/texture_shelf.h"

#include <algorithm>

#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/text.h"

namespace rigproof::run {

TextureShelf::TextureShelf(const pixels::DrawingRules& rules, std::vector<std::filesystem::path> files)
    : rules_(rules), files_(std::move(files)) {
  if (rules.textures != nullptr) listed_ = rules.textures(files_.front());
  if (rules.sheets == nullptr) return;
  for (const std::filesystem::path& file : files_) read_descriptions(file);
}

void TextureShelf::read_descriptions(const std::filesystem::path& file) {
  try {
    json::Document document;
    for (pixels::Sheet& sheet : rules_.sheets(json::Value(document.load(file))))
      described_.push_back({file, std::move(sheet)});
  } catch (const Error&) {
    return;  // A binary or XML file. Its textures are found without this, and only lack their regions.
  }
}

const pixels::Texture* TextureShelf::find(const std::string& name) {
  if (name.empty() &&
      std::ranges::none_of(described_, [](const Described& one) { return one.sheet.name.empty(); }))
    return nullptr;
  const auto known = textures_.find(name);
  return known != textures_.end() ? &known->second : &textures_.emplace(name, read(name)).first->second;
}

pixels::Texture TextureShelf::read(const std::string& name) const {
  if (rules_.built_in_texture != nullptr) {
    if (auto image = rules_.built_in_texture(name)) return pixels::Texture(std::move(*image));
  }
  const auto listed = std::ranges::find(listed_, name, &TextureInfo::name);
  const TextureInfo texture = listed != listed_.end() ? *listed : TextureInfo{name, name};
  std::vector<pixels::Region> regions;
  for (const auto& [by, sheet] : described_) {
    if (sheet.name == name) regions.insert(regions.end(), sheet.regions.begin(), sheet.regions.end());
  }
  const auto embedded = texture.embedded_file();
  const std::string file =
      embedded ? files_.front().string() + ": the texture " + excerpt(name, 60) : locate(texture).string();
  return pixels::Texture(pixels::decode_png(embedded ? *embedded : read_file(file), file),
                         texture.premultiplied, std::move(regions));
}

std::filesystem::path TextureShelf::locate(const TextureInfo& texture) const {
  std::string source = texture.source;
  std::ranges::replace(source, '\\', '/');
  const auto beside = [&](const std::filesystem::path& file) {
    return (file.parent_path() / source).lexically_normal();
  };
  const Described* first = nullptr;
  for (const Described& one : described_) {
    if (one.sheet.name != texture.name) continue;
    if (first == nullptr) first = &one;
    if (beside(one.by) == beside(first->by)) continue;
    throw Error(one.by.string(), "has the texture " + excerpt(texture.name, 60) + ", as " +
                                     first->by.string() +
                                     " has in another folder; a picture needs them named apart");
  }
  const std::filesystem::path& owner = first != nullptr ? first->by : files_.front();
  if (source.empty())
    throw Error(owner.string(), "names no image file for the texture " + excerpt(texture.name, 60));
  for (const std::filesystem::path& file : first != nullptr ? std::vector{owner} : files_) {
    if (std::error_code ignored; std::filesystem::exists(beside(file), ignored)) return beside(file);
  }
  throw Error(printable(beside(owner).string()), "this texture is missing, and a picture needs it");
}

}  // namespace rigproof::run
