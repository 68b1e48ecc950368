#include <algorithm>

#include "draw/painter.h"

namespace rigproof::openbone {
namespace {

/// As many quads as 16-bit indices can reach.
constexpr std::size_t max_drawn_particles = 16'383;

Color gradient_at(const std::vector<model::Emitter::Stop>& stops, double at) {
  if (at <= stops.front().at) return stops.front().color;
  if (!(at < stops.back().at)) return stops.back().color;
  const auto after =
      std::partition_point(stops.begin(), stops.end(), [at](const auto& stop) { return stop.at < at; });
  const auto before = after - 1;
  return mix(before->color, after->color, (at - before->at) / (after->at - before->at));
}

void append_particle_quad(SlotCanvas& canvas, const model::Picture& picture, const Matrix& frame,
                          const Color& color) {
  const auto first = static_cast<std::uint32_t>(canvas.vertices.size() / 2);
  for (const Point corner : {Point{-1, 1}, Point{1, 1}, Point{1, -1}, Point{-1, -1}}) {
    const Point vertex = frame.apply(corner);
    canvas.vertices.insert(canvas.vertices.end(), {as_float32(vertex.x), as_float32(vertex.y)});
    canvas.colors.insert(canvas.colors.end(), {color.r, color.g, color.b, color.a});
  }
  canvas.uvs.insert(canvas.uvs.end(), picture.uvs.begin(), picture.uvs.end());
  for (const std::uint32_t index : picture.indices) canvas.indices.push_back(first + index);
}

void clear_for_quads(SlotCanvas& canvas, std::size_t room) {
  const auto prepare = [room](auto& buffer, std::size_t per_quad) {
    buffer.clear();
    buffer.reserve(room * per_quad);
  };
  prepare(canvas.vertices, 8);
  prepare(canvas.uvs, 8);
  prepare(canvas.colors, 16);
  prepare(canvas.indices, 6);
}

}  // namespace

[[gnu::flatten]] void paint_particles(const Rig& rig, Index slot, const model::Attachment& attachment,
                                      SlotCanvas& canvas) {
  const auto& emitter = std::get<model::Emitter>(attachment.more);
  const ParticleSource& source = *rig.particles.source(slot);
  clear_for_quads(canvas, std::min(source.alive().capacity(), max_drawn_particles));
  if (source.emitter() != &emitter) return;

  const Matrix space = emitter.local ? rig.slot_world(slot) : Matrix{};
  const double size_scale = std::sqrt(std::abs(space.determinant()));
  const double ahead = rig.particles.since_step();
  for (const Particle& particle :
       std::span(source.alive()).first(std::min(source.alive().size(), max_drawn_particles))) {
    const double age = std::min(particle.age + ahead, particle.life);
    const double lived = age / particle.life;
    const double radius = mix(particle.start_size, particle.end_size, lived) * size_scale / 2;
    const Color color = tinted(gradient_at(emitter.gradient, lived), rig.pose.slots[slot].color);
    if (radius <= 0 || color.a <= 0) continue;

    double degrees = mix(particle.start_rotation, particle.end_rotation, lived) + particle.spin * age;
    double half_length = radius;
    if (emitter.look == model::Emitter::Look::spark) {
      const Point velocity = apply_linear(space, particle.velocity);
      half_length += length_of(velocity) * emitter.stretch / 2;
      if (length_of(velocity) > 1e-6) degrees = direction_of(velocity) * degrees_per_radian;
    }
    Matrix frame = rigid(degrees, space.apply({particle.at.x + particle.velocity.x * ahead,
                                               particle.at.y + particle.velocity.y * ahead}));
    scale_axes(frame, half_length, std::copysign(radius, half_length));
    append_particle_quad(canvas, *attachment.picture, frame, color);
  }
}

}  // namespace rigproof::openbone
