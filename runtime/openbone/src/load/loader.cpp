#include "load/loader.h"

#include <fmt/core.h>

#include <algorithm>

#include "load/binary.h"
#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/shape.h"
#include "rigproof/support/text.h"

namespace rigproof::openbone {
namespace {

void check_header(json::View root, const std::string& file) {
  const auto format = root.is(json::Type::object) ? root.find("format") : std::nullopt;
  if (!format || !format->is(json::Type::string) || format->string() != "openbone") {
    throw Error(file, R"(is not an OpenBone document: it lacks "format": "openbone")");
  }
  if (const double version = Fields(root).any_number("version", 1); version > 1) {
    root.at("version").fail(newer_version(version));
  }
}

/// The format gains features without a new version number, and each kind of thing has a list of its own.
void note_unknown_lists(Contents& contents, Fields owner, std::initializer_list<std::string_view> known) {
  constexpr std::size_t most = 16;
  for (const auto [key, value] : owner.view().members()) {
    if (!value.is(json::Type::array) || std::find(known.begin(), known.end(), key) != known.end()) continue;
    if (value.size() == 0 || !(*value.items().begin()).is(json::Type::object) ||
        contents.unread.size() == most)
      continue;
    contents.unread.push_back(fmt::format("the list {} at {}", excerpt(key, 80), value.place()));
    contents.warnings.push_back("not read, so it plays without: " + contents.unread.back());
  }
}

void note_newer_content(Contents& contents, Fields root) {
  note_unknown_lists(contents, root.at("skeleton"),
                     {"bones", "slots", "skins", "ik", "transform", "path", "physics", "sliders"});
  for (const Fields animation : root.list("animations"))
    note_unknown_lists(contents, animation, {"timelines", "events", "audio"});
  for (const Fields machine : root.list("stateMachines"))
    note_unknown_lists(contents, machine, {"inputs", "layers", "listeners", "bindings"});
}

void load_stage(Contents& contents, Fields root) {
  contents.name = root.name("name");
  contents.artboard = {root.number("width", 0),
                       root.number("height", 0),
                       {root.number("originX", 0), root.number("originY", 0)}};
  if (root.find("background")) contents.artboard.background = root.color("background");
  for (const Fields font : root.list("fonts")) {
    contents.fonts.push_back({std::string(font.name("family")), std::string(font.text("src")),
                              font.number("weight", 400), font.text("style") == "italic"});
  }
}

void load_scripts(model::Document& doc, Fields root) {
  for (const Fields script : root.list("scripts")) {
    const Index index = Loader::declare(doc.script_names, script);
    if (!Asset::can_run_scripts()) {
      script.view().fail(fmt::format(
          "the script {} needs QuickJS, which this build lacks; see RIGPROOF_SCRIPTS in docs/games.md",
          excerpt(doc.script_names.name(index), 80)));
    }
    doc.scripts.emplace_back(script.text("code"));
  }
}

}  // namespace

Index Loader::declare(model::Names& names, Fields thing) {
  const std::string_view id = read_name(thing.at("id"));
  if (!names.add(id, thing.name("name", id))) thing.at("id").fail(excerpt(id, 80) + " is used twice");
  return names.size() - 1;
}

Index Loader::resolve(const model::Names& names, std::optional<json::View> id, std::string_view kind) {
  if (!id || id->string().empty()) return none;
  const Index index = names.by_id(id->string());
  if (index == none) warn(*id, fmt::format("no {} has the id {}", kind, excerpt(id->string(), 80)));
  return index;
}

std::vector<Index> Loader::resolve_all(const model::Names& names, const std::vector<json::View>& ids,
                                       std::string_view kind) {
  std::vector<Index> found;
  for (const json::View id : ids) {
    if (const Index index = resolve(names, id, kind); index != none) found.push_back(index);
  }
  return found;
}

Index Loader::resolve_sound(std::optional<json::View> reference) {
  if (!reference || reference->string().empty()) return none;
  const Index sound = doc.find_sound(reference->string());
  if (sound == none) warn(*reference, "there is no sound " + excerpt(reference->string(), 80));
  return sound;
}

Index Loader::label(Index slot, std::string_view name) {
  auto& labels = doc.slots[slot].labels;
  if (const auto known = labels.find(name); known != labels.end()) return known->second;
  const auto entry = labels.emplace(name, static_cast<Index>(doc.labels.size())).first;
  doc.labels.push_back({slot, std::string(name)});
  return entry->second;
}

void Loader::warn(json::View where, const std::string& message) {
  // Finding a place takes a search of the whole document.
  constexpr std::size_t most = 16;
  std::vector<std::string>& warnings = doc.contents.warnings;
  if (warnings.size() < most) {
    warnings.push_back(fmt::format("{}: {}", where.place(), message));
  } else if (warnings.size() == most) {
    warnings.emplace_back("there are more warnings");
  }
}

void Loader::reserve(json::View where, std::size_t bytes) {
  constexpr std::size_t limit = std::size_t{64} << 20;
  reserved_ += bytes;
  if (reserved_ > limit) {
    where.fail(fmt::format("the document's draw orders, attachments and particles need more than {} MiB",
                           limit >> 20));
  }
}

std::string document_text(std::string_view bytes, const std::string& file) {
  return is_binary(bytes) ? binary_to_json(bytes, file) : decode_text(bytes, file);
}

model::Document load_document(std::string_view bytes, const std::string& file) {
  json::Document json(max_input_entries);
  std::string converted;
  const json::View view = is_binary(bytes) ? json.parse(binary_to_json(bytes, file), file)
                                           : json.parse(decode_text(bytes, file, converted), file);
  check_header(view, file);
  const Fields root(view);
  const Fields skeleton(root.at("skeleton"));

  model::Document doc;
  doc.file = file;
  Loader loader(doc);
  load_scripts(doc, root);
  load_stage(doc.contents, root);
  loader.images.load(loader, root);
  load_audio(loader, root);
  load_bones_and_slots(loader, skeleton);
  load_constraints(loader, skeleton);
  load_events(loader, root);
  load_animations(loader, root);
  load_machines(loader, root);
  load_skins(loader, skeleton);
  load_sliders(loader, skeleton);
  count_work(loader, root);
  note_newer_content(doc.contents, root);

  doc.setup.labels.resize(doc.labels.size());
  doc.contents.bones = doc.bone_names.all();
  doc.contents.slots = doc.slot_names.all();
  doc.contents.skins = doc.skin_names.all();
  doc.contents.machines = doc.machine_names.all();
  return doc;
}

}  // namespace rigproof::openbone
