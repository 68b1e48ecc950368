"""The steps and groups of docs/openbone.md."""

import math
from ctypes import addressof

import structs
from player import Player, flip_flags, plain, strings, vertices

DEFAULT_FADE = 0.2


def audio_command(kind, event):
    if kind == "mute":
        return {"type": "mix", "bus": event.name.decode() or None, "muted": plain(event.value.contents)}
    sound = event.sound.contents
    voice = f"p{sound.voice}"
    if kind == "stop_sound":
        return {"type": "stop", "id": voice, "fade": sound.seconds}
    if kind == "fade_sound":
        return {"type": "fade", "id": voice, "volume": sound.volume, "duration": sound.seconds}
    return {"type": "play", "id": voice, "sound": event.name.decode(), "asset": sound.file.decode(),
            "bus": sound.bus.decode() or None, "volume": sound.volume, "rate": sound.rate, "loop": sound.loop != 0,
            "fadeIn": sound.seconds, "source": sound.cause.decode()}


class OpenBone(Player):
    heard_groups = ["events", "audio", "script_errors"]
    fields = heard_groups + """bones slots texture uvs indices blend slot_details event_details states boxes
        masks""".split()

    def __init__(self, load, scenario):
        super().__init__(load, scenario)
        self.placement = [0, 0, 1, 1]
        self.masks = {}  # This frame's, by address, in the order of first use.

    def hear(self, kind, event):
        if kind == "custom":
            self.heard["events"].append({"type": "event", "name": event.name.decode(), "time": event.time,
                                         "int": event.ints[0], "float": event.floats[0], "string": strings(event)[0]})
        elif kind in ("sound", "stop_sound", "fade_sound", "mute"):
            self.heard["audio"].append(audio_command(kind, event))
        elif kind == "script_error":
            function, message, cause = strings(event)
            if cause != "exception":  # How far the script got is not reproducible.
                raise ValueError(message)
            self.heard["script_errors"].append(
                {"script": event.name.decode(), "function": function, "message": message})

    def advance(self, seconds):
        self.masks = {}
        frame = super().advance(seconds)
        frame["masks"] = [
            {"slot": mask.slot.decode(), "vertices": vertices(mask), "indices": mask.indices[:mask.index_count]}
            for mask in self.masks.values()]
        frame["states"] = {layer.name.decode(): plain(layer) for layer in self.instance.read("states")}
        frame["boxes"] = [
            {"slot": box.name.decode(), "attachment": box.attachment.decode(), "vertices": vertices(box)}
            for box in self.instance.read("boxes")]
        return frame

    def slot(self, item):
        slot = {**super().slot(item), "blend": structs.BLENDS[item.blend], "attachment": item.attachment.decode(),
                "type": item.kind.decode()}
        if item.dark:
            slot["dark"] = item.dark[:3]
        if item.vertex_colors:
            slot["colors"] = item.vertex_colors[:4 * item.vertex_count]
        if item.mask:
            address = addressof(item.mask.contents)
            self.masks[address] = item.mask.contents
            slot["clip"] = list(self.masks).index(address)
        if item.text:
            slot["text"] = item.text.contents.content.decode()
        return slot

    def track_options(self, step, fade):
        return self.play_options(duration=step.get("duration", fade), layer=step.get("layer", 0),
                                 times=1 if step.get("times") == 1 else 0)

    def step_play(self, animation, step):
        self.instance.fade(animation, self.track_options(step, 0))

    def step_fade(self, animation, step):
        self.instance.fade(animation, self.track_options(step, DEFAULT_FADE))

    def step_queue(self, animation, step):
        self.instance.queue(animation, step.get("delay", 0), self.track_options(step, DEFAULT_FADE))

    def step_stop(self, animation, _):
        self.instance.stop(animation)

    def step_seek(self, seconds, _):
        self.instance.seek(None, seconds)

    def step_speed(self, factor, step):
        self.instance.set_track_speed(step.get("layer", 0), factor)

    def step_weight(self, weight, step):
        self.instance.set_track_weight(step.get("layer", 0), weight)

    def step_skin(self, skin, _):
        self.instance.set_skin(skin)

    def step_place(self, placement, _):
        x, y, scale_x, scale_y = self.placement = placement
        self.instance.set_placement(x, y, 0, scale_x, scale_y)

    def step_flip(self, axes, step):
        scales = [math.copysign(scale, -1 if flipped else 1)
                  for scale, flipped in zip(self.placement[2:], flip_flags(axes))]
        self.step_place(self.placement[:2] + scales, step)

    def step_machine(self, machine, _):
        self.instance.start_machine(machine)

    def step_input(self, name, step):
        value = step["value"]
        kind = "flag" if isinstance(value, bool) else "text" if isinstance(value, str) else "number"
        getattr(self.instance, "set_input_" + kind)(name, value)

    def step_fire(self, trigger, _):
        self.instance.fire(trigger)

    def step_pointer(self, action, step):
        self.instance.pointer(structs.POINTER_ACTIONS.index(action), step["x"], step["y"])

    def step_text(self, text, step):
        self.instance.set_text(step["slot"], text)

    def step_emitting(self, emitting, step):
        self.instance.set_emitting(step["slot"], emitting)

    def step_emit(self, count, step):
        self.instance.emit_particles(step["slot"], count)

    def step_reset(self, what, _):
        (self.instance.reset_physics if what == "physics" else self.instance.clear_overrides)()

    def step_sound(self, sound, step):
        self.instance.play_sound(sound, step.get("volume", 1), None)

    def step_stop_sound(self, voice, step):
        self.instance.stop_sound(voice, step.get("duration", structs.UNSET))

    def step_fade_sound(self, voice, step):
        self.instance.fade_sound(voice, step["volume"], step.get("duration", 0))

    def step_mute(self, bus, step):
        self.instance.set_muted(bus, step.get("muted", True))

    def step_query(self, _queries, _step):
        """It changes only the group `bounds`, which this port does not declare."""
