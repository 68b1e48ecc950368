#include <fmt/core.h>

#include <algorithm>

#include "load/loader.h"
#include "load/triangulate.h"
#include "pose/particles.h"

namespace rigproof::openbone {
namespace {

/// Turns and moves the points as the attachment's `rotation`, `x` and `y` say.
std::vector<double> placed(std::vector<double> points, Fields fields) {
  const Matrix m = rigid(fields.number("rotation", 0), fields.point());
  for (std::size_t i = 0; i < points.size(); i += 2) {
    const Point p{points[i], points[i + 1]};
    // Summed in this order because the last bit can decide how an outline is triangulated.
    points[i] = m.x + p.x * m.a + p.y * m.c;
    points[i + 1] = m.y + p.x * m.b + p.y * m.d;
  }
  return points;
}

Point half_size(Fields fields) {
  return {fields.number("width", 0) / 2, fields.number("height", 0) / 2};
}

std::vector<double> quad_corners(Point half, Point skew = {}) {
  std::vector<double> corners;
  corners.reserve(8);
  for (const Point p : {Point{-half.x, half.y}, half, Point{half.x, -half.y}, Point{-half.x, -half.y}}) {
    corners.insert(corners.end(), {p.x + skew.x * p.y, p.y + skew.y * p.x});
  }
  return corners;
}

std::vector<double> image_corners(Fields fields) {
  const Point half = half_size(fields);
  const Point skew{js::tan(fields.number("skewX", 0) * radians_per_degree),
                   js::tan(fields.number("skewY", 0) * radians_per_degree)};
  return placed(
      quad_corners({half.x * fields.number("scaleX", 1), half.y * fields.number("scaleY", 1)}, skew), fields);
}

std::vector<double> rectangle_outline(Point half, double radius) {
  radius = std::min({radius, half.x, half.y});
  if (radius <= 0) return {-half.x, -half.y, half.x, -half.y, half.x, half.y, -half.x, half.y};
  constexpr int arc_steps = 8;
  std::vector<double> outline;
  for (int corner = 0; corner < 4; ++corner) {
    const Point centre{corner < 2 ? half.x - radius : -half.x + radius,
                       corner == 1 || corner == 2 ? half.y - radius : -half.y + radius};
    for (int step = 0; step <= arc_steps; ++step) {
      const Point out = heading_to((90.0 * (corner - 1) + 90.0 * step / arc_steps) * radians_per_degree);
      outline.insert(outline.end(), {centre.x + out.x * radius, centre.y + out.y * radius});
    }
  }
  return outline;
}

std::vector<double> shape_outline(Fields fields) {
  enum class Outline : std::uint8_t { rect, ellipse, polygon };
  const auto kind = fields.choice<Outline>("shape", {"rect", "ellipse", "polygon"});
  if (kind == Outline::polygon) return fields.pairs("points");
  const Point half = half_size(fields);
  if (kind == Outline::rect) return rectangle_outline(half, fields.number("radius", 0));
  constexpr int steps = 32;
  std::vector<double> outline;
  for (int step = 0; step < steps; ++step) {
    const Point out = heading_to(2 * pi * step / steps);
    outline.insert(outline.end(), {out.x * half.x, out.y * half.y});
  }
  return outline;
}

std::optional<Stroke> read_stroke(Fields fields, std::string_view color, std::string_view width) {
  if (fields.text(color).empty() || fields.number(width, 0) <= 0) return std::nullopt;
  return Stroke{fields.color(color), fields.number(width, 0)};
}

class AttachmentReader {
 public:
  AttachmentReader(Loader& loader, Fields fields, Index slot)
      : loader_(loader), fields_(fields), slot_(slot) {}

  model::Attachment read(std::string_view key) {
    result_.kind = static_cast<AttachmentKind>(read_word(fields_.at("type"), model::attachment_words));
    result_.name = fields_.name("name", key);
    result_.label = loader_.label(slot_, result_.name);
    // In the order of AttachmentKind.
    static constexpr std::array parts{&AttachmentReader::region,   &AttachmentReader::mesh,
                                      &AttachmentReader::shape,    &AttachmentReader::sequence,
                                      &AttachmentReader::text,     &AttachmentReader::particles,
                                      &AttachmentReader::clipping, &AttachmentReader::weighted_points,
                                      &AttachmentReader::point,    &AttachmentReader::path};
    (this->*parts.at(static_cast<std::size_t>(result_.kind)))();
    account(result_.picture);
    return std::move(result_);
  }

 private:
  Index image(Fields of) { return loader_.resolve(loader_.images.names(), of.find("image"), "image"); }

  void account(const std::optional<model::Picture>& picture) {
    const std::size_t held = picture ? picture->texture.size() + 3 * picture->uvs.size() * sizeof(double) : 0;
    loader_.reserve(fields_.view(), sizeof picture + held);
  }

  void fill_outline(std::vector<double> outline) {
    auto indices = triangulate(outline, loader_.triangulation_work);
    if (!indices) fields_.view().fail("the document's outlines are too intricate to triangulate");
    result_.picture = {.uvs = std::vector<double>(outline.size()), .indices = std::move(*indices)};
    result_.geometry.points = std::move(outline);
  }

