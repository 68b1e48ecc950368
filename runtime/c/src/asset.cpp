// The functions that load.
#include "asset.h"

#include <fmt/core.h>

#include "rigproof/support/paths.h"

namespace rigproof::c_api {
namespace {

constexpr rigproof_load_options default_load_options{
    .size = sizeof(rigproof_load_options),
    .format = RIGPROOF_FORMAT_AUTO,
    .script_call_seconds = InstanceOptions().script_call_seconds,
    .script_load_seconds = InstanceOptions().script_load_seconds,
    .script_memory_bytes = InstanceOptions().script_memory_bytes,
    .scale = 1,
    .atlas_scale = 1};
constexpr std::size_t first_load_options_size =
    offsetof(rigproof_load_options, script_memory_bytes) + sizeof(std::size_t);

bool is_format(rigproof_format format) {
  return format >= 0 && format < std::ssize(format_names);
}

rigproof_load_options load_options_from(const rigproof_load_options* options) {
  rigproof_load_options own = default_load_options;
  read_options(options, &own, sizeof own, first_load_options_size);
  if (!is_format(own.format)) throw Error(fmt::format("there is no format {}", own.format));
  if (finite_number(own.script_call_seconds, "script_call_seconds") < 0 ||
      finite_number(own.script_load_seconds, "script_load_seconds") < 0)
    throw Error("a script's time cannot be negative");
  if (finite_number(own.scale, "scale") <= 0 || finite_number(own.atlas_scale, "atlas_scale") <= 0)
    throw Error("a scale must be above 0");
  return own;
}

Source source_of(const rigproof_source& source) {
  return {source.name != nullptr ? source.name : "(memory)",
          source.size > 0
              ? std::string_view(static_cast<const char*>(given(source.bytes, "bytes")), source.size)
              : ""};
}

/// An Error from `load` is the file's fault, not the caller's.
template <class Load>
rigproof_asset* open_asset(const rigproof_load_options& options, Load load) try {
  const Asset loaded = load(LoadOptions{.format = std::string(format_names[options.format]),
                                        .reference_defects = options.reference_defects != 0,
                                        .scale = options.scale,
                                        .atlas_scale = options.atlas_scale});
  return new rigproof_asset{.asset = std::make_shared<AssetHandle>(loaded, options)};
} catch (const Unsupported&) {
  throw;
} catch (const Error& error) {
  throw BadAsset(error.what());
}

}  // namespace
}  // namespace rigproof::c_api

using namespace rigproof::c_api;

int32_t rigproof_has_format(rigproof_format format) {
  return is_format(format) && rigproof::Asset::has_format(format_names[format]);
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
    given(path, "path");
    std::vector<std::filesystem::path> named;
    for (std::size_t i = 0; i < atlas_count; ++i)
      named.push_back(rigproof::utf8_path(given(given(atlases, "atlases")[i], "atlases[i]")));
    *asset = open_asset(load_options_from(options), [&](rigproof::LoadOptions common) {
      if (atlases != nullptr) common.atlases = named;
      return rigproof::Asset::load(rigproof::utf8_path(path), common);
    });
  });
}

rigproof_status rigproof_asset_parse(const rigproof_source* source, const rigproof_source* atlases,
                                     size_t atlas_count, const rigproof_load_options* options,
                                     rigproof_asset** asset) {
  clear_outputs(asset);
  return guarded(__func__, [&] {
    given(asset, "asset");
    const rigproof::Source main = source_of(*given(source, "source"));
    std::vector<rigproof::Source> sheets;
    for (std::size_t i = 0; i < atlas_count; ++i) sheets.push_back(source_of(given(atlases, "atlases")[i]));
    *asset = open_asset(load_options_from(options), [&](const rigproof::LoadOptions& common) {
      return rigproof::Asset::parse(main, sheets, common);
    });
  });
}

rigproof_status rigproof_asset_get_info(const rigproof_asset* asset, const rigproof_asset_info** info) {
  clear_outputs(info);
  return guarded(__func__, [&] { *given(info, "info") = &asset_of(asset)->info; });
}

void rigproof_asset_free(rigproof_asset* asset) {
  if (is_handle(asset, HandleKind::asset)) delete asset;
}
