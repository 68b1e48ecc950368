#include "inspect/inspector.h"

#include "inspect/collect.h"

namespace rigproof::dragonbones::inspection {
namespace {

class RigInspector final : public inspect::Inspector {
 public:
  explicit RigInspector(Rig& rig) : rig_(rig) {}

  void note_coverage(inspect::Coverage& coverage) const override {
    Collector found;
    collect_everything(found, Access::root(rig_), &memory_);
    found.features &= ~noted_;
    noted_ |= found.features;
    if (found.features.any()) found.add_to(coverage);
    const Defects defects = defects_met(rig_);
    if (std::exchange(noted_defects_, defects) == defects) return;
    for (std::size_t i = 0; i < defect_count; ++i) {
      if (defects.has(Defect(i))) coverage.defects.insert(name_of(Defect(i)));
    }
  }

  [[nodiscard]] inspect::Inspection inspect(const inspect::Subject& subject) const override {
    return collect(subject).take();
  }

 private:
  [[nodiscard]] Collector collect(const inspect::Subject& subject) const {
    const auto& [kind, name, part, entry] = subject;
    if (kind == "nested_bones" && subject.is_one_sided())
      return inspect_slot(rig_, name.substr(0, name.rfind('/')), SlotPart::presence);
    if (kind == "bone" || kind == "nested_bones")
      return inspect_bone(rig_, name, part == "position" ? BonePart::position : BonePart::linear);
    if (kind == "slot" && subject.is_one_sided()) return inspect_slot(rig_, name, SlotPart::presence);
    if (kind == "slot")
      return inspect_slot(rig_, name, part == "color" ? SlotPart::color : SlotPart::vertices);
    if (kind == "texture" || kind == "uvs" || kind == "indices")
      return inspect_slot(rig_, name, SlotPart::texture);
    if (kind == "color_offset") return inspect_slot(rig_, name, SlotPart::color_offset);
    if (kind == "blend") return inspect_slot(rig_, name, SlotPart::blend);
    if (kind == "order") return inspect_order(rig_, name);
    for (int type = 0; kind == "event" && type <= static_cast<int>(EventType::sound); ++type) {
      if (name_of(EventType(type)) == part) return inspect_event(rig_, EventType(type), name);
    }
    if (kind == "boxes" && entry && *entry < rig_.boxes().size())
      return inspect_slot(rig_, rig_.boxes()[*entry].name, SlotPart::vertices);

    Collector found({.in_words = true});
    if (kind == "boxes") found.add(Feature::bounding_box, "which slots show a bounding box");
    if (kind == "hits") found.add(Feature::hit_test, "the queries before this frame");
    if (kind == "sounds") found.add(Feature::sound, "what the application's sound listener gets");
    return found.features.any() ? found : inspect_rig(rig_);
  }

  Rig& rig_;
  // What `note_coverage` need not say again.
  mutable WalkMemory memory_;
  mutable Features noted_;
  mutable Defects noted_defects_;
};

}  // namespace

std::unique_ptr<inspect::Inspector> make_inspector(Rig& rig) {
  return std::make_unique<RigInspector>(rig);
}

}  // namespace rigproof::dragonbones::inspection
