#include "draw/painter.h"

#include <algorithm>

#include "pose/stages.h"

namespace rigproof::openbone {
namespace {

/// Outside 0 to `count` - 1 where nothing shows.
double sequence_frame(model::Sequence::Mode mode, double counter, double count) {
  using Mode = model::Sequence::Mode;
  if (mode == Mode::loop) return cycled(counter, count);
  if (mode == Mode::once) return std::max(counter, 0.0);
  if (mode == Mode::hold_last || count <= 1) return std::min(std::max(counter, 0.0), count - 1);
  const double there_and_back = 2 * count - 2;
  const double phase = cycled(counter, there_and_back);
  return phase < count ? phase : there_and_back - phase;
}

}  // namespace

double sequence_counter(const Rig& rig, const model::Attachment& attachment) {
  const auto& sequence = std::get<model::Sequence>(attachment.more);
  const double unkeyed = sequence.input != none ? rig.number_inputs[sequence.input]
                                                : rig.pose.animation_time.value_or(rig.clock) * sequence.fps;
  return std::floor(whole_steps(rig.pose.labels[attachment.label].frame.value_or(unkeyed)) + sequence.offset);
}

const model::Picture* present_picture(const Rig& rig, const model::Attachment& attachment) {
  const std::optional<model::Picture>* picture = &attachment.picture;
  if (const auto* sequence = std::get_if<model::Sequence>(&attachment.more)) {
    const auto count = static_cast<double>(sequence->frames.size());
    const double frame = sequence_frame(sequence->mode, sequence_counter(rig, attachment), count);
    if (frame >= 0 && frame < count) picture = &sequence->frames[static_cast<std::size_t>(frame)];
  }
  return *picture ? &**picture : nullptr;
}

void Painter::set_text(Index slot, std::optional<std::string_view> text) {
  canvases_[slot].text_override = text ? std::optional<std::string>(*text) : std::nullopt;
}

void Painter::place_picture(Index slot, const model::Attachment& attachment, const model::Picture& picture) {
  std::vector<double>& vertices = canvases_[slot].vertices;
  world_vertices(rig_, slot, attachment, vertices);
  if (picture.cut.empty()) return;
  const Point top_left = point_at(vertices, 0);
  const Point across = offset(top_left, point_at(vertices, 1));
  const Point down = offset(top_left, point_at(vertices, 3));
  const Matrix onto_quad{across.x, across.y, down.x, down.y, top_left.x, top_left.y};
  vertices.clear();
  for (std::size_t i = 0; i < picture.cut.size() / 2; ++i) {
    const Point corner = onto_quad.apply(point_at(picture.cut, i));
    vertices.insert(vertices.end(), {as_float32(corner.x), as_float32(corner.y)});
  }
}

void Painter::paint_slot(Index slot, const model::Attachment& attachment, const InputLookup& inputs) {
  const model::Picture* picture = present_picture(rig_, attachment);
  if (picture == nullptr) return;
  const model::SlotPose& pose = rig_.pose.slots[slot];
  SlotCanvas& canvas = canvases_[slot];
  DrawItem item{.name = rig_.doc.slot_names.name(slot),
                .texture = picture->texture,
                .uvs = picture->uvs,
                .indices = picture->indices,
                .color = tinted(attachment.color, pose.color),
                .blend = rig_.doc.slots[slot].blend};
  DrawDetails details{attachment.name, attachment.kind, picture->premultiplied};

  if (const auto* emitter = std::get_if<model::Emitter>(&attachment.more)) {
    paint_particles(rig_, slot, attachment, canvas);
    if (canvas.vertices.empty()) return;
    item.uvs = canvas.uvs;
    item.indices = canvas.indices;
    item.blend = emitter->blend;
    details.colors = canvas.colors;
  } else {
    if (const auto* shape = std::get_if<model::Shape>(&attachment.more)) {
      details.stroke = shape->stroke;
      if (details.stroke) details.stroke->color = tinted(details.stroke->color, pose.color);
    } else if (const auto* box = std::get_if<model::TextBox>(&attachment.more)) {
      fill_template(canvas.text, canvas.text_override ? *canvas.text_override : box->pattern, inputs);
      Text& text = details.text.emplace(box->style);
      text.content = canvas.text;
      text.font = box->font;
      text.matrix = rig_.slot_world(slot) * text.matrix;
    } else {
      details.dark = pose.dark;
    }
    if (item.color.a <= 0 && !(details.stroke && details.stroke->color.a > 0)) return;
    place_picture(slot, attachment, *picture);
  }
  item.vertices = canvas.vertices;
  items_.push_back(item);
  details_.push_back(details);
}

void Painter::paint(const InputLookup& inputs) {
  items_.clear();
  details_.clear();
  masks_.clear();
  // One mask applies at a time. It joins `masks_` with the first item that it clips.
  const model::Clipping* clipping = nullptr;
  std::optional<Mask> unused_mask;
  for (const Index slot : rig_.pose.draw_order) {
    const model::Attachment* attachment = rig_.shown(slot);
    const std::size_t drawn = items_.size();
    if (attachment != nullptr && attachment->kind != AttachmentKind::clipping) {
      paint_slot(slot, *attachment, inputs);
    } else if (attachment != nullptr && clipping == nullptr && attachment->geometry.points.size() >= 6) {
      clipping = &std::get<model::Clipping>(attachment->more);
      world_vertices(rig_, slot, *attachment, canvases_[slot].vertices);
      unused_mask =
          Mask{rig_.doc.slot_names.name(slot), canvases_[slot].vertices, attachment->picture->indices};
    }
    if (clipping == nullptr) continue;
    if (items_.size() > drawn) {
      if (unused_mask) masks_.push_back(*unused_mask);
      unused_mask.reset();
      details_.back().mask = masks_.size() - 1;
    }
    if (slot == clipping->end_slot) clipping = nullptr;
  }
}

}  // namespace rigproof::openbone
