#include <fmt/core.h>

#include <algorithm>

#include "load/json_values.h"

namespace rigproof::dragonbones::load {
namespace {

using model::Channel;

/// Of the attachments with one name, a numbered deform timeline means the first of the last slot.
Index last_attachment_named(ArmatureLoad& load, std::string_view name) {
  if (load.last_attachment_named) return load.last_attachment_named->find(name);
  const model::Armature& armature = load.armature;
  model::Names& names = load.last_attachment_named.emplace();
  for (auto skin = armature.skins.rbegin(); skin != armature.skins.rend(); ++skin) {
    for (auto slot = skin->slots.rbegin(); slot != skin->slots.rend(); ++slot) {
      for (const Index index : slot->second) {
        if (index != none) names.add(armature.attachments[index].name, index);
      }
    }
  }
  return names.find(name);
}

class JsonTrackReader {
 public:
  JsonTrackReader(ArmatureLoad& load, AnimationLoad& target)
      : load_(load), armature_(load.armature), words_(load.file.packing.key_words), target_(target) {}

  void read(const Fields& animation) {
    double frame = 0;
    for (const Fields& key : animation.objects("frame")) {
      collect_actions(key, frame, none, none);
      frame += key.number("duration", 1);
    }
    if (const auto timeline = animation.object("zOrder")) read_z_order(*timeline);
    for (const Fields& timeline : animation.objects("bone")) read_bone(timeline);
    for (const Fields& timeline : animation.objects("slot")) read_slot(timeline);
    for (const Fields& timeline : animation.objects("ffd")) read_mesh_deform(timeline);
    for (const Fields& timeline : animation.objects("ik")) read_ik(timeline);
    if (!cues_.empty()) make_cues(animation);
    for (const Fields& timeline : animation.objects("timeline")) read_numbered(timeline);
  }

 private:
  using Fill = std::function<void(const Fields&, const KeyDraft&)>;

  [[nodiscard]] model::Track keys(const Fields& timeline, std::string_view list, Channel channel, Index width,
                                  const Fill& fill) const {
    return read_keys(load_, timeline, list, {channel, width, target_.animation.frames}, fill);
  }

  /// Files the track under `named_`.
  template <class Filler>
  [[gnu::always_inline]] void add(const Fields& timeline, std::string_view list, Channel channel, Index width,
                                  const Filler& fill) {
    // Most timelines lack most lists.
    if (timeline.view().may_have(list))
      target_.add(load_, keys(timeline, list, channel, width, fill), named_);
  }

  static Fill float_pair(double fallback, double unit = 1) {
    return [=](const Fields& source, const KeyDraft& draft) {
      draft.values[0] = static_cast<float>(source.number("x", fallback) * unit);
      draft.values[1] = static_cast<float>(source.number("y", fallback) * unit);
    };
  }

  /// "value", or "x" and "y", kept as whole multiples of `1 / steps`.
  static Fill fixed_point(double fallback, double steps) {
    return [=](const Fields& source, const KeyDraft& draft) {
      draft.values[0] = whole(source.number(draft.values.size() == 1 ? "value" : "x", fallback) * steps);
      if (draft.values.size() == 2) draft.values[1] = whole(source.number("y", fallback) * steps);
    };
  }

  void collect_actions(const Fields& key, double frame, Index bone, Index slot) {
    using Kind = model::Action::Kind;
    constexpr std::array<std::pair<std::string_view, Kind>, 5> lists{{{"event", Kind::event},
                                                                      {"sound", Kind::sound},
                                                                      {"action", Kind::play},
                                                                      {"events", Kind::event},
                                                                      {"actions", Kind::play}}};
    for (const auto& [list, kind] : lists) {
      if (!key.has(list)) continue;
      cues_.try_emplace(0);
      std::vector<Index>& cue = cues_[frame];
      for (model::Action& action :
           read_actions(load_, key, list, {.kind = kind, .bone = bone, .slot = slot})) {
        cue.push_back(static_cast<Index>(armature_.actions.size()));
        armature_.actions.push_back(std::move(action));
      }
    }
  }

