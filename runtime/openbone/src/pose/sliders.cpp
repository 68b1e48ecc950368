#include <algorithm>

#include "pose/stages.h"
#include "rigproof/support/scratch.h"

namespace rigproof::openbone {
namespace {

double slider_time(const Rig& rig, const model::Slider& slider) {
  double driver = 0;
  if (slider.bone != none) driver = rig.pose.bones[slider.bone][slider.channel];
  if (slider.input != none) driver = rig.number_inputs[slider.input];
  const double along = slider.to == slider.from ? 0 : (driver - slider.from) / (slider.to - slider.from);
  return mix(slider.time_from, slider.time_to, slider.loop ? along - std::floor(along) : clamp_unit(along));
}

/// Adds to each bone what the animation changes from the setup pose. All else blends as usual.
void add_animation(Rig& rig, const model::Animation& animation, double time, double weight) {
  const std::vector<Local>& setup = rig.doc.setup.bones;
  std::vector<Local>& bones = rig.pose.bones;
  const Scratch<Local, 96> saved(bones.size(), rig.spill.bones);
  std::ranges::copy(bones, saved.begin());
  for (std::size_t i = 0; i < bones.size(); ++i) bones[i].values = setup[i].values;
  for (const model::Timeline& timeline : animation.timelines) {
    apply_timeline(rig, timeline, time, timeline.target == model::Target::bone ? 1 : weight);
  }
  for (std::size_t i = 0; i < bones.size(); ++i) {
    for (std::size_t channel = 0; channel < channel_count; ++channel) {
      const double change = bones[i][channel] - setup[i][channel];
      bones[i][channel] =
          saved[i][channel] + (channel == ch_rotation ? wrap_degrees(change) : change) * weight;
    }
  }
}

}  // namespace

void apply_sliders(Rig& rig) {
  const std::optional<double> animation_time = rig.pose.animation_time;
  for (Index index = 0; index < rig.doc.sliders.size(); ++index) {
    const model::Slider& slider = rig.doc.sliders[index];
    const Layering layering{.animation = slider.animation,
                            .time = slider_time(rig, slider),
                            .weight = slider.mix,
                            .source = Layering::Source::slider,
                            .source_index = index};
    if (slider.additive) {
      rig.layerings.push_back(layering);
      add_animation(rig, rig.doc.animations[slider.animation], layering.time, slider.mix);
    } else {
      apply_animation(rig, layering);
    }
  }
  rig.pose.animation_time = animation_time;
}

}  // namespace rigproof::openbone
