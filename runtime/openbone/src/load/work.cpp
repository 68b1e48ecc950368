// Lists that refer to each other multiply: a few hundred kilobytes of constraints on one deep tree of bones
// would take minutes a frame. So the loader counts the steps that a frame may take, a step being about one
// bone's update.
#include <fmt/core.h>

#include <algorithm>

#include "load/loader.h"
#include "play/playhead.h"
#include "rigproof/support/wording.h"

namespace rigproof::openbone {
namespace {

constexpr double max_frame_work = 20'000'000;
constexpr double particle_work = 0.25;
constexpr double cue_work = 8;

template <class Items>
double size_of(const Items& items) {
  return static_cast<double>(items.size());
}

double animation_work(const model::Animation& animation) {
  double work = size_of(animation.events) + size_of(animation.audio);
  for (const model::Timeline& timeline : animation.timelines) {
    Index widest = 0;
    for (const model::Key& key : timeline.keys) widest = std::max(widest, key.size);
    work += 1 + widest / 8.0;
  }
  return work;
}

/// The most that any of a slot's attachments asks for.
struct SlotWork {
  double points = 0;
  double particles = 0;
  double warm_steps = 0;
  bool switches = false;
};

class WorkCounter {
 public:
  explicit WorkCounter(model::Document& doc) : doc_(doc), slots_(doc.slots.size()) {
    for (const model::Attachment& attachment : doc.attachments) note(attachment);
    for (model::Animation& animation : doc.animations) {
      animation.work = animation_work(animation);
      for (const model::Timeline& timeline : animation.timelines) {
        if (timeline.target == model::Target::attachment) slots_[timeline.object].switches = true;
      }
    }
  }

  [[nodiscard]] double constraints() const {
    double work = 0;
    for (const Index index : doc_.solve_order) {
      const model::Constraint& constraint = doc_.constraints[index];
      for (const Index bone : constraint.bones)
        work += doc_.bones[bone].tree_end - doc_.bones[bone].tree_begin;
      // A path is measured anew for each, at 32 chords to three points.
      if (std::holds_alternative<model::Path>(constraint.kind)) work += 8 * slots_[constraint.target].points;
    }
    return work;
  }

  [[nodiscard]] double sliders() const {
    double work = 0;
    for (const model::Slider& slider : doc_.sliders)
      work += doc_.animations[slider.animation].work + (slider.additive ? size_of(doc_.bones) : 0);
    return work;
  }

  /// Of `steps` steps. An emitter warms up in the first, or in each if keys may replace it.
  [[nodiscard]] double particles(double steps, bool with_first) const {
    double work = 0;
    for (const SlotWork& slot : slots_) {
      const double warmings = with_first ? 1 : slot.switches ? steps : 0;
      work += slot.particles * particle_work * (steps + warmings * slot.warm_steps);
    }
    return work;
  }

  [[nodiscard]] double machine(const model::Machine& data) const {
    double work = 0;
    for (const model::Layer& layer : data.layers) work += layer_work(layer);
    for (const model::PointerListener& listener : data.listeners) {
      if (listener.slot != none) work += slots_[listener.slot].points + size_of(doc_.attachments) / 8;
    }
    return work;
  }

 private:
  void note(const model::Attachment& attachment) {
    SlotWork& slot = slots_[doc_.labels[attachment.label].slot];
    const model::Geometry& geometry = attachment.geometry;
    slot.points = std::max(slot.points, size_of(geometry.points) / 2 + size_of(geometry.weights));
    const auto* emitter = std::get_if<model::Emitter>(&attachment.more);
    if (emitter == nullptr) return;
    slot.particles = std::max(slot.particles, emitter->max_particles + size_of(emitter->bursts));
    slot.warm_steps = std::max(slot.warm_steps, warm_steps_of(*emitter));
  }

  /// In a fade between blend states, a layer shows four animations.
  [[nodiscard]] double layer_work(const model::Layer& layer) const {
    double most = 0;
    for (const model::State& state : layer.states) {
      for (const model::State::Entry& entry : state.entries) {
        if (entry.animation == none) continue;
        const model::Animation& animation = doc_.animations[entry.animation];
        const bool has_cues = !animation.events.empty() || !animation.audio.empty();
        most = std::max(most, 4 * animation.work + (has_cues ? cue_work * Playhead::max_cues : 0));
      }
    }
    return most;
  }

  const model::Document& doc_;
  std::vector<SlotWork> slots_;
};

}  // namespace

void count_work(Loader& loader, Fields root) {
  model::Document& doc = loader.doc;
  const WorkCounter counter(doc);
  const auto bounded = [](double work, std::string_view what, json::View where) {
    if (work <= max_frame_work) return work;
    where.fail(fmt::format("the {} may take {} steps in a frame; the limit is {}", what,
                           with_commas(static_cast<std::size_t>(work)),
                           with_commas(static_cast<std::size_t>(max_frame_work))));
  };
  const json::View skeleton = root.at("skeleton");
  bounded(counter.particles(max_particle_steps, true), "particles", skeleton);
  const std::vector<json::View> machines = root.list("stateMachines");
  for (std::size_t i = 0; i < machines.size(); ++i)
    bounded(counter.machine(doc.machines[i]), "layers and listeners", machines[i]);
  doc.replay_work = bounded(counter.constraints(), "constraints", skeleton) +
                    bounded(counter.sliders(), "sliders", skeleton) + counter.particles(1, false) +
                    size_of(doc.bones) + size_of(doc.constraints) +
                    (size_of(doc.slots) + size_of(doc.labels)) / 8;
}

}  // namespace rigproof::openbone
