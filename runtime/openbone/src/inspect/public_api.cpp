#include "inspect/collect.h"
#include "load/loader.h"

// The same findings in the types of the public inspector.h.
namespace rigproof::openbone {
namespace {

template <class... Args>
Explanation explain(const Engine& engine, void (FrameCollector::*collect)(Args...), Args... args) {
  FrameCollector found(engine);
  (found.*collect)(args...);
  Explanation explanation{std::move(found.input_bones), std::move(found.influences)};
  for (auto& [label, value] : found.facts) explanation.facts.emplace_back(std::move(label), std::move(value));
  return explanation;
}

Index index_or_none(std::size_t index) {
  return static_cast<Index>(std::min<std::size_t>(index, none));
}

}  // namespace

Inspector::Inspector(const Instance& instance) : engine_(Access::engine(instance)) {}

std::span<const double> Inspector::key_times(const Asset& asset, std::size_t animation) {
  const std::vector<model::Animation>& animations = Access::document(asset).animations;
  return animation < animations.size() ? animations[animation].key_times : std::span<const double>();
}

std::size_t Inspector::values_per_frame(const Asset& asset) {
  const model::Document& doc = Access::document(asset);
  std::vector<std::size_t> largest(doc.slots.size());
  for (const model::Attachment& attachment : doc.attachments) {
    const auto* emitter = std::get_if<model::Emitter>(&attachment.more);
    std::size_t& most = largest[doc.labels[attachment.label].slot];
    most = std::max(most, emitter != nullptr ? 8 * static_cast<std::size_t>(emitter->max_particles)
                                             : attachment.geometry.points.size());
  }
  std::size_t values = 6 * doc.bones.size();
  for (const std::size_t coordinates : largest) values += 4 + coordinates;
  return values;
}

std::string Inspector::json_text(std::string_view bytes, const std::string& file) {
  return document_text(bytes, file);
}

FeatureSet Inspector::features() const {
  FrameCollector found(engine_, false);
  found.everything();
  return found.features;
}

Explanation Inspector::bone(std::size_t index, BonePart part) const {
  return explain(engine_, &FrameCollector::bone, index_or_none(index), part);
}

Explanation Inspector::slot(std::size_t index, SlotPart part) const {
  return explain(engine_, &FrameCollector::slot, index_or_none(index), part);
}

Explanation Inspector::draw_order() const {
  return explain(engine_, &FrameCollector::draw_order);
}

Explanation Inspector::event(std::string_view name) const {
  return explain(engine_, &FrameCollector::event, name);
}

Explanation Inspector::audio() const {
  return explain(engine_, &FrameCollector::audio);
}

Explanation Inspector::attachments(AttachmentKind kind) const {
  return explain(engine_, &FrameCollector::attachments, kind);
}

Explanation Inspector::rig() const {
  return explain(engine_, &FrameCollector::whole_rig);
}

}  // namespace rigproof::openbone
