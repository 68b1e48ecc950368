#include "load/skeleton.h"

#include <fmt/core.h>

#include <algorithm>

#include "load/bounds.h"
#include "load/loader.h"
#include "plan.h"
#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/json_writer.h"
#include "rigproof/support/shape.h"

namespace rigproof::dragonbones::load {
namespace {

void check_version(const Fields& root) {
  constexpr std::array<std::string_view, 5> readable{"4.0", "4.5", "5.0", "5.5", "5.6"};
  for (const std::string_view key : {"version", "compatibleVersion"}) {
    if (std::find(readable.begin(), readable.end(), root.text(key)) != readable.end()) return;
  }
  if (root.has("SubTexture")) root.view().fail("this is an atlas, not a skeleton");
  const std::string version = root.text("version");
  const std::string found = version.empty()
                                ? "the file gives no DragonBones format version"
                                : fmt::format("DragonBones format {} is not supported", quote(version));
  const std::string_view advice = version >= "5.7"
                                      ? "export it from the editor again with data version 5.5"
                                      : "import it into DragonBones Pro and export it with data version 5.5";
  root.fail("version", fmt::format("{}; 4.0, 4.5, 5.0, 5.5 and 5.6 can be read, so {}", found, advice));
}

json::View parse_text(json::Document& document, const Source& source, bool is_skeleton) {
  std::string converted;
  const std::string_view text = decode_text(source.bytes, source.name, converted);
  if (is_skeleton && text.starts_with('<')) {
    const std::string_view what = text.find("<dragonBones") != std::string_view::npos
                                      ? "in the XML of DragonBones 2 or 3, which is not supported"
                                      : "XML, which the reference does not read";
    throw Error(
        source.name,
        fmt::format("is {}; import it into DragonBones Pro and export it as JSON with data version 5.5",
                    what));
  }
  return document.parse(text, source.name);
}

double read_frame_rate(const Fields& source, double fallback) {
  const double rate = source.number("frameRate", fallback);
  if (rate != 0 && rate < 1e-3)
    source.fail("frameRate", fmt::format("expected a positive rate, found {}", rate));
  return rate == 0 ? 24 : rate;
}

/// Playing needs none of it, so what is not well formed is passed over.
void read_extras(model::Armature& armature, const Fields& source) {
  const auto number_in = [](json::View object, std::string_view key) {
    const auto value = object.find(key);
    return value && value->is(json::Type::number) ? std::optional(value->number()) : std::nullopt;
  };
  const auto rect_of = [&](json::View object) {
    const auto at = [&](std::string_view key) { return number_in(object, key).value_or(0); };
    return model::Rect{at("x"), at("y"), at("width"), at("height")};
  };
  if (const auto bounds = source.find("aabb"); bounds && bounds->is(json::Type::object))
    armature.bounds = rect_of(*bounds);
  if (const auto canvas = source.find("canvas"); canvas && canvas->is(json::Type::object)) {
    armature.canvas = rect_of(*canvas);
    if (const auto color = number_in(*canvas, "color"); color && *color >= 0 && *color <= UINT32_MAX)
      armature.background = static_cast<std::uint32_t>(*color);
  }
  if (const auto data = source.find("userData"); data && !data->is(json::Type::null))
    armature.user_data = json::to_text(*data);
}

model::Armature read_armature(FileLoad& file, const Fields& source, double frame_rate) {
  model::Armature armature{.name = source.text("name"), .frame_rate = read_frame_rate(source, frame_rate)};
  ArmatureLoad load{file, armature};
  file.spend(256, source);
  read_extras(armature, source);
  read_bones(load, source);
  read_slots(load, source);
  file.spend((armature.bones.size() + armature.slots.size()) * 48, source);
  read_skins(load, source);
  read_path_constraints(load, source);
  read_animations(load, source);
  return armature;
}

void add_atlases(FileLoad& file, const AtlasSupplier& supply, double atlas_scale) {
  model::Model& model = file.model;
  const std::size_t embedded = model.pages.size();
  std::set<std::string> wanted;
  for (const model::Armature& armature : model.armatures) {
    for (const model::Attachment& attachment : armature.attachments) {
      if (is_textured(attachment) && model.region_names.find(attachment.source) == none)
        wanted.insert(attachment.source);
    }
  }
  for (const Source& atlas : supply(model.name, std::move(wanted))) {
    json::Document separate(max_input_entries);
    const Fields fields(parse_text(separate, atlas, false), file.warnings);
    if (fields.has("armature")) fields.view().fail("this is a skeleton, not an atlas");
    read_atlas(file, fields);
  }
  scale_pages(model, embedded, atlas_scale);
  for (model::Armature& armature : model.armatures) {
    for (model::Attachment& attachment : armature.attachments) place_in_atlas(file, attachment);
  }
}

/// Room for what a file of this size usually holds, since growing these two takes longer than filling them.
void reserve_keys(FileLoad& file, std::size_t bytes) {
  constexpr std::size_t most = 1 << 20;
  file.model.keys.reserve(std::min(most, bytes / (file.blocks ? 16 : 48)));
  file.model.values.reserve(std::min(most, bytes / (file.blocks ? 4 : 12)));
}

}  // namespace

void FileLoad::spend(std::size_t values, const Fields& where) {
  spent += values;
  if (spent > max_values) {
    where.view().fail(fmt::format("here the asset grows past the limit of {} stored numbers", max_values));
  }
}

void ArmatureLoad::warn(const std::string& message) const {
  file.warnings.add(fmt::format("armature {}: {}", quote(armature.name), message));
}

bool ArmatureLoad::is_new(model::Names& names, const std::string& name, std::string_view kind) const {
  if (names.add(name, names.size())) return true;
  warn(fmt::format("a second {} named {} is ignored", kind, quote(name)));
  return false;
}

Asset AssetReader::read(const Source& skeleton, const AtlasSupplier& supply, Defects defects, double scale,
                        double atlas_scale) {
  for (const double factor : {scale, atlas_scale}) {
    if (!(factor >= 1e-6 && factor <= 1e6))
      throw Error(skeleton.name, fmt::format("a scale must be from 0.000001 to 1000000, not {}", factor));
  }
  const auto loaded = std::make_shared<model::Model>(model::Model{
      .file = skeleton.name, .binary = is_binary(skeleton.bytes), .defects = defects, .scale = scale});
  model::Model& model = *loaded;
  FileLoad file(model);
  json::Document document(max_input_entries);
  const Fields root(model.binary ? document.parse(binary_header(skeleton.bytes, model.file), model.file)
                                 : parse_text(document, skeleton, true),
                    file.warnings);
  check_version(root);
  note_newer_content(root);
  model.name = root.text("name");
  model.version = root.text("version");
  if (model.binary) file.blocks = read_blocks(skeleton.bytes, root, model.file);
  reserve_keys(file, skeleton.bytes.size());

  for (const Fields& embedded : root.objects("textureAtlas")) read_atlas(file, embedded);

  const double frame_rate = read_frame_rate(root, 24);
  std::vector<Fields> sources;
  for (const Fields& source : root.objects("armature")) {
    model::Armature armature = read_armature(file, source, frame_rate);
    if (model.armature_names.add(armature.name, model.armatures.size())) {
      model.armatures.push_back(std::move(armature));
      sources.push_back(source);
    } else {
      file.warnings.add(fmt::format("a second armature named {} is ignored", quote(armature.name)));
    }
  }
  if (model.armatures.empty()) root.fail("armature", "the file has no armature");
  const std::size_t embedded_pages = model.pages.size();
  add_atlases(file, supply, atlas_scale);
  settle_overhangs(file);
  if (scale != 1) scale_lengths(file, embedded_pages);
  link_armatures(file, sources);
  model::plan_playback(model);
  return Asset(loaded);
}

}  // namespace rigproof::dragonbones::load
