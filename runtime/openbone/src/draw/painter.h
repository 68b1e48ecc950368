#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "draw/text_template.h"
#include "pose/rig.h"

namespace rigproof::openbone {

/// The quads of one slot's particles.
class ParticleQuads {
 public:
  /// Makes one for each visible particle, and points the item and its details at them. False if none shows.
  bool paint(const Rig& rig, Index slot, const model::Attachment& attachment, DrawItem& item,
             DrawDetails& details);

 private:
  void make_room(const model::Picture& picture, std::size_t quads);

  std::vector<double> vertices_;
  std::vector<double> colors_;
  /// These two repeat `picture_`, so they seldom change.
  std::vector<double> uvs_;
  std::vector<std::uint32_t> indices_;
  const model::Picture* picture_ = nullptr;
};

/// Builds the draw list of a posed rig, in buffers that it makes when it is first asked.
class Painter {
 public:
  explicit Painter(const Rig& rig) : rig_(rig) {}

  void paint(const InputLookup& inputs);
  void set_text(Index slot, std::optional<std::string_view> text);
  /// After any change to what the inputs read.
  void outdate_texts();

  [[nodiscard]] Drawing drawing() const {
    return {std::span(items_).first(drawn_), std::span(details_).first(drawn_), masks_};
  }

 private:
  struct SlotText {
    /// The game's template, if it has set one.
    std::optional<std::string> pattern;
    std::string filled;
    /// The box for which `filled` holds, or nullptr.
    const model::TextBox* filled_for = nullptr;
  };

  void make_buffers();
  /// Fills the next item and its details. False if there is nothing to draw.
  bool paint_slot(Index slot, const model::Attachment& attachment, const InputLookup& inputs);
  void paint_text(Index slot, const model::TextBox& box, const InputLookup& inputs, Text& text);
  std::span<const double> place_picture(Index slot, const model::Attachment& attachment,
                                        const model::Picture& picture);

  const Rig& rig_;
  /// The first `drawn_` of these two are the drawing. They are large, so each is overwritten where it stands.
  std::vector<DrawItem> items_;
  std::vector<DrawDetails> details_;
  std::size_t drawn_ = 0;
  std::vector<Mask> masks_;
  /// Each slot has its own run.
  std::vector<double> coordinates_;
  /// By Slot::emitter.
  std::vector<ParticleQuads> particles_;
  std::map<Index, SlotText> texts_;
};

/// The frame that a sequence has reached, before its mode wraps it.
double sequence_counter(const Rig& rig, const model::Attachment& attachment);
/// The attachment's picture or its present frame. Nullptr if it has nothing to draw.
const model::Picture* present_picture(const Rig& rig, const model::Attachment& attachment);

}  // namespace rigproof::openbone
