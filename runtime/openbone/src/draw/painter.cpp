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
  SlotText& own = texts_[slot];
  own.pattern = text ? std::optional<std::string>(*text) : std::nullopt;
  own.filled_for = nullptr;
}

void Painter::outdate_texts() {
  for (auto& [slot, text] : texts_) text.filled_for = nullptr;
}

std::span<const double> Painter::place_picture(Index slot, const model::Attachment& attachment,
                                               const model::Picture& picture) {
  double* vertices = coordinates_.data() + rig_.doc.slots[slot].first_coordinate;
  world_vertices(rig_, slot, attachment, vertices);
  const std::span<const double> whole(vertices, attachment.geometry.points.size());
  if (picture.cut.empty()) return whole;
  const Point top_left = point_at(whole, 0);
  const Point across = offset(top_left, point_at(whole, 1));
  const Point down = offset(top_left, point_at(whole, 3));
  const Matrix onto_quad{across.x, across.y, down.x, down.y, top_left.x, top_left.y};
  const std::size_t corners = picture.cut.size() / 2;
  for (std::size_t i = 0; i < corners; ++i)
    store_float32(pair_of(onto_quad.apply(point_at(picture.cut, i))), vertices + 2 * i);
  return {vertices, 2 * corners};
}

[[gnu::noinline]] void Painter::paint_text(Index slot, const model::TextBox& box, const InputLookup& inputs,
                                           Text& text) {
  SlotText& own = texts_[slot];
  if (own.filled_for != &box) fill_template(own.filled, own.pattern ? *own.pattern : box.pattern, inputs);
  own.filled_for = &box;
  text.content = own.filled;
  text.font = box.font;
  text.matrix = rig_.slot_world(slot) * box.style.matrix;
}

bool Painter::paint_slot(Index slot, const model::Attachment& attachment, const InputLookup& inputs) {
  const model::Picture* picture = present_picture(rig_, attachment);
  if (picture == nullptr) return false;
  const model::SlotPose& pose = rig_.pose.slots[slot];
  DrawItem& item = items_[drawn_];
  item.name = rig_.doc.slot_names.name(slot);
  item.texture = picture->texture;
  item.color = tinted(attachment.color, pose.color);
  DrawDetails& details = details_[drawn_];
  details.attachment = attachment.name;
  details.kind = attachment.kind;
  details.premultiplied = picture->premultiplied;
  details.colors = {};
  details.dark.reset();
  details.mask.reset();
  details.stroke.reset();
  details.text.reset();

  if (attachment.kind == AttachmentKind::particles)
    return particles_[rig_.doc.slots[slot].emitter].paint(rig_, slot, attachment, item, details);
  if (const auto* shape = std::get_if<model::Shape>(&attachment.more)) {
    if (shape->stroke)
      details.stroke = Stroke{tinted(shape->stroke->color, pose.color), shape->stroke->width};
  } else if (const auto* box = std::get_if<model::TextBox>(&attachment.more)) {
    paint_text(slot, *box, inputs, details.text.emplace(box->style));
  } else if (pose.dark) {
    details.dark = pose.dark;
  }
  if (item.color.a <= 0 && !(details.stroke && details.stroke->color.a > 0)) return false;
  item.uvs = picture->uvs;
  item.indices = picture->indices;
  item.blend = rig_.doc.slots[slot].blend;
  item.vertices = place_picture(slot, attachment, *picture);
  return true;
}

[[gnu::noinline]] void Painter::make_buffers() {
  const model::Document& doc = rig_.doc;
  details_.resize(doc.drawing_slots);
  coordinates_.resize(doc.coordinates);
  particles_.resize(doc.emitter_slots.size());
  items_.resize(doc.drawing_slots);
}

[[gnu::flatten]] void Painter::paint(const InputLookup& inputs) {
  const model::Document& doc = rig_.doc;
  if (items_.empty()) make_buffers();
  drawn_ = 0;
  masks_.clear();
  // One mask applies at a time. It joins `masks_` with the first item that it clips.
  const model::Attachment* clipping = nullptr;
  Index unused_mask = none;
  for (const Index slot : rig_.pose.draw_order) {
    const model::Attachment* attachment = rig_.shown(slot);
    if (attachment != nullptr && attachment->kind == AttachmentKind::clipping) {
      if (clipping == nullptr && attachment->geometry.points.size() >= 6) {
        clipping = attachment;
        unused_mask = slot;
      }
    } else if (attachment != nullptr && paint_slot(slot, *attachment, inputs)) {
      if (clipping != nullptr && unused_mask != none) {
        masks_.push_back({doc.slot_names.name(unused_mask),
                          place_picture(unused_mask, *clipping, *clipping->picture),
                          clipping->picture->indices});
        unused_mask = none;
      }
      if (clipping != nullptr) details_[drawn_].mask = masks_.size() - 1;
      ++drawn_;
    }
    if (clipping != nullptr && slot == std::get<model::Clipping>(clipping->more).end_slot) clipping = nullptr;
  }
}

}  // namespace rigproof::openbone