  void weighted_points() {
    model::Geometry& geometry = result_.geometry;
    geometry.points = fields_.pairs("vertices");
    if (!fields_.find("weights")) return;
    const std::size_t count = geometry.points.size() / 2;
    const std::vector<json::View> lists = fields_.list("weights");
    if (lists.size() < count) {
      fields_.at("weights").fail(fmt::format("has {} lists for {} vertices", lists.size(), count));
    }
    geometry.weights.reserve(2 * count);
    geometry.weight_ends.reserve(count);
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
      for (const Fields weight : lists[vertex].items()) {
        const Index bone = loader_.resolve(loader_.doc.bone_names, weight.at("bone"), "bone");
        geometry.weights.push_back({bone == none ? loader_.doc.slots[slot_].bone : bone, weight.point(),
                                    weight.number("weight", 1)});
      }
      geometry.weight_ends.push_back(static_cast<Index>(geometry.weights.size()));
    }
  }

  void region() {
    result_.geometry.points = image_corners(fields_);
    result_.picture = loader_.images.region(image(fields_));
    result_.color = fields_.color("color");
  }

  void mesh() {
    weighted_points();
    const auto count = static_cast<std::int64_t>(result_.geometry.points.size() / 2);
    model::Picture picture = loader_.images.mapped(image(fields_), fields_.pairs("uvs"));
    if (picture.uvs.size() != result_.geometry.points.size()) {
      fields_.view().fail(fmt::format("has {} uvs for {} vertices", picture.uvs.size() / 2, count));
    }
    const json::View triangles = fields_.at("triangles");
    const json::Range<json::View> indices = triangles.items();
    picture.indices.reserve(triangles.size());
    for (const json::View index : indices) picture.indices.push_back(index.integer(0, count - 1));
    if (picture.indices.size() % 3 != 0) triangles.fail("expected three indices for each triangle");
    result_.picture = std::move(picture);
    result_.color = fields_.color("color");

    const auto all = static_cast<double>(count);
    model::Mesh more{static_cast<Index>(std::clamp(fields_.number("hull", all), 0.0, all))};
    if (const auto linked = fields_.find("linked")) {
      more.linked = true;
      if (Fields(*linked).flag("deform", false))
        more.follows = loader_.label(slot_, read_name(linked->at("mesh")));
    }
    result_.more = more;
  }

  void shape() {
    fill_outline(placed(shape_outline(fields_), fields_));
    loader_.images.make_plain(*result_.picture);
    result_.color = fields_.color("fill");
    result_.more = model::Shape{read_stroke(fields_, "stroke", "strokeWidth")};
  }

  void sequence() {
    result_.geometry.points = image_corners(fields_);
    result_.color = fields_.color("color");
    model::Sequence more{
        .mode = fields_.choice<model::Sequence::Mode>("mode", {"loop", "once", "pingPong", "holdLast"}),
        .fps = fields_.number("fps", 0),
        .offset = fields_.number("offset", 0),
        .input = loader_.resolve(loader_.number_inputs, fields_.find("input"), "number input")};
    for (const Fields frame : fields_.list("frames")) {
      const Index shown = image(frame);
      account(more.frames.emplace_back(shown == none ? std::nullopt
                                                     : loader_.images.sequence_frame(shown, frame)));
    }
    result_.more = std::move(more);
  }

  void text() {
    const Point half = half_size(fields_);
    result_.geometry.points = placed(quad_corners(half), fields_);
    result_.picture = loader_.images.whole(none);
    const Text style{.size = fields_.number("size", 32),
                     .weight = fields_.number("weight", 400),
                     .align = fields_.find("align")
                                  ? fields_.choice<Text::Align>("align", {"left", "center", "right"})
                                  : Text::Align::center,
                     .width = 2 * half.x,
                     .height = 2 * half.y,
                     .fill = fields_.color("color"),
                     .outline = read_stroke(fields_, "outline", "outlineWidth"),
                     .matrix = rigid(fields_.number("rotation", 0), fields_.point())};
    result_.more = model::TextBox{std::string(fields_.text("text")),
                                  std::string(fields_.text("font", "sans-serif")), style};
  }

  void particles() {
    const model::Emitter& emitter = result_.more.emplace<model::Emitter>(read_emitter(fields_));
    loader_.reserve(fields_.view(), static_cast<std::size_t>(emitter.max_particles) * sizeof(Particle));
    const auto look = emitter.look;
    if (look == model::Emitter::Look::image) {
      if (const Index shown = image(fields_); shown != none) result_.picture = loader_.images.whole(shown);
      return;
    }
    model::Picture& picture = result_.picture.emplace(loader_.images.whole(none));
    if (look == model::Emitter::Look::square) {
      loader_.images.make_plain(picture);
    } else {
      picture.texture = particle_dot_texture;
    }
  }

  void clipping() {
    fill_outline(fields_.pairs("vertices"));
    result_.more = model::Clipping{loader_.resolve(loader_.doc.slot_names, fields_.find("end"), "slot")};
  }

  void point() { result_.more = model::Anchor{rigid(fields_.number("rotation", 0), fields_.point())}; }

  void path() {
    weighted_points();
    result_.more = model::Spline{fields_.flag("closed", false)};
  }

  Loader& loader_;
  Fields fields_;
  Index slot_;
  model::Attachment result_;
};

}  // namespace

model::Attachment read_attachment(Loader& loader, Fields fields, Index slot, std::string_view key) {
  return AttachmentReader(loader, fields, slot).read(key);
}

}  // namespace rigproof::openbone
