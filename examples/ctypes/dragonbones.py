"""The steps and groups of docs/dragonbones-traces.md."""

from ctypes import byref, c_int32

import structs
from binding import texts
from player import Player, flip_flags, offset_of, strings, vertices

WORDS = {"start": "start", "loop": "loopComplete", "complete": "complete", "fade_in": "fadeIn",
         "fade_in_complete": "fadeInComplete", "fade_out": "fadeOut", "fade_out_complete": "fadeOutComplete",
         "custom": "frameEvent", "sound": "soundEvent"}
FADE_OPTIONS = """duration times layer speed weight additive start length auto_fade_out display_control
    reset_to_pose""".split()


class DragonBones(Player):
    heard_groups = ["events", "sounds", "hits"]
    fields = heard_groups + """bones slots nested_bones texture uvs indices blend color_offset event_details
        boxes""".split()

    def __init__(self, load, scenario):
        super().__init__(load, scenario)
        self.reactions = []

    def hear(self, kind, event):
        name = event.name.decode()
        self.heard["events"].append({
            "type": WORDS[kind], "name": name, "time": event.time, "rig": event.rig.decode(),
            "animation": event.animation.decode(), "bone": event.bone.decode(), "slot": event.slot.decode(),
            "ints": event.ints[:event.int_count], "floats": event.floats[:event.float_count],
            "strings": strings(event)})
        if kind == "sound":
            self.heard["sounds"].append(name)
        waiting, self.reactions = self.reactions, []
        for rig, step in waiting:
            if (rig.id(), step["on"], step.get("name", name)) == (event.source, WORDS[kind], name):
                rig.fade(step["then"], self.fade_options(step))
            else:
                self.reactions.append((rig, step))

    def advance(self, seconds):
        frame = super().advance(seconds)
        frame["boxes"] = [{"name": box.name.decode(), "shape": structs.SHAPES[box.shape], "vertices": vertices(box)}
                          for box in self.instance.read("boxes")]
        return frame

    def slot(self, item):
        return {**super().slot(item), "blend": structs.BLENDS[item.blend], "color_offset": item.color_offset[:]}

    def rig(self, step):
        rig = self.instance
        for slot in step.get("in", []):
            rig = rig.nested(slot)
            if rig is None:
                raise ValueError(f"the slot {slot} shows no nested rig")
        return rig

    def fade_options(self, step):
        values = {key: step[key] for key in FADE_OPTIONS if key in step}
        if values.get("speed", 0) <= -100:  # To the reference, that means that none is given.
            del values["speed"]
        mask = step.get("mask", [])
        return self.play_options(
            **values, group=step.get("group", "").encode(), mask=texts(mask), mask_count=len(mask),
            others=structs.FADE_MODES.index(step.get("fade_out_mode", structs.FADE_MODES[0])))

    def steer(self, step, control, value, key="animation"):
        self.rig(step).steer(step.get(key), step.get("layer", structs.ANY_LAYER), structs.CONTROLS.index(control), value)

    def mask(self, step, bone, on):
        self.rig(step).set_mask(step.get("animation"), step.get("layer", structs.ANY_LAYER), bone, on,
                                step.get("children", True))

    def donor(self, step, key="from"):
        """An asset's handle, and a rig's name. The cache of assets keeps the handle alive."""
        files = step.get(key) or {**self.scenario, "rig": self.rig(step).ask("get_rig", structs.RigInfo).name}
        return self.load(files, **self.options).handle, files["rig"]

    def step_load(self, scale, step):
        self.close()
        self.reactions = []
        self.start(scale=scale, atlas_scale=step.get("atlas_scale", 1))

    def step_play(self, animation, step):
        self.rig(step).play(animation, step.get("times", -1))

    def step_fade(self, animation, step):
        self.rig(step).fade(animation, self.fade_options(step))

    step_interval = step_fade

    def step_goto(self, animation, step):
        [(unit, place)] = [(unit, step[key]) for unit, key in enumerate(structs.TIME_UNITS) if key in step]
        if step.get("hold"):
            self.rig(step).stop_at(animation, place, unit)
        else:
            self.rig(step).play_from(animation, place, unit, step.get("times", -1))

    def step_play_default(self, _, step):
        self.rig(step).play_default(step.get("times", -1))

    def step_reset(self, _, step):
        self.rig(step).reset()

    def step_stop(self, animation, step):
        self.steer(step, "paused", True, "stop") if animation is not None else self.rig(step).set_paused(None, True)

    def step_resume(self, _, step):
        self.steer(step, "paused", False, "resume")

    def step_seek(self, seconds, step):
        self.steer(step, "time", seconds)

    def step_speed(self, factor, step):
        self.steer(step, "speed", factor) if "animation" in step else self.rig(step).set_speed(None, factor)

    def step_weight(self, weight, step):
        self.steer(step, "weight", weight)

    def step_parameter(self, x, step):
        self.steer(step, "parameter", x)

    def step_fade_out(self, seconds, step):
        self.steer(step, "fade_out" if step.get("pause", True) else "fade_out_playing", seconds)

    def step_passes(self, times, step):
        self.steer(step, "times", times)

    def step_fade_when_done(self, seconds, step):
        self.steer(step, "auto_fade_out", seconds)

    def step_mask_add(self, bone, step):
        self.mask(step, bone, True)

    def step_mask_remove(self, bone, step):
        self.mask(step, bone, False)

    def step_mask_clear(self, _, step):
        self.mask(step, None, False)

    def step_inherit_animation(self, inherit, step):
        self.rig(step).set_inherit_animation(inherit)

    def step_flip(self, axes, step):
        self.rig(step).set_flip(*flip_flags(axes))

    def step_offset(self, bone, step):
        self.rig(step).set_offset(bone, offset_of(step))

    def step_visible(self, visible, step):
        if "bone" in step:
            self.rig(step).set_bone_visible(step["bone"], visible)
        else:
            self.rig(step).set_slot_visible(step["slot"], visible)

    def step_skin(self, skin, step):
        if step.keys().isdisjoint({"from", "exclude", "override"}):
            return self.rig(step).set_skin(skin)
        exclude = step.get("exclude", [])
        self.rig(step).replace_skin(*self.donor(step), skin, texts(exclude), len(exclude), step.get("override", False))

    def step_display(self, index, step):
        self.rig(step).set_display(step["slot"], index)

    def step_controller(self, controller, step):
        self.rig(step).set_display_controller(step["slot"], controller)

    def step_attach(self, texture, step):
        self.rig(step).attach(step["slot"], texture, *step.get("area", [0, 0, 1, 1]))

    def step_nest(self, guest, step):
        if guest is None or "from" not in step:
            return self.rig(step).nest(step["slot"], guest)
        self.rig(step).nest_from(step["slot"], self.donor(step)[0], guest)

    def step_replace_display(self, display, step):
        self.rig(step).replace_display(step["slot"], step.get("index", -1), *self.donor(step), step.get("from_slot"),
                                       display)

    def step_replace_displays(self, slot, step):
        self.rig(step).replace_displays(slot, *self.donor(step), step.get("from_slot"))

    def step_animations(self, _, step):
        self.rig(step).replace_animations(*self.donor(step, "animations"), not step.get("override", True))

    def step_on(self, _, step):
        self.reactions.append((self.rig(step), step))

    def step_hit_point(self, point, step):
        rig = self.rig(step)  # The answer lasts only as long as this handle.
        hit = rig.hit(*point)
        self.heard["hits"].append({"query": "point", "slot": hit.name.decode() if hit else None})

    def step_hit_segment(self, ends, step):
        rig = self.rig(step)
        self.tell_crossing(rig.hit(*ends))

    def step_hit_slot(self, slot, step):
        rig, inside = self.rig(step), c_int32()
        if len(step["at"]) > 2:
            return self.tell_crossing(rig.ask("hit_slot_segment", structs.Hit, slot, *step["at"]))
        rig.hit_slot(slot, *step["at"], byref(inside))
        self.heard["hits"].append({"query": "point", "slot": slot if inside else None})

    def tell_crossing(self, hit):
        found = {"slot": hit.name.decode(), "vertices": hit.crossings[:4], "normals": hit.normals[:4]} if hit else {}
        self.heard["hits"].append({"query": "segment", "slot": None, **found})

    def step_ask_state(self, animation, step):
        rig = self.rig(step)
        run = rig.ask("get_run", structs.Playback, animation, step.get("layer", structs.ANY_LAYER))
        found = {"animation": run.animation.decode(), "layer": run.layer, "total_time": run.total_time,
                 "passes": run.passes_done, "fade": {1: "in", 0: "none", -1: "out"}[run.fading],
                 "playing": bool(run.playing), "completed": bool(run.finished)} if run else {}
        self.heard["hits"].append({"query": "state", "animation": None, **found})

    def step_ask_slot(self, name, step):
        rig = self.rig(step)
        slot = rig.ask("get_slot", structs.Slot, name)
        self.heard["hits"].append({"query": "slot", "slot": name, "index": slot.index,
                                   "display": slot.display.decode(), "matrix": slot.matrix[:]})

    def step_ask_rig(self, _, step):
        rig = self.rig(step)
        info = rig.ask("get_rig", structs.RigInfo)
        armature = info.armature.contents
        bones = [bone.contents for bone in armature.bones[:armature.bone_count]]
        animations = [one.contents for one in info.animations[:info.animation_count]]
        self.heard["hits"].append({
            "query": "rig", "rig": info.name.decode(),
            "parents": {bone.name.decode(): bones[bone.parent].name.decode() if bone.parent >= 0 else None
                        for bone in bones},
            "animations": {one.name.decode(): one.duration for one in animations},
            "bounds": armature.bounds[:], "canvas": armature.canvas[:4] if armature.canvas else None})
