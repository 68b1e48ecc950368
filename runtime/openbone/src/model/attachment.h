#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "maths.h"
#include "model/names.h"
#include "rigproof/openbone/drawing.h"

namespace rigproof::openbone::model {

/// Points in the space of the slot's bone, or weighted between bones.
struct Geometry {
  struct Weight {
    Index bone;
    Point at;
    double share;
  };
  std::vector<double> points;
  std::vector<Weight> weights;
  /// For each point, where its weights end. Empty if it has none.
  std::vector<Index> weight_ends;
};

/// How geometry is covered, with the atlas already applied.
struct Picture {
  std::string texture;
  bool premultiplied = false;
  std::vector<double> uvs;
  std::vector<std::uint32_t> indices;
  /// Where only part of a quad is drawn: the corners of that part, as fractions across and down the quad.
  std::vector<double> cut;
  /// What the atlas did to it. Only diagnosis asks.
  bool packed = false;
  bool trimmed = false;
  bool rotated = false;
  bool polygon = false;
};

struct Sequence {
  enum class Mode : std::uint8_t { loop, once, ping_pong, hold_last };
  /// A frame whose image is missing has no picture.
  std::vector<std::optional<Picture>> frames;
  Mode mode = Mode::loop;
  double fps = 0;
  double offset = 0;
  /// One of Document::number_inputs.
  Index input = none;
};

struct TextBox {
  std::string pattern;
  std::string font;
  /// All but the content and the font. Its matrix is in the bone's space.
  Text style;
};

inline constexpr double particle_step = 1.0 / 60;

struct Emitter {
  enum class Shape : std::uint8_t { point, circle, box, cone };
  enum class Look : std::uint8_t { circle, square, spark, image };
  struct Range {
    double least;
    double most;
  };
  struct Burst {
    double time;
    double count;
  };
  struct Stop {
    double at;
    Color color;
  };

  bool emitting = true;
  double rate = 20;
  std::vector<Burst> bursts;
  double max_particles = 200;
  double duration = 1;
  bool loop = true;
  bool prewarm = false;
  Shape shape = Shape::point;
  double rotation = 90;
  /// Its origin and rotation in the bone's space.
  Matrix frame;
  double spread = 30;
  double radius = 10;
  double width = 40;
  double height = 40;
  bool local = false;
  Range lifetime{0.8, 1.2};
  Range speed{80, 120};
  double gravity = 0;
  /// The share of its speed that drag leaves a particle in one step.
  double damping = 1;
  Range start_size{10, 14};
  Range end_size{2, 4};
  Range start_rotation{0, 0};
  Range end_rotation{0, 0};
  Range spin{0, 0};
  std::vector<Stop> gradient{{0, {1, 1, 1, 1}}, {1, {1, 1, 1, 0}}};
  BlendMode blend = BlendMode::normal;
  Look look = Look::circle;
  double stretch = 0.05;
  std::uint32_t seed = 1;
};

struct Mesh {
  /// How many of the first points form the outline.
  Index hull = 0;
  bool linked = false;
  /// The label whose deform keys it follows in preference to its own.
  Index follows = none;
};

struct Shape {
  std::optional<Stroke> stroke;
};

struct Clipping {
  Index end_slot = none;
};

struct Spline {
  bool closed = false;
};

struct Anchor {
  Matrix local;
};

struct Attachment {
  AttachmentKind kind = AttachmentKind::region;
  std::string name;
  /// Of its own name, under which deform and frame keys find it.
  Index label = none;
  Geometry geometry;
  /// Unset if there is nothing to draw. A mask has only indices, and an emitter the picture of one particle.
  std::optional<Picture> picture;
  Color color;
  std::variant<std::monostate, Mesh, Shape, Sequence, TextBox, Emitter, Clipping, Spline, Anchor> more;
};

inline constexpr std::array<std::string_view, 10> attachment_words{
    "region", "mesh", "shape", "sequence", "text", "particles", "clipping", "boundingBox", "point", "path"};

}  // namespace rigproof::openbone::model
