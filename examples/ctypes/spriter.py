"""The steps and groups of docs/spriter.md."""

from player import Player, flip_flags, matrices, offset_of, plain, vertices, with_unique_names

WORDS = {"custom": "event", "complete": "finish"}


class Spriter(Player):
    heard_groups = ["events", "sounds"]
    fields = heard_groups + """bones slots nested_bones texture indices slot_details event_details points variables
        tags""".split()

    def hear(self, kind, event):
        name = event.name.decode()
        details = {"value": plain(event.value.contents)} if event.value else {}
        self.heard["events"].append({"type": WORDS.get(kind, kind), "name": name, **details})
        if event.sound:
            sound = event.sound.contents
            self.heard["sounds"].append(
                {"name": name, "file": sound.file.decode(), "volume": sound.volume, "panning": sound.panning})

    def advance(self, seconds):
        frame = super().advance(seconds)
        frame["points"] = matrices(self.instance.read("points"))
        frame["variables"] = with_unique_names(
            (variable.name.decode(), plain(variable)) for variable in self.instance.read("variables")
            if not variable.owner)
        frame["tags"] = [tag.name.decode() for tag in self.instance.read("tags") if not tag.owner]
        return frame

    def slot(self, item):
        # A trace has the untrimmed image, which a game never draws and for which the C API has no uvs.
        slot = {**super().slot(item), "vertices": item.corners[:8], "image": item.attachment.decode()}
        del slot["uvs"]
        if item.texture != item.attachment:
            slot["trimmed"] = {"vertices": vertices(item)}
        return slot

    def step_play(self, animation, step):
        self.instance.play(animation, step.get("times", -1))

    def step_fade(self, animation, step):
        options = {key: step[key] for key in ("duration", "times", "layer") if key in step}
        self.instance.fade(animation, self.play_options(**options))

    def step_weight(self, weight, step):
        self.instance.set_weight(step["animation"], weight)

    def step_seek(self, seconds, _):
        self.instance.seek(None, seconds)

    def step_speed(self, factor, _):
        self.instance.set_speed(None, factor)

    def step_stop(self, animation, _):
        self.instance.set_paused(animation, True)

    def step_resume(self, animation, _):
        self.instance.set_paused(animation, False)

    def step_character_map(self, name, step):
        self.instance.set_character_map(name, name is not None and step.get("on", True))

    def step_flip(self, axes, _):
        self.instance.set_flip(*flip_flags(axes))

    def step_offset(self, bone, step):
        self.instance.set_offset(bone, offset_of(step))

    def step_place(self, position, step):
        self.instance.set_placement(*position, step.get("angle", 0), *step.get("scale", [1, 1]))
