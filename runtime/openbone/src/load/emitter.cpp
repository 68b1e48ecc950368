#include <algorithm>

#include "load/loader.h"

namespace rigproof::openbone {
namespace {

void read_range(Fields fields, std::string_view key, model::Emitter::Range& range) {
  if (!fields.find(key)) return;
  const std::vector<double> ends = fields.pairs(key);
  if (ends.size() != 2) fields.at(key).fail("expected [min, max]");
  range = {ends[0], ends[1]};
}

void read_emission(Fields fields, model::Emitter& emitter) {
  emitter.emitting = fields.flag("emitting", emitter.emitting);
  emitter.rate = fields.number("rate", emitter.rate);
  for (const Fields burst : fields.list("bursts")) {
    emitter.bursts.push_back({burst.number("time", 0), std::max(0.0, burst.number("count", 0))});
  }
  if (const auto most = fields.find("maxParticles")) {
    emitter.max_particles = static_cast<double>(most->integer(0, max_list_items));
  }
  emitter.duration = fields.number("duration", emitter.duration);
  emitter.loop = fields.flag("loop", emitter.loop);
  emitter.prewarm = fields.flag("prewarm", emitter.prewarm);
  const double seed = std::trunc(fields.any_number("seed", emitter.seed));
  emitter.seed = static_cast<std::uint32_t>(cycled(seed, 0x1p32));
}

void read_particle(Fields fields, model::Emitter& emitter) {
  read_range(fields, "lifetime", emitter.lifetime);
  read_range(fields, "speed", emitter.speed);
  read_range(fields, "startSize", emitter.start_size);
  read_range(fields, "endSize", emitter.end_size);
  read_range(fields, "startRotation", emitter.start_rotation);
  read_range(fields, "endRotation", emitter.end_rotation);
  read_range(fields, "angularVelocity", emitter.spin);
  emitter.gravity = fields.number("gravity", emitter.gravity);
  if (const double drag = fields.number("drag", 0); drag > 0)
    emitter.damping = js::exp(-drag * model::particle_step);
  emitter.stretch = fields.number("stretch", emitter.stretch);
  if (!fields.find("colors")) return;
  emitter.gradient.clear();
  for (const Fields stop : fields.list("colors"))
    emitter.gradient.push_back({stop.number("t", 0), stop.color("color")});
  if (emitter.gradient.empty()) emitter.gradient.push_back({0, Color{}});
  std::stable_sort(emitter.gradient.begin(), emitter.gradient.end(),
                   [](const auto& left, const auto& right) { return left.at < right.at; });
}

}  // namespace

model::Emitter read_emitter(Fields fields) {
  model::Emitter emitter;
  read_emission(fields, emitter);
  read_particle(fields, emitter);
  emitter.shape = fields.choice<model::Emitter::Shape>("shape", {"point", "circle", "box", "cone"});
  const Point origin = fields.point();
  emitter.rotation = fields.number("rotation", emitter.rotation);
  emitter.frame = rigid(emitter.rotation, origin);
  emitter.spread = fields.number("angle", emitter.spread);
  emitter.radius = fields.number("radius", emitter.radius);
  emitter.width = fields.number("width", emitter.width);
  emitter.height = fields.number("height", emitter.height);
  emitter.local = fields.choice<bool>("space", {"world", "local"});
  emitter.blend = read_blend(fields);
  emitter.look = fields.choice<model::Emitter::Look>("look", {"circle", "square", "spark", "image"});
  return emitter;
}

}  // namespace rigproof::openbone
