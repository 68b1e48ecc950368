#include "rigproof/asset.h"

#include <fmt/core.h>

#include <algorithm>

#include "formats.h"
#include "rigproof/support/wording.h"

namespace rigproof {
namespace binding {
namespace {

std::vector<std::string> format_names() {
  std::vector<std::string> names;
  for (const Format* format : ranked_formats()) names.emplace_back(format->recognition.name);
  return names;
}

const Format& format_of(Candidate& file, std::string_view stated) {
  for (const Format& format : formats()) {
    if (format.recognition.name == stated) return format;
  }
  if (!stated.empty()) throw Error(unknown_name("format", stated, format_names()));
  if (const Format* format = recognise(file)) return *format;
  refuse_foreign(file, any_asset());
}

rigproof::Asset open_asset(const Format& format, LoadRequest& request, const LoadOptions& options) {
  if (format.load == nullptr) {
    throw Unsupported(request.main.name,
                      fmt::format("the library was built without {}", format.recognition.title));
  }
  request.reference_defects = options.reference_defects;
  request.scale = options.scale;
  request.atlas_scale = options.atlas_scale;
  auto bound = format.load(request);
  return rigproof::Asset(std::move(bound), std::move(request.report));
}

}  // namespace

std::span<const Format* const> ranked_formats() {
  static const std::vector<const Format*> ranked = [] {
    std::vector<const Format*> all;
    for (const Format& format : formats()) all.push_back(&format);
    std::ranges::stable_sort(all, {}, [](const Format* format) { return format->recognition.rank; });
    return all;
  }();
  return ranked;
}

const Format* recognise(Candidate& file) {
  for (const auto test : {&Recognition::holds, &Recognition::resembles}) {
    for (const Format* format : ranked_formats()) {
      if ((format->recognition.*test)(file)) return format;
    }
    if (!file.why_declined().empty()) break;
  }
  return nullptr;
}

std::string any_asset() {
  return "asset (" + join(format_names(), ", ") + ")";
}

void refuse_foreign(Candidate& file, std::string_view wanted) {
  const std::string name = file.path().string();
  if (!file.why_declined().empty()) throw Error(name, file.why_declined());
  // These throw a better message if the file is unreadable, a Git LFS pointer, or broken JSON.
  const std::string_view bytes = file.bytes();
  if (bytes.empty() || bytes.starts_with("version ") || file.name().ends_with(".json") ||
      file.opens_with('{'))
    file.require_json();
  throw Error(name, fmt::format("is not a supported {}", wanted));
}

rigproof::Asset load(const std::filesystem::path& path, const LoadOptions& options, FolderIndexes& folders) {
  Candidate file(path, Candidate::Origin::named);
  LoadRequest request{.main = {path.string(), file.bytes()},
                      .main_path = path,
                      .folders = options.atlases ? nullptr : &folders};
  const Format& format = format_of(file, options.format);
  if (options.atlases) {
    for (const std::filesystem::path& atlas : *options.atlases) request.add_atlas(atlas);
  }
  return open_asset(format, request, options);
}

}  // namespace binding

Asset Asset::load(const std::filesystem::path& file, const LoadOptions& options) {
  binding::FolderIndexes folders;
  return binding::load(file, options, folders);
}

Asset Asset::parse(const Source& file, std::span<const Source> atlases, const LoadOptions& options) {
  const auto checked = [](const Source& source) {
    if (source.bytes.size() > max_file_bytes)
      throw Error(source.name, fmt::format("is larger than {} MiB", max_file_bytes >> 20));
    return binding::File{source.name, source.bytes};
  };
  binding::LoadRequest request{.main = checked(file)};
  for (const Source& atlas : atlases) request.atlases.push_back(checked(atlas));
  Candidate candidate(file.name, file.bytes);
  return binding::open_asset(binding::format_of(candidate, options.format), request, options);
}

bool Asset::has_format(std::string_view format) {
  return std::ranges::any_of(binding::formats(), [&](const binding::Format& one) {
    return one.recognition.name == format && one.load != nullptr;
  });
}

const Contents& Asset::contents() const {
  return bound_->contents;
}

const void* Asset::own(const char* type) const {
  return bound_->own(type);
}

}  // namespace rigproof
