#include <fmt/core.h>

#include <algorithm>

#include "load/bounds.h"
#include "load/loader.h"

namespace rigproof::dragonbones::load {
namespace {

using AttachmentKind = model::Attachment::Kind;

/// A mesh that borrows its geometry from another.
struct MeshLink {
  Index attachment;
  Index slot;
  Fields source;
};

Index namesake_of(model::Armature& armature, const std::string& name) {
  const auto next = static_cast<Index>(armature.namesakes.size());
  return armature.namesakes.add(name, next) ? next : armature.namesakes.find(name);
}

std::optional<model::Box> read_box(const Fields& source) {
  const int shape = source.choice("subType", {"rectangle", "ellipse", "polygon"});
  if (shape < 0 || shape > 2) {
    source.unread("subType");
    return std::nullopt;
  }
  model::Box box{.shape = BoxShape(shape)};
  if (box.shape != BoxShape::polygon) {
    const double width = source.number("width", 0);
    const double height = source.number("height", 0);
    box.bounds = {-width / 2, -height / 2, width, height};
    return box;
  }
  const std::vector<double> numbers = source.numbers("vertices");
  for (std::size_t i = 0; i + 1 < numbers.size(); i += 2) box.corners.push_back({numbers[i], numbers[i + 1]});
  if (box.corners.empty()) return box;
  Point least = box.corners.front();
  Point most = least;
  for (const Point corner : box.corners) {
    least = {std::min(least.x, corner.x), std::min(least.y, corner.y)};
    most = {std::max(most.x, corner.x), std::max(most.y, corner.y)};
  }
  box.bounds = {least.x, least.y, most.x - least.x, most.y - least.y};
  return box;
}

void read_entry_actions(ArmatureLoad& load, const Fields& source, Index slot, std::size_t position,
                        model::Attachment& attachment) {
  std::vector<model::Action> actions;
  if (source.has("actions")) {
    actions = read_actions(load, source, "actions");
  } else if (load.armature.slots[slot].display == static_cast<int>(position)) {
    actions.swap(load.slot_actions[slot]);
  }
  attachment.has_actions = !actions.empty();
  for (model::Action& action : actions) {
    if (action.kind == model::Action::Kind::play)
      attachment.entry_animations.push_back(std::move(action.name));
  }
}

Index read_attachment(ArmatureLoad& load, const Fields& source, Index slot, std::size_t position,
                      std::vector<MeshLink>& links) {
  const int kind = source.choice("type", {"image", "armature", "mesh", "boundingbox", "path"});
  if (kind < 0 || kind > 4) {
    source.unread("type");
    return none;
  }
  if (const auto mask = source.find("mask"); mask && is_set(*mask)) source.unread("mask", "a mask");
  const auto index = static_cast<Index>(load.armature.attachments.size());
  model::Attachment attachment{.kind = AttachmentKind(kind), .name = source.text("name")};
  attachment.source = source.text_or("path", attachment.name);
  attachment.placement = to_matrix(source.transform());
  attachment.namesake = namesake_of(load.armature, attachment.name);
  switch (attachment.kind) {
    case AttachmentKind::image:
      if (const auto pivot = source.object("pivot")) {
        attachment.pivot = {pivot->number("x", 0), pivot->number("y", 0)};
      }
      break;
    case AttachmentKind::armature:
      read_entry_actions(load, source, slot, position, attachment);
      break;
    case AttachmentKind::mesh:
      attachment.deformable = source.flag("inheritDeform", true);
      attachment.linked = source.has("share");
      if (attachment.linked) {
        links.push_back({index, slot, source});
      } else {
        attachment.geometry = read_geometry(load, source, attachment);
      }
      break;
    case AttachmentKind::box:
      if (auto box = read_box(source)) {
        attachment.box = std::move(*box);
        break;
      }
      return none;
    case AttachmentKind::path:
      attachment.spline = {source.flag("closed", false), source.flag("constantSpeed", false),
                           source.numbers("lengths")};
      attachment.geometry = read_geometry(load, source, attachment);
      break;
  }
  load.armature.attachments.push_back(std::move(attachment));
  return index;
}

model::Skin read_skin(ArmatureLoad& load, const Fields& source, std::vector<MeshLink>& links) {
  model::Skin skin{.name = source.text_or("name", "default")};
  for (const Fields& entry : source.objects("slot")) {
    const Index slot = load.armature.slot_names.find(entry.text("name"));
    if (slot == none) continue;
    for (const json::View display : entry.items("display")) {
      std::vector<Index>& list = skin.slots[slot];
      load.file.spend(64, entry);
      // The limit on a rig's parts would refuse it too, but only once all of them are in memory.
      if (load.armature.attachments.size() >= max_rig_parts) {
        display.fail(fmt::format("the armature has more than the limit of {} displays", max_rig_parts));
      }
      list.push_back(display.is(json::Type::null)
                         ? none
                         : read_attachment(load, entry.wrap(display), slot, list.size(), links));
    }
  }
  return skin;
}

/// The mesh that a link names: in its own slot if possible, and otherwise in any.
Index find_lender(ArmatureLoad& load, const MeshLink& link,
                  const std::map<std::pair<Index, std::string_view>, Index>& lenders) {
  const model::Armature& armature = load.armature;
  const Index skin = armature.skin_names.find(link.source.text_or("skin", "default"));
  const std::string name = link.source.text("share");
  const Index own = find_attachment(load, skin, link.slot, name);
  if (own != none && armature.attachments[own].kind == AttachmentKind::mesh &&
      !armature.attachments[own].linked)
    return own;
  const auto found = lenders.find({skin, name});
  return found == lenders.end() ? none : found->second;
}

void resolve_links(ArmatureLoad& load, const std::vector<MeshLink>& links) {
  if (links.empty()) return;
  model::Armature& armature = load.armature;
  std::map<std::pair<Index, std::string_view>, Index> lenders;
  for (Index skin = 0; skin < armature.skins.size(); ++skin) {
    for (const auto& [slot, list] : armature.skins[skin].slots) {
      for (const Index index : list) {
        const model::Attachment* mesh = index == none ? nullptr : &armature.attachments[index];
        if (mesh && mesh->kind == AttachmentKind::mesh && !mesh->linked)
          lenders.insert({{skin, mesh->name}, index});
      }
    }
  }
  for (const MeshLink& link : links) {
    model::Attachment& mesh = armature.attachments[link.attachment];
    if (const Index lender = find_lender(load, link, lenders); lender != none) {
      mesh.geometry = armature.attachments[lender].geometry;
      mesh.skinned = armature.attachments[lender].skinned;
    } else {
      load.warn(fmt::format("mesh {} is linked to the missing mesh {}", quote(mesh.name),
                            quote(link.source.text("share"))));
    }
    // The reference looks for the lender in the slot named "", and falls back on the file's first geometry.
    const Index skin = armature.skin_names.find(link.source.text_or("skin", "default"));
    const bool found =
        find_attachment(load, skin, armature.slot_names.find(""), link.source.text("share")) != none;
    if (found || (mesh.geometry == 0 && !mesh.skinned) || load.file.model.geometries.empty()) continue;
    mesh.flaws.add(Defect::linked_mesh);
    if (load.file.model.defects.has(Defect::linked_mesh)) {
      mesh.geometry = 0;
      mesh.skinned = false;
    }
  }
}

}  // namespace

model::Tint read_tint(const std::optional<Fields>& color) {
  if (!color) return {1, 1, 1, 1, 0, 0, 0, 0};
  return {color->number("aM", 100) * 0.01, color->number("rM", 100) * 0.01, color->number("gM", 100) * 0.01,
          color->number("bM", 100) * 0.01, color->number("aO", 0),          color->number("rO", 0),
          color->number("gO", 0),          color->number("bO", 0)};
}

Index find_attachment(ArmatureLoad& load, Index skin, Index slot, std::string_view name) {
  const model::Armature& armature = load.armature;
  if (skin == none) return none;
  const auto list = armature.skins[skin].slots.find(slot);
  if (list == armature.skins[skin].slots.end()) return none;
  const auto [names, is_new] = load.display_names.try_emplace({skin, slot});
  if (is_new) {
    for (const Index index : list->second) {
      if (index != none) names->second.add(armature.attachments[index].name, index);
    }
  }
  return names->second.find(name);
}

void read_slots(ArmatureLoad& load, const Fields& armature) {
  model::Armature& target = load.armature;
  Index z_order = 0;
  const std::vector<Fields> listed = armature.objects("slot");
  target.slots.reserve(listed.size());
  target.attachments.reserve(listed.size());
  for (const Fields& source : listed) {
    model::Slot slot{.name = source.text("name"), .z_order = z_order++};
    if (!load.is_new(target.slot_names, slot.name, "slot")) continue;
    slot.bone = target.bone_names.find(source.text("parent"));
    if (slot.bone == none) {
      source.fail("parent", fmt::format("slot {} hangs from the missing bone {}", quote(slot.name),
                                        quote(source.text("parent"))));
    }
    slot.display = source.integer("displayIndex", 0, INT32_MIN, INT32_MAX);
    slot.z_index = source.number("zIndex", 0);
    slot.alpha = source.number("alpha", 1);
    slot.tint = read_tint(source.object("color"));
    const int blend = source.choice(
        "blendMode", {"normal", "add", "alpha", "darken", "difference", "erase", "hardlight", "invert",
                      "layer", "lighten", "multiply", "overlay", "screen", "subtract"});
    if (blend >= 0 && blend <= static_cast<int>(BlendMode::subtract)) {
      slot.blend = BlendMode(blend);
    } else {
      source.unread("blendMode");
    }
    slot.namesake = namesake_of(target, slot.name);
    target.slots.push_back(std::move(slot));
    if (source.has("actions"))
      load.slot_actions[static_cast<Index>(target.slots.size() - 1)] = read_actions(load, source, "actions");
  }
}

void read_skins(ArmatureLoad& load, const Fields& armature) {
  model::Armature& target = load.armature;
  std::vector<MeshLink> links;
  for (const Fields& source : armature.objects("skin")) {
    const std::string name = source.text_or("name", "default");
    if (!load.is_new(target.skin_names, name, "skin")) continue;
    if (target.skins.empty() || name == "default")
      target.default_skin = static_cast<Index>(target.skins.size());
    target.skins.push_back(read_skin(load, source, links));
  }
  resolve_links(load, links);
  for (model::Attachment& attachment : target.attachments) {
    if (attachment.kind == AttachmentKind::mesh && attachment.geometry != none) {
      load.file.spend(load.file.model.geometries[attachment.geometry].points.size() * 2, armature);
    }
  }
}

std::vector<model::Action> read_actions(const ArmatureLoad& load, const Fields& owner, std::string_view key,
                                        const model::Action& defaults) {
  using ActionKind = model::Action::Kind;
  std::vector<model::Action> actions;
  const auto value = owner.find(key);
  if (value && value->is(json::Type::string)) actions.emplace_back(defaults).name = value->string();
  if (!value || !value->is(json::Type::array)) return actions;

  for (const Fields& source : owner.objects(key)) {
    load.file.spend(32, source);
    model::Action& action = actions.emplace_back(defaults);
    const auto type = source.find("type");
    action.name = source.text("name");
    if (source.has("gotoAndPlay")) {
      action.kind = ActionKind::play;
      action.name = source.text("gotoAndPlay");
    } else if (type && type->is(json::Type::string)) {
      action.kind = ActionKind(source.choice("type", {"play", "frame", "sound"}));
    } else if (type && !type->is(json::Type::null)) {
      const double code = source.number("type", 0);
      action.kind = code == 0 ? ActionKind::play : code == 10 ? ActionKind::event : ActionKind::sound;
    }
    if (source.has("bone")) action.bone = load.armature.bone_names.find(source.text("bone"));
    if (source.has("slot")) action.slot = load.armature.slot_names.find(source.text("slot"));
    action.ints = source.numbers("ints");
    action.floats = source.numbers("floats");
    action.strings = source.texts("strings");
  }
  return actions;
}

}  // namespace rigproof::dragonbones::load
