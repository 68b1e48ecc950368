#include "page_textures.h"

#include <filesystem>

#include "rigproof/error.h"
#include "rigproof/support/base64.h"
#include "rigproof/support/files.h"

namespace rigproof::reports {
namespace {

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
  if (relative.empty() || relative.has_root_path() || *relative.begin() == "..") return std::nullopt;
  std::vector<std::string> neighbours = asset.atlases;
  neighbours.push_back(asset.path);
  for (const std::string& neighbour : neighbours) {
    const fs::path file = fs::path(neighbour).parent_path() / relative;
    std::error_code failure;
    if (fs::file_size(file, failure) > max_bytes / 4 * 3 || failure) continue;
    try {
      const std::string bytes = read_file(file);
      const std::string_view type = image_type(bytes);
      if (type.empty()) continue;
      std::string url = "data:image/" + std::string(type) + ";base64,";
      append_base64(url, bytes);
      return url;
    } catch (const Error&) {
      continue;  // The page draws outlines without it.
    }
  }
  return std::nullopt;
}

}  // namespace rigproof::reports
