#include <algorithm>
#include <cstring>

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

/// Particles are taken this many at a time, so that their angles are worked on together.
constexpr std::size_t group_size = 32;

/// A particle's quad, but for its angle.
struct Extent {
  Pair centre;
  double half_length;
  double half_width;
};

/// A quad that points the way it flies.
struct Spark {
  Pair velocity;
  std::size_t quad;
};

void store_quad(const Extent& extent, double sine, double cosine, double* vertices) {
  const Pair along = Pair{cosine, sine} * extent.half_length;
  const Pair across = Pair{-sine, cosine} * extent.half_width;
  store_float32(across - along + extent.centre, vertices);
  store_float32(along + across + extent.centre, vertices + 2);
  store_float32(along - across + extent.centre, vertices + 4);
  store_float32(along * -1.0 - across + extent.centre, vertices + 6);
}

}  // namespace

void ParticleQuads::make_room(const model::Picture& picture, std::size_t quads) {
  if (&picture == picture_ && vertices_.size() >= 8 * quads) return;
  vertices_.resize(8 * quads);
  colors_.resize(16 * quads);
  uvs_.resize(8 * quads);
  indices_.resize(6 * quads);
  for (std::size_t quad = 0; quad < quads; ++quad) {
    std::copy_n(picture.uvs.begin(), 8, &uvs_[8 * quad]);
    for (std::size_t i = 0; i < 6; ++i)
      indices_[6 * quad + i] = static_cast<std::uint32_t>(4 * quad) + picture.indices[i];
  }
  picture_ = &picture;
}

[[gnu::noinline]] bool ParticleQuads::paint(const Rig& rig, Index slot, const model::Attachment& attachment,
                                            DrawItem& item, DrawDetails& details) {
  const auto& emitter = std::get<model::Emitter>(attachment.more);
  const ParticleSource& source = *rig.particles.source(slot);
  if (source.emitter() != &emitter) return false;
  make_room(*attachment.picture, std::min(source.alive().capacity(), max_drawn_particles));

  const Matrix space = emitter.local ? rig.slot_world(slot) : Matrix{};
  const Columns to_rig = Columns::of(space);
  const double size_scale = std::sqrt(std::abs(space.determinant()));
  const double ahead = rig.particles.since_step();
  const Color tint = rig.pose.slots[slot].color;
  std::size_t quads = 0;
  auto left = std::span(source.alive()).first(std::min(source.alive().size(), max_drawn_particles));
  while (!left.empty()) {
    std::array<Extent, group_size> extents;
    std::array<double, group_size> angles;
    std::array<Spark, group_size> sparks;
    std::size_t count = 0;
    std::size_t flying = 0;
    for (; count < group_size && !left.empty(); left = left.subspan(1)) {
      const Particle& particle = left.front();
      const double age = std::min(particle.age + ahead, particle.life);
      const double lived = age / particle.life;
      const double radius = mix(particle.start_size, particle.end_size, lived) * size_scale / 2;
      const Color color = tinted(gradient_at(emitter.gradient, lived), tint);
      if (radius <= 0 || color.a <= 0) continue;

      angles[count] = mix(particle.start_rotation, particle.end_rotation, lived) + particle.spin * age;
      double half_length = radius;
      if (emitter.look == model::Emitter::Look::spark) {
        const Pair velocity = to_rig.apply_linear(pair_of(particle.velocity));
        const double speed = length_of({velocity[0], velocity[1]});
        half_length += speed * emitter.stretch / 2;
        if (speed > 1e-6) sparks[flying++] = {velocity, count};
      }
      const Pair centre = to_rig.apply(pair_of(particle.at) + pair_of(particle.velocity) * ahead);
      for (std::size_t corner = 0; corner < 4; ++corner)
        std::memcpy(&colors_[16 * (quads + count) + 4 * corner], &color, sizeof color);
      extents[count++] = {centre, half_length, std::copysign(radius, half_length)};
    }
    for (const Spark& spark : std::span(sparks).first(flying))
      angles[spark.quad] = direction_of({spark.velocity[0], spark.velocity[1]}) * degrees_per_radian;
    for (double& angle : std::span(angles).first(count)) angle *= radians_per_degree;
    std::array<double, group_size> sines;
    std::array<double, group_size> cosines;
    js::sines_and_cosines(angles.data(), count, sines.data(), cosines.data());
    for (std::size_t i = 0; i < count; ++i)
      store_quad(extents[i], sines[i], cosines[i], &vertices_[8 * quads++]);
  }
  item.vertices = std::span(vertices_).first(8 * quads);
  item.uvs = std::span(uvs_).first(8 * quads);
  item.indices = std::span(indices_).first(6 * quads);
  item.blend = emitter.blend;
  details.colors = std::span(colors_).first(16 * quads);
  return quads > 0;
}

}  // namespace rigproof::openbone
