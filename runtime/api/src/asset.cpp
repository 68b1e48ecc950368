#include "rigproof/asset.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "formats.h"
#include "rigproof/support/files.h"
#include "rigproof/support/wording.h"

namespace rigproof {
namespace {

using binding::Format;
using binding::formats;

const Format& recognise(const binding::File& file) {
  for (const Format& format : formats()) {
    const std::string_view magic = format.recognition.magic;
    if (!magic.empty() && file.bytes.starts_with(magic)) return format;
  }
  const std::string text = decode_text(file.bytes, file.name);
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  json::Document parsed;
  std::optional<json::View> root;
  if (first == std::string::npos || text[first] != '<') root = parsed.parse(text, file.name);
  std::vector<std::string> titles;
  for (const Format& format : formats()) {
    if ((!root || root->is(json::Type::object)) && format.recognition.claims(text, root)) return format;
    titles.emplace_back(format.recognition.title);
  }
  throw Error(file.name, "is in none of these formats: " + join(titles, ", "));
}

const Format& format_named(std::string_view name) {
  std::vector<std::string> known;
  for (const Format& format : formats()) {
    if (format.recognition.name == name) return format;
    known.emplace_back(format.recognition.name);
  }
  throw Error(unknown_name("format", name, known));
}

Asset open_asset(binding::LoadRequest request, const LoadOptions& options) {
  const Format& format = options.format.empty() ? recognise(request.main) : format_named(options.format);
  if (format.load == nullptr)
    throw Unsupported(request.main.name,
                      fmt::format("the library was built without {}", format.recognition.title));
  request.reference_defects = options.reference_defects;
  return Asset(format.load(request));
}

}  // namespace

Asset Asset::load(const std::filesystem::path& file, const LoadOptions& options) {
  std::deque<std::string> contents;
  const auto read = [&](const std::filesystem::path& path) {
    return binding::File{path.string(), contents.emplace_back(read_file(path))};
  };
  binding::LoadRequest request{.main = read(file), .find_atlases = !options.atlases};
  if (options.atlases) {
    for (const std::filesystem::path& atlas : *options.atlases) request.atlases.push_back(read(atlas));
  }
  return open_asset(std::move(request), options);
}

Asset Asset::parse(const Source& file, std::span<const Source> atlases, const LoadOptions& options) {
  const auto checked = [](const Source& source) {
    if (source.bytes.size() > max_file_bytes)
      throw Error(source.name, fmt::format("is larger than {} MiB", max_file_bytes >> 20));
    return binding::File{source.name, source.bytes};
  };
  binding::LoadRequest request{.main = checked(file)};
  for (const Source& atlas : atlases) request.atlases.push_back(checked(atlas));
  return open_asset(std::move(request), options);
}

bool Asset::has_format(std::string_view format) {
  return std::ranges::any_of(
      formats(), [&](const Format& one) { return one.recognition.name == format && one.load != nullptr; });
}

const Contents& Asset::contents() const {
  return bound_->contents;
}

const void* Asset::own(const char* type) const {
  return bound_->own(type);
}

}  // namespace rigproof
