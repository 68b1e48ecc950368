#pragma once

#include <optional>
#include <string>
#include <vector>

#include "draw/text_template.h"
#include "pose/rig.h"

namespace rigproof::openbone {

/// What one slot's item points into.
struct SlotCanvas {
  std::vector<double> vertices;
  std::vector<double> uvs;
  std::vector<double> colors;
  std::vector<std::uint32_t> indices;
  std::string text;
  /// The game's template, if it has set one.
  std::optional<std::string> text_override;
};

/// Builds the draw list of a posed rig, in buffers that it keeps.
class Painter {
 public:
  explicit Painter(const Rig& rig) : rig_(rig), canvases_(rig.doc.slots.size()) {}

  void paint(const InputLookup& inputs);
  void set_text(Index slot, std::optional<std::string_view> text);

  [[nodiscard]] Drawing drawing() const { return {items_, details_, masks_}; }

 private:
  void paint_slot(Index slot, const model::Attachment& attachment, const InputLookup& inputs);
  void place_picture(Index slot, const model::Attachment& attachment, const model::Picture& picture);

  const Rig& rig_;
  std::vector<SlotCanvas> canvases_;
  std::vector<DrawItem> items_;
  std::vector<DrawDetails> details_;
  std::vector<Mask> masks_;
};

/// The frame that a sequence has reached, before its mode wraps it.
double sequence_counter(const Rig& rig, const model::Attachment& attachment);
/// The attachment's picture or its present frame. Nullptr if it has nothing to draw.
const model::Picture* present_picture(const Rig& rig, const model::Attachment& attachment);

/// Overwrites the canvas with a quad for each visible particle of the slot's emitter.
void paint_particles(const Rig& rig, Index slot, const model::Attachment& attachment, SlotCanvas& canvas);

}  // namespace rigproof::openbone