  void make_cues(const Fields& animation) {
    std::vector<double> durations;
    std::vector<const std::vector<Index>*> lists;
    double start = 0;
    for (auto cue = cues_.begin(); cue != cues_.end(); ++cue) {
      const auto next = std::next(cue);
      durations.push_back(next == cues_.end() ? 0 : next->first - start);
      start += std::max(1.0, std::ceil(durations.back()));
      lists.push_back(&cue->second);
    }
    model::Animation& target = target_.animation;
    if (cues_.rbegin()->first > target.frames) {
      load_.warn(fmt::format("animation {} has events after its end, which never fire", quote(target.name)));
    }
    target.cues = lay_out_cues(load_, animation, durations, target.frames, [&](const KeyDraft& draft) {
      const std::vector<Index>& list = *lists[draft.index];
      draft.values[0] = static_cast<float>(target.cue_actions.size());
      draft.values[1] = static_cast<float>(list.size());
      target.cue_actions.insert(target.cue_actions.end(), list.begin(), list.end());
      words_.push_back(to_int16(draft.values[1]));
      for (const Index action : list) words_.push_back(to_int16(action));
    });
  }

  void read_z_order(const Fields& timeline) {
    const auto count = static_cast<Index>(armature_.slots.size());
    target_.animation.z_order = keys(timeline, "frame", Channel::z_order, count + 1,
                                     [&](const Fields& source, const KeyDraft& draft) {
                                       const bool moves = !source.numbers("zOrder").empty();
                                       if (moves) {
                                         draft.values[0] = static_cast<float>(count);
                                         fill_z_order(source, draft.values.subspan(1));
                                       }
                                       for (const float value : draft.values.first(moves ? count + 1 : 1))
                                         words_.push_back(to_int16(value));
                                     });
  }

  void read_bone(const Fields& timeline) {
    named_ = TrackTarget(timeline.text("name"));
    const Index bone = named_.find_in(armature_.bone_names);
    if (bone == none) return;
    const Index slot = timeline.has("frame") ? armature_.slot_names.find(named_.name()) : none;
    Unwinder unwinder;
    add(timeline, "translateFrame", Channel::translate, 2, float_pair(0));
    add(timeline, "rotateFrame", Channel::rotate, 2, [&](const Fields& source, const KeyDraft& draft) {
      const double angle = source.number("rotate", 0) * radians_per_degree;
      draft.values[0] = static_cast<float>(unwinder.next(angle, source.number("clockwise", 0), draft.key));
      draft.values[1] = static_cast<float>(source.number("skew", 0) * radians_per_degree);
    });
    add(timeline, "scaleFrame", Channel::scale, 2, float_pair(1));
    add(timeline, "frame", Channel::transform, 6, [&](const Fields& source, const KeyDraft& draft) {
      const Transform pose = source.transform();
      const double angle = unwinder.next(pose.rotation, source.number("tweenRotate", 0), draft.key);
      const std::array<double, 6> values{pose.x, pose.y, angle, pose.skew, pose.scale_x, pose.scale_y};
      std::copy(values.begin(), values.end(), draft.values.begin());
      collect_actions(source, draft.key.frame, bone, slot);
    });
  }

  void fill_display(double index, const KeyDraft& draft) {
    words_.push_back(to_int16(index));
    draft.values[0] = words_.back();
  }

  void read_slot(const Fields& timeline) {
    named_ = TrackTarget(timeline.text("name"));
    const Index slot = named_.find_in(armature_.slot_names);
    if (slot == none) return;
    // Before 5.5, one list of keys holds both.
    const auto list = [&](std::string_view own) { return timeline.has(own) ? own : "frame"; };
    add(timeline, list("displayFrame"), Channel::display, 1,
        [&](const Fields& source, const KeyDraft& draft) {
          fill_display(source.number(source.has("value") ? "value" : "displayIndex", 0), draft);
          collect_actions(source, draft.key.frame, armature_.slots[slot].bone, slot);
        });
    add(timeline, list("colorFrame"), Channel::tint, 8, fill_tint);
  }

  void read_mesh_deform(const Fields& timeline) {
    const std::string slot = timeline.text("slot");
    const Index index = find_attachment(load_, armature_.skin_names.find(timeline.text_or("skin", "default")),
                                        armature_.slot_names.find(slot), timeline.text("name"));
    if (index == none || armature_.attachments[index].geometry == none) return;
    const model::Attachment& mesh = armature_.attachments[index];
    const model::Geometry& geometry = load_.file.model.geometries[mesh.geometry];
    const auto pose = load_.file.bind_poses.find(mesh.geometry);
    if (mesh.skinned && pose == load_.file.bind_poses.end()) {
      timeline.fail("name", fmt::format("{} cannot be deformed without a \"bonePose\"", quote(mesh.name)));
    }
    const Index width = model::deform_width(geometry, mesh.skinned);
    model::Track track =
        keys(timeline, "frame", Channel::deform, width, [&](const Fields& source, const KeyDraft& draft) {
          if (!mesh.skinned) return read_offsets(source, "vertices", draft.values);
          std::vector<double> offsets(geometry.points.size());
          read_offsets(source, "vertices", std::span(offsets));
          fill_skinned_offsets(geometry, pose->second, offsets, draft.values);
        });
    track.geometry = mesh.geometry;
    target_.add(load_, track, slot);
  }

