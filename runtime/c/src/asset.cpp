#include "asset.h"

#include <fmt/core.h>

#include <array>
#include <deque>

#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/json_view.h"

namespace rigproof::c_api {
namespace {

using Loader = std::shared_ptr<const Asset> (*)(const LoadRequest&);

Loader loader_of([[maybe_unused]] rigproof_format format) {
#ifdef RIGPROOF_WITH_DRAGONBONES
  if (format == RIGPROOF_DRAGONBONES) return load_dragonbones;
#endif
#ifdef RIGPROOF_WITH_SPRITER
  if (format == RIGPROOF_SPRITER) return load_spriter;
#endif
#ifdef RIGPROOF_WITH_OPENBONE
  if (format == RIGPROOF_OPENBONE) return load_openbone;
#endif
  return nullptr;
}

rigproof_format format_of(const Document& document) {
  if (document.bytes.starts_with("DBDT")) return RIGPROOF_DRAGONBONES;
  if (document.bytes.starts_with("OBNB")) return RIGPROOF_OPENBONE;
  const std::string text = decode_text(document.bytes, document.name);
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first != std::string::npos && text[first] == '<') return RIGPROOF_SPRITER;
  json::Document parsed;
  if (const json::View root = parsed.parse(text, document.name); root.is(json::Type::object)) {
    if (root.find("armature")) return RIGPROOF_DRAGONBONES;
    if (root.find("entity") || root.find("scon_version")) return RIGPROOF_SPRITER;
    if (root.find("format") && root.find("skeleton")) return RIGPROOF_OPENBONE;
  }
  throw Error(document.name, "is not a DragonBones skeleton, a Spriter project or an OpenBone document");
}

constexpr rigproof_load_options default_load_options{.size = sizeof(rigproof_load_options),
                                                     .format = RIGPROOF_FORMAT_AUTO,
                                                     .script_call_seconds = 0.016,
                                                     .script_load_seconds = 0.05,
                                                     .script_memory_bytes = std::size_t{8} << 20};
constexpr std::size_t first_load_options_size =
    offsetof(rigproof_load_options, script_memory_bytes) + sizeof(std::size_t);

LoadRequest request_with(const rigproof_load_options* options) {
  LoadRequest request{.options = default_load_options};
  rigproof_load_options& own = request.options;
  read_options(options, &own, sizeof own, first_load_options_size);
  if (own.format < RIGPROOF_FORMAT_AUTO || own.format > RIGPROOF_OPENBONE)
    throw Error(fmt::format("there is no format {}", own.format));
  if (finite_number(own.script_call_seconds, "script_call_seconds") < 0 ||
      finite_number(own.script_load_seconds, "script_load_seconds") < 0)
    throw Error("a script's time cannot be negative");
  return request;
}

Document document_of(const rigproof_source& source) {
  if (source.size > 0) given(source.bytes, "bytes");
  Document document{source.name != nullptr ? source.name : "(memory)"};
  if (source.size > max_file_bytes) {
    throw Failure(RIGPROOF_BAD_ASSET,
                  fmt::format("{}: is larger than {} MiB", document.name, max_file_bytes >> 20));
  }
  document.bytes =
      source.size > 0 ? std::string_view(static_cast<const char*>(source.bytes), source.size) : "";
  return document;
}

/// An Error from here on is the file's fault, not the caller's.
template <class Read>
auto reading(Read read) {
  try {
    return read();
  } catch (const Error& error) {
    throw Failure(RIGPROOF_BAD_ASSET, error.what());
  }
}

rigproof_asset* open_asset(const LoadRequest& request) {
  return reading([&] {
    const rigproof_format stated = request.options.format;
    const rigproof_format format = stated != RIGPROOF_FORMAT_AUTO ? stated : format_of(request.main);
    const Loader load = loader_of(format);
    if (load == nullptr) {
      throw Failure(RIGPROOF_UNSUPPORTED,
                    fmt::format("{}: the library was built without {}", request.main.name, title_of(format)));
    }
    return new rigproof_asset{.asset = load(request)};
  });
}

}  // namespace

std::int32_t Asset::find_texture(std::string_view name) const {
  const auto found = texture_indices_.find(name);
  return found != texture_indices_.end() ? found->second : -1;
}

std::string_view title_of(rigproof_format format) {
  constexpr std::array<std::string_view, 3> titles{"DragonBones", "Spriter", "OpenBone"};
  return titles.at(format - RIGPROOF_DRAGONBONES);
}

}  // namespace rigproof::c_api

using namespace rigproof::c_api;

int32_t rigproof_has_format(rigproof_format format) {
  return loader_of(format) != nullptr;
}

rigproof_status rigproof_load_options_init(rigproof_load_options* options, size_t size) {
  return guarded(__func__, [&] {
    write_options(options, size, &default_load_options, sizeof *options, first_load_options_size);
  });
}

rigproof_status rigproof_asset_load(const char* path, const char* const* atlases, size_t atlas_count,
                                    const rigproof_load_options* options, rigproof_asset** asset) {
  clear_outputs(asset);
  return guarded(__func__, [&] {
    given(asset, "asset");
    LoadRequest request = request_with(options);
    std::deque<std::string> contents;
    const auto read = [&](const char* file) {
      return Document{file, contents.emplace_back(reading([&] { return rigproof::read_file(file); }))};
    };
    request.main = read(given(path, "path"));
    for (std::size_t i = 0; i < atlas_count; ++i)
      request.atlases.push_back(read(given(given(atlases, "atlases")[i], "atlases[i]")));
    request.may_find_atlases = atlases == nullptr;
    *asset = open_asset(request);
  });
}

rigproof_status rigproof_asset_parse(const rigproof_source* source, const rigproof_source* atlases,
                                     size_t atlas_count, const rigproof_load_options* options,
                                     rigproof_asset** asset) {
  clear_outputs(asset);
  return guarded(__func__, [&] {
    given(asset, "asset");
    LoadRequest request = request_with(options);
    request.main = document_of(*given(source, "source"));
    for (std::size_t i = 0; i < atlas_count; ++i)
      request.atlases.push_back(document_of(given(atlases, "atlases")[i]));
    *asset = open_asset(request);
  });
}

rigproof_status rigproof_asset_get_info(const rigproof_asset* asset, const rigproof_asset_info** info) {
  clear_outputs(info);
  return guarded(__func__, [&] { *given(info, "info") = &asset_of(asset).info(); });
}

void rigproof_asset_free(rigproof_asset* asset) {
  if (is_handle(asset, HandleKind::asset)) delete asset;
}
