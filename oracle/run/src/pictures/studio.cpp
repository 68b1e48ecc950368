#include "pictures/studio.h"

#include "adapter/fault.h"
#include "judge/job_sources.h"
#include "rigproof/error.h"

namespace rigproof::run {

const pixels::DrawingRules& drawing_rules_of(const Format& format) {
  static const pixels::DrawingRules none;
  return format.info().drawing != nullptr ? *format.info().drawing : none;
}

Studio::Studio(const JobSources& sources, trace::FrameSource& frames)
    : rules_(drawing_rules_of(*sources.plan.format)),
      textures_(sources.worker.textures(rules_, sources.job.scenario)),
      nearest_(sources.settings.nearest_filtering) {
  const trace::Fields& written = frames.header().fields;
  for (const std::string& word : needed_groups()) {
    if (!trace::contains(written, word))
      throw Fault(diff::Trouble::missing_group, "does not write " + word + ", which a picture needs");
  }
  std::ranges::copy_if(rules_.groups, std::back_inserter(borrowed_),
                       [&](const std::string& word) { return !trace::contains(written, word); });
  if (!borrowed_.empty()) lender_ = sources.native(sources.reference_switches());
  std::size_t count = 0;
  for (trace::Frame frame; frames.next(frame);) {
    if (++count > sources.job.scenario.frames())
      throw Fault(diff::Trouble::protocol, "gave more frames than the scenario has");
    planner_.add(frame);
  }
  if (!sources.plan.format->info().is_outside) note_units(sources);
}

// A trace does not say which uvs are in pixels, but our runtime's draw list does.
void Studio::note_units(const JobSources& sources) try {
  const auto run = sources.native({});
  while (const std::optional<DrawList> items = run->next_untraced()) {
    for (const DrawItem& item : *items) {
      if (!in_pixels_.contains(item.texture))
        in_pixels_.emplace(item.texture, std::pair(item.u_in_pixels, item.v_in_pixels));
    }
    if (in_pixels_.size() >= planner_.textures().size()) return;
  }
} catch (const Error&) {
  return;  // What it could not reach is taken to run from 0 to 1.
}

void Studio::load_textures() {
  for (const std::string& name : planner_.textures()) textures_->find(name);
}

void Studio::supplement(trace::Frame& frame) {
  for (; lender_ && frames_lent_ <= frame.number; ++frames_lent_) lender_->follow();
  for (const std::string& word : borrowed_) {
    if (const json::Value* group = json::member(lender_->frame().groups, word)) frame.groups[word] = *group;
  }
}

pixels::Scene Studio::scene_of(const trace::Frame& frame, const pixels::Camera& camera) {
  pixels::Scene scene = pixels::scene_of(frame);
  if (rules_.complete != nullptr) rules_.complete(frame, scene);
  for (pixels::Item& item : scene.items) {
    item.nearest = nearest_;
    item.texture = textures_->find(item.texture_name);
    if (item.texture == nullptr) continue;
    const auto [u_in_pixels, v_in_pixels] = in_pixels_[item.texture_name];
    const pixels::Size size = item.texture->size();
    for (Point& uv : item.uvs)
      uv = {uv.x * (u_in_pixels ? 1 : size.width), uv.y * (v_in_pixels ? 1 : size.height)};
  }
  scene.place(camera);
  return scene;
}

}  // namespace rigproof::run
