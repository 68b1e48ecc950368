#include <fmt/core.h>

#include <algorithm>

#include "load/bounds.h"
#include "load/graph.h"
#include "load/loader.h"

namespace rigproof::dragonbones::load {
namespace {

std::size_t own_parts(const model::Model& model, const model::Armature& armature) {
  std::size_t numbers = 0;
  std::size_t displays = 0;
  for (const model::Attachment& attachment : armature.attachments) {
    if (attachment.geometry == none) continue;
    const model::Geometry& geometry = model.geometries[attachment.geometry];
    numbers += geometry.points.size() + geometry.weights.size() * 2;
  }
  // A surface keeps two matrices for each of its cells.
  for (const model::Surface& surface : armature.surfaces)
    numbers += (surface.columns + 2) * (surface.rows + 3) * 18;
  for (const model::Skin& skin : armature.skins) {
    for (const auto& [slot, list] : skin.slots) displays += list.size();
  }
  return 10 + armature.bones.size() + armature.slots.size() + armature.iks.size() + displays + numbers / 200;
}

}  // namespace

void link_armatures(FileLoad& file, const std::vector<Fields>& sources) {
  model::Model& model = file.model;
  Needs nested(model.armatures.size());
  for (std::size_t i = 0; i < nested.size(); ++i) {
    for (model::Attachment& attachment : model.armatures[i].attachments) {
      if (attachment.kind != model::Attachment::Kind::armature) continue;
      attachment.armature = model.armature_names.find(attachment.source);
      if (attachment.armature != none) {
        nested[i].push_back(attachment.armature);
      } else {
        file.warnings.add(fmt::format("armature {} nests the missing armature {}",
                                      quote(model.armatures[i].name), quote(attachment.source)));
      }
    }
  }
  const auto refuse = [&](Index armature, const std::string& cause) {
    sources[armature].view().fail(
        fmt::format("armature {} {}", quote(model.armatures[armature].name), cause));
  };
  const Ordering ordering = order_by_needs(nested);
  if (ordering.in_cycle != none) refuse(ordering.in_cycle, "contains itself");
  std::vector<std::size_t> depth(nested.size());
  std::vector<std::size_t> parts(nested.size());
  for (const Index host : ordering.order) {
    parts[host] = own_parts(model, model.armatures[host]);
    for (const Index guest : nested[host]) {
      depth[host] = std::max(depth[host], depth[guest] + 1);
      parts[host] += parts[guest];
    }
    if (depth[host] > max_depth) refuse(host, fmt::format("nests more than {} levels deep", max_depth));
    if (parts[host] > max_rig_parts) {
      refuse(host,
             fmt::format("has {} parts with all that it nests; the limit is {}", parts[host], max_rig_parts));
    }
  }
}

}  // namespace rigproof::dragonbones::load
