"""The steps and groups of docs/dragonbones-traces.md."""

import structs
from binding import texts
from player import Player, flip_flags, strings, vertices

WORDS = {"start": "start", "loop": "loopComplete", "complete": "complete", "fade_in": "fadeIn",
         "fade_in_complete": "fadeInComplete", "fade_out": "fadeOut", "fade_out_complete": "fadeOutComplete",
         "custom": "frameEvent", "sound": "soundEvent"}
FADE_OPTIONS = "duration times layer speed weight additive start auto_fade_out display_control reset_to_pose".split()


class DragonBones(Player):
    heard_groups = ["events", "sounds", "hits"]
    fields = heard_groups + """bones slots nested_bones texture uvs indices blend color_offset event_details
        boxes""".split()

    def __init__(self, instance):
        super().__init__(instance)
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

    def step_play(self, animation, step):
        self.rig(step).play(animation, step.get("times", -1))

    def step_fade(self, animation, step):
        self.rig(step).fade(animation, self.fade_options(step))

    def step_stop(self, animation, step):
        self.rig(step).set_paused(animation, True)

    def step_resume(self, animation, step):
        self.rig(step).set_paused(animation, False)

    def step_seek(self, seconds, step):
        self.rig(step).seek(step.get("animation"), seconds)

    def step_speed(self, factor, step):
        self.rig(step).set_speed(step.get("animation"), factor)

    def step_weight(self, weight, step):
        self.rig(step).set_weight(step.get("animation"), weight)

    def step_parameter(self, x, step):
        self.rig(step).set_parameter(step.get("animation"), x)

    def step_fade_out(self, seconds, step):
        self.rig(step).fade_out(step.get("animation"), seconds, step.get("pause", True))

    def step_flip(self, axes, step):
        self.rig(step).set_flip(*flip_flags(axes))

    def step_skin(self, skin, step):
        self.rig(step).set_skin(skin)

    def step_display(self, index, step):
        self.rig(step).set_display(step["slot"], index)

    def step_nest(self, guest, step):
        self.rig(step).nest(step["slot"], guest)

    def step_on(self, _, step):
        self.reactions.append((self.rig(step), step))

    def step_hit_point(self, point, step):
        rig = self.rig(step)  # The answer lasts only as long as this handle.
        hit = rig.hit(*point)
        self.heard["hits"].append({"query": "point", "slot": hit.name.decode() if hit else None})

    def step_hit_segment(self, ends, step):
        rig = self.rig(step)
        hit = rig.hit(*ends)
        found = {"slot": hit.name.decode(), "vertices": hit.crossings[:4], "normals": hit.normals[:4]} if hit else {}
        self.heard["hits"].append({"query": "segment", "slot": None, **found})
