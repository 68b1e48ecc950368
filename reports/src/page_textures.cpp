#include "page_textures.h"

#include <algorithm>
#include <filesystem>

#include "rigproof/error.h"
#include "rigproof/support/files.h"

namespace rigproof::reports {
namespace {

std::string base64(std::string_view bytes) {
  constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::size_t count = std::min<std::size_t>(3, bytes.size() - at);
    unsigned bits = 0;
    for (std::size_t i = 0; i < 3; ++i)
      bits = bits << 8 | (i < count ? static_cast<unsigned char>(bytes[at + i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += i <= count ? alphabet[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

std::string_view image_type(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return "png";
  if (bytes.starts_with("\xFF\xD8\xFF")) return "jpeg";
  return bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP" ? "webp" : "";
}

}  // namespace

std::optional<std::string> texture_url(const diff::AssetVerdict& asset, const std::string& name,
                                       std::size_t max_bytes) {
  namespace fs = std::filesystem;
  const fs::path relative = fs::path(name).lexically_normal();
  if (relative.empty() || relative.is_absolute() || *relative.begin() == "..") return std::nullopt;
  std::vector<std::string> neighbours = asset.atlases;
  neighbours.push_back(asset.path);
  for (const std::string& neighbour : neighbours) {
    const fs::path file = fs::path(neighbour).parent_path() / relative;
    std::error_code failure;
    if (fs::file_size(file, failure) > max_bytes / 4 * 3 || failure) continue;
    try {
      const std::string bytes = read_file(file);
      if (const auto type = image_type(bytes); !type.empty())
        return "data:image/" + std::string(type) + ";base64," + base64(bytes);
    } catch (const Error&) {
      continue;  // The page draws outlines without it.
    }
  }
  return std::nullopt;
}

}  // namespace rigproof::reports
