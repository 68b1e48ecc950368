#include <algorithm>
#include <charconv>

#include "load/loader.h"
#include "rigproof/support/text.h"

namespace rigproof::openbone {
namespace {

/// FNV-1a over the UTF-16 code units of valid UTF-8.
std::uint32_t hash_utf16(std::string_view text) {
  std::uint32_t hash = 0x811C9DC5;
  for (const char16_t unit : to_utf16(text)) hash = (hash ^ unit) * 0x01000193U;
  return hash;
}

void load_bone(Loader& loader, Fields fields) {
  model::Document& doc = loader.doc;
  Local local;
  for (std::size_t channel = 0; channel < channel_count; ++channel) {
    local[channel] = fields.number(model::channel_words.at(channel), local[channel]);
  }
  local.inherit = fields.choice<Inherit>("inherit", model::inherit_words);
  // Only earlier bones are known yet, so there can be no cycle: the format makes such a bone a root.
  model::Bone bone{loader.resolve(doc.bone_names, fields.find("parent"), "earlier bone"),
                   fields.number("length", 0)};
  const Columns own = doc.setup_axes.emplace_back().follow(local);
  (bone.parent == none ? world_of({}, own, Inherit::normal)
                       : world_of(doc.bones[bone.parent].setup_world, own, local.inherit))
      .store_in(bone.setup_world);
  Loader::declare(doc.bone_names, fields);
  doc.bones.push_back(bone);
  doc.setup.bones.push_back(local);
}

void order_depth_first(model::Document& doc) {
  const Index count = doc.bone_names.size();
  std::vector<Index> tree_sizes(count, 1);
  for (Index bone = count; bone-- > 0;) {
    if (const Index parent = doc.bones[bone].parent; parent != none) tree_sizes[parent] += tree_sizes[bone];
  }
  // Each `tree_end` grows as the bone's children claim their places.
  doc.depth_first.resize(count);
  Index roots_end = 0;
  for (Index index = 0; index < count; ++index) {
    model::Bone& bone = doc.bones[index];
    Index& free_place = bone.parent == none ? roots_end : doc.bones[bone.parent].tree_end;
    bone.tree_begin = free_place;
    bone.tree_end = free_place + 1;
    free_place += tree_sizes[index];
    doc.depth_first[bone.tree_begin] = index;
  }
}

void load_slot(Loader& loader, Fields fields) {
  model::Document& doc = loader.doc;
  const Index bone = loader.resolve(doc.bone_names, fields.at("bone"), "bone");
  if (bone == none) return;
  const Index slot = Loader::declare(doc.slot_names, fields);
  doc.slots.push_back({bone, read_blend(fields), {}, hash_utf16(doc.slot_names.name(slot))});
  model::SlotPose pose{fields.color("color")};
  if (!fields.text("dark").empty()) pose.dark = fields.color("dark");
  if (const auto name = fields.find("attachment")) pose.label = loader.label(slot, read_name(*name));
  doc.setup.slots.push_back(pose);
  doc.setup.draw_order.push_back(slot);
}

/// JavaScript lists the keys that are array indices first, ascending, and then the others as written.
std::vector<json::ViewMember> in_javascript_order(json::View object) {
  const auto rank = [](std::string_view key) {
    Index number = none;
    const char* end = std::from_chars(key.data(), key.data() + key.size(), number).ptr;
    return end == key.data() + key.size() && (key.size() == 1 || !key.starts_with('0')) ? number : none;
  };
  std::vector<json::ViewMember> members;
  for (const json::ViewMember member : object.members()) {
    if (members.size() == max_list_items) object.fail("has too many attachments");
    members.push_back(member);
  }
  if (members.size() < 2) return members;
  std::stable_sort(members.begin(), members.end(),
                   [&](const auto& left, const auto& right) { return rank(left.key) < rank(right.key); });
  return members;
}

void load_attachments(Loader& loader, model::Skin& skin, json::View by_slot) {
  model::Document& doc = loader.doc;
  for (const json::ViewMember named : by_slot.members()) {
    const Index slot = doc.slot_names.by_id(named.key);
    if (slot == none) {
      loader.warn(named.value, "no slot has this id");
      continue;
    }
    for (const json::ViewMember entry : in_javascript_order(named.value)) {
      loader.reserve(entry.value, sizeof(model::Attachment));
      skin.entries.push_back({loader.label(slot, entry.key), static_cast<Index>(doc.attachments.size())});
      doc.attachments.push_back(read_attachment(loader, entry.value, slot, entry.key));
    }
  }
}

/// The most that a drawing holds for it. Particles have buffers of their own.
std::size_t coordinates_of(const model::Attachment& attachment) {
  std::size_t most = 0;
  const auto note = [&](const std::optional<model::Picture>& picture) {
    if (picture) most = std::max({most, attachment.geometry.points.size(), picture->cut.size()});
  };
  note(attachment.picture);
  if (const auto* sequence = std::get_if<model::Sequence>(&attachment.more))
    std::ranges::for_each(sequence->frames, note);
  return most;
}

void lay_out_drawing(model::Document& doc) {
  struct Needs {
    std::size_t coordinates = 0;
    bool draws = false;
    bool emits = false;
  };
  std::vector<Needs> all(doc.slots.size());
  for (const model::Attachment& attachment : doc.attachments) {
    Needs& needs = all[doc.labels[attachment.label].slot];
    needs.coordinates = std::max(needs.coordinates, coordinates_of(attachment));
    needs.draws = needs.draws || attachment.kind < AttachmentKind::clipping;
    needs.emits = needs.emits || attachment.kind == AttachmentKind::particles;
  }
  for (Index slot = 0; slot < all.size(); ++slot) {
    doc.slots[slot].first_coordinate = doc.coordinates;
    doc.coordinates += all[slot].coordinates;
    if (all[slot].draws) ++doc.drawing_slots;
    if (!all[slot].emits) continue;
    doc.slots[slot].emitter = static_cast<Index>(doc.emitter_slots.size());
    doc.emitter_slots.push_back(slot);
  }
}

}  // namespace

BlendMode read_blend(Fields fields) {
  constexpr std::array modes{BlendMode::normal, BlendMode::add, BlendMode::multiply, BlendMode::screen};
  return modes.at(fields.choice<std::size_t>("blend", {"normal", "additive", "multiply", "screen"}));
}

void load_bones_and_slots(Loader& loader, Fields skeleton) {
  loader.doc.unit_scale = skeleton.number("referenceScale", 100) / 100;
  model::Document& doc = loader.doc;
  const auto reserve = [](std::size_t count, auto&... lists) { (lists.reserve(count), ...); };
  const std::vector<json::View> bones = skeleton.list("bones");
  reserve(bones.size(), doc.bones, doc.setup.bones, doc.setup_axes);
  for (const Fields bone : bones) load_bone(loader, bone);
  order_depth_first(doc);
  const std::vector<json::View> slots = skeleton.list("slots");
  reserve(slots.size(), doc.slots, doc.setup.slots, doc.setup.draw_order, doc.labels, doc.attachments);
  for (const Fields slot : slots) load_slot(loader, slot);
}

void load_skins(Loader& loader, Fields skeleton) {
  model::Document& doc = loader.doc;
  for (const Fields fields : skeleton.list("skins")) {
    Loader::declare(doc.skin_names, fields);
    model::Skin& skin = doc.skins.emplace_back();
    skin.bones = loader.resolve_all(doc.bone_names, fields.list("bones"), "bone");
    skin.constraints = loader.resolve_all(doc.constraint_names, fields.list("constraints"), "constraint");
    for (const Index bone : skin.bones) doc.bones[bone].skin_only = true;
    for (const Index constraint : skin.constraints) doc.constraints[constraint].skin_only = true;
    if (const auto attachments = fields.find("attachments")) load_attachments(loader, skin, *attachments);
  }
  lay_out_drawing(doc);
}

}  // namespace rigproof::openbone