  void read_ik(const Fields& timeline) {
    named_ = TrackTarget(timeline.text("name"));
    if (named_.find_in(load_.constraint_names) == none) return;
    add(timeline, "frame", Channel::ik, 2, [](const Fields& source, const KeyDraft& draft) {
      draft.values[0] = source.flag("bendPositive", true) ? 1 : 0;
      draft.values[1] = whole(source.number("weight", 1) * 100);
    });
  }

  void read_plain_deform(const Fields& timeline, Channel channel, Index geometry, bool skinned) {
    // Quirk: this form of the timeline has no effect on a skinned mesh.
    const Index width = skinned ? 0 : model::deform_width(load_.file.model.geometries[geometry], false);
    model::Track track =
        keys(timeline, "frame", channel, width, [](const Fields& source, const KeyDraft& draft) {
          read_offsets(source, source.has("vertices") ? "vertices" : "value", draft.values);
        });
    track.geometry = geometry;
    target_.add(load_, track, timeline.text("name"));
  }

  /// The timelines of 5.6, each with the number of its channel.
  void read_numbered(const Fields& timeline) {
    const auto channel = Channel(timeline.integer("type", 0, 0, 255));
    const auto add_keys = [&](Index width, const Fill& fill) {
      target_.add(load_, keys(timeline, "frame", channel, width, fill), timeline.text("name"));
    };
    switch (channel) {
      case Channel::translate:
        return add_keys(2, float_pair(0));
      case Channel::rotate:
        return add_keys(2, float_pair(0, radians_per_degree));
      case Channel::scale:
        return add_keys(2, float_pair(1));
      case Channel::display:
        return add_keys(1, [&](const Fields& source, const KeyDraft& draft) {
          fill_display(source.number("value", 0), draft);
        });
      case Channel::tint:
        return add_keys(8, fill_tint);
      case Channel::z_index:
        return add_keys(1, fixed_point(0, 1));
      case Channel::slot_alpha:
      case Channel::bone_alpha:
        return add_keys(1, fixed_point(1, 100));
      case Channel::ik:
        return add_keys(2, fixed_point(1, 100));
      case Channel::weight:
        return add_keys(1, fixed_point(1, 10000));
      case Channel::parameter:
        return add_keys(2, fixed_point(0, 10000));
      case Channel::progress: {
        model::Track track = keys(timeline, "frame", channel, 1, fixed_point(0, 10000));
        track.position = timeline.number("x", 0);
        return target_.add(load_, track, timeline.text("name"));
      }
      case Channel::surface:
      case Channel::deform:
        return read_numbered_deform(timeline, channel);
      default:
        if (!timeline.items("frame").empty()) note_unknown_channel(timeline, static_cast<int>(channel));
    }
  }

  void read_numbered_deform(const Fields& timeline, Channel channel) {
    const std::string name = timeline.text("name");
    if (channel == Channel::surface) {
      const Index bone = armature_.bone_names.find(name);
      const Index surface = bone == none ? none : armature_.bones[bone].surface;
      if (surface != none) read_plain_deform(timeline, channel, armature_.surfaces[surface].geometry, false);
    } else if (const Index index = last_attachment_named(load_, name); index != none) {
      // The one name stands for both the slot and its mesh.
      const model::Attachment& mesh = armature_.attachments[index];
      if (mesh.geometry != none) read_plain_deform(timeline, channel, mesh.geometry, mesh.skinned);
    }
  }

  ArmatureLoad& load_;
  model::Armature& armature_;
  std::vector<std::int16_t>& words_;
  AnimationLoad& target_;
  /// Of the bone, slot or IK timeline that is being read.
  TrackTarget named_{""};
  /// The actions at each frame, from all of the animation's timelines.
  std::map<double, std::vector<Index>> cues_;
};

}  // namespace

void read_json_tracks(ArmatureLoad& load, const Fields& source, AnimationLoad& target) {
  JsonTrackReader(load, target).read(source);
}

}  // namespace rigproof::dragonbones::load
