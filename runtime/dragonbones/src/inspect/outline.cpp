#include <algorithm>
#include <set>

#include "inspect/collect.h"
#include "inspect/inspector.h"
#include "lookup.h"

namespace rigproof::dragonbones::inspection {
namespace {

std::size_t count_values(const Node& node) {
  std::size_t values = 6 * node.bones.size();
  for (const play::SlotState& slot : node.slots) {
    std::size_t largest = 0;
    for (const play::Display& display : slot.displays) {
      const model::Geometry* shape =
          display.attachment == none ? nullptr : node.attachment(display.attachment).shape;
      const std::size_t own = 4 + (shape ? shape->points.size() : 8);
      const Node* guest = display.extras->guest.get();
      largest = std::max(largest, guest ? count_values(*guest) : own);
    }
    values += largest;
  }
  return values;
}

/// In the animation's frames. A fast track goes round several times in one pass.
void add_key_frames(const model::Model& model, const model::Track& track, double frames,
                    std::set<double>& found) {
  if (frames == 0 || !std::isfinite(track.speed)) return;
  const double lead = (track.shift - std::floor(track.shift)) * frames;
  for (int round = 0; round * frames - lead < frames * track.speed; ++round) {
    for (const model::Key& key : model.keys_of(track)) {
      const double frame = (round * frames - lead + key.frame) / track.speed;
      if (frame >= 0 && frame <= frames) found.insert(frame);
    }
  }
}

}  // namespace

std::vector<double> key_times(const Asset& asset, std::string_view rig, std::string_view animation) {
  const model::Model& model = Access::model(asset);
  const model::Armature& armature = armature_named(model, rig);
  const model::Animation& source =
      armature
          .animations[look_up(armature.animation_names, armature.animations, "animation", animation, model)];
  std::set<double> frames;
  for (const auto* tracks :
       {&source.bone_tracks, &source.slot_tracks, &source.ik_tracks, &source.child_tracks}) {
    for (const model::Track& track : *tracks) add_key_frames(model, track, source.frames, frames);
  }
  for (const model::Track* track : {&source.cues, &source.z_order})
    add_key_frames(model, *track, source.frames, frames);
  std::vector<double> times;
  times.reserve(frames.size());
  for (const double frame : frames) times.push_back(frame / armature.frame_rate * std::abs(source.stretch));
  return times;
}

std::size_t values_per_frame(const Rig& rig) {
  return count_values(Access::root(rig));
}

std::vector<inspect::RigOutline> outlines(const Asset& asset) {
  std::vector<inspect::RigOutline> all;
  for (const std::string& rig : asset.rigs()) {
    all.push_back({values_per_frame(Rig(asset, rig))});
    for (const auto& animation : asset.animations(rig))
      all.back().key_times.push_back(key_times(asset, rig, animation.name));
  }
  return all;
}

AtlasNeeds atlas_needs(const Asset& asset) {
  using Kind = model::Attachment::Kind;
  const model::Model& model = Access::model(asset);
  AtlasNeeds needs{model.name, !model.pages.empty()};
  for (const model::Armature& armature : model.armatures) {
    for (const model::Attachment& attachment : armature.attachments) {
      const bool textured = attachment.kind == Kind::image || attachment.kind == Kind::mesh;
      if (textured && attachment.region == none) needs.missing_regions.push_back(attachment.source);
    }
  }
  return needs;
}

}  // namespace rigproof::dragonbones::inspection
