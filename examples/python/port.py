"""A partial DragonBones runtime: bones, their translate, rotate and scale timelines, and cross-fades.

What it lacks, it says by raising Unsupported.
"""
import json
import math
from pathlib import Path

from timeline import Timeline, Unsupported, number, refuse, short_way

KINDS = ("translateFrame", "rotateFrame", "scaleFrame")


class State:
    """One animation that is playing. Its clock stands still while it fades in or out."""

    def __init__(self, animation, frame_rate, fade, times):
        refuse(animation, timeline="timelines of format 5.6")
        for key in animation.get("frame", []):
            refuse(key, action="actions", actions="actions")
        length = number(animation, "duration", 0)
        self.timelines = {}
        for bone in animation.get("bone", []):
            refuse(bone, frame="all-in-one timelines", offset="timeline offsets")
            if number(bone, "scale", 1) != 1:
                raise Unsupported("timeline scales")
            for kind in KINDS:
                if bone.get(kind):
                    self.timelines[bone.get("name", ""), kind] = Timeline(kind, bone[kind], length)
        self.frame_rate = frame_rate
        self.duration = length / frame_rate
        self.speed = 1 / number(animation, "scale", 1)
        self.times = 1 if length == 0 else number(animation, "playTimes", 1) if times is None else times
        self.time = self.faded = 0
        self.weight = 0 if fade else 0.999999  # It counts if a fade out comes before the first advance.
        self.fade_time = fade
        self.leaving = False
        self.offsets = {}

    def fade_out(self, seconds):
        if self.leaving and seconds > self.fade_time - self.faded:
            return
        self.leaving = True
        self.fade_time = seconds / self.weight if self.weight > 0 else 0
        self.faded = self.fade_time * (1 - self.weight)
        for target, timeline in self.timelines.items():
            if timeline.turns and target in self.offsets:
                self.offsets[target] = [short_way(angle) for angle in self.offsets[target]]

    def advance(self, seconds):
        self.faded += seconds
        progress = 1 if self.faded >= self.fade_time else self.faded / self.fade_time
        self.weight = 1 - progress if self.leaving else progress
        if self.leaving and self.offsets:
            return
        if progress == 1 and not self.leaving:
            self.time += seconds * self.speed
        if self.times and self.time >= self.times * self.duration:
            time, last_pass = self.duration + 0.000001, True
        else:
            time = self.time % self.duration
            last_pass = math.floor(self.time / self.duration) == self.times - 1
        frame = time * self.frame_rate
        self.offsets = {target: line.sample(frame, last_pass) for target, line in self.timelines.items()}


class Rig:
    def __init__(self, path, name):
        content = Path(path).read_bytes()
        if content.startswith(b"DBDT"):
            raise Unsupported("binary skeletons")
        data = json.loads(content)
        armature = next(each for each in data["armature"] if each.get("name", "") == name)
        refuse(armature, ik="IK constraints", path="path constraints")
        self.bones = {bone.get("name", ""): bone for bone in armature.get("bone", [])}
        for bone in self.bones.values():
            if bone.get("type") in ("surface", 1):
                raise Unsupported("surfaces")
            if any(key.startswith("inherit") and value in (False, "false") for key, value in bone.items()):
                raise Unsupported("bones that do not inherit everything")
        self.frame_rate = number(armature, "frameRate", number(data, "frameRate", 24)) or 24
        self.animations = {animation.get("name", ""): animation for animation in armature.get("animation", [])}
        self.states = []

    def fade(self, name, seconds, times):
        """With None for `seconds` or `times`, the asset decides."""
        animation = self.animations[name]
        if not self.states:
            seconds = 0
        elif seconds is None:
            seconds = number(animation, "fadeInTime", 0)
        for state in self.states:
            state.fade_out(seconds)
        self.states.append(State(animation, self.frame_rate, seconds, times))

    def advance(self, seconds):
        if seconds == 0:
            return
        for state in self.states:
            state.advance(seconds)
        self.states = [state for state in self.states if state.weight > 0]

    def blended(self, bone, kind):
        offsets = [(state.weight, state.offsets.get((bone, kind), (0, 0))) for state in self.states]
        return [sum(weight * pair[axis] for weight, pair in offsets) for axis in (0, 1)]

    def local_matrix(self, name):
        setup = self.bones[name].get("transform", {})
        if "rotate" in setup or "skew" in setup:
            rotation, skew = number(setup, "rotate", 0), number(setup, "skew", 0)
        else:
            rotation, skew = number(setup, "skY", 0), number(setup, "skX", 0) - number(setup, "skY", 0)
        move, turn, grow = (self.blended(name, kind) for kind in KINDS)
        x_axis = math.radians(rotation) + turn[0]
        y_axis = x_axis + math.radians(skew) + turn[1]
        width = number(setup, "scX", 1) * (1 + grow[0])
        height = number(setup, "scY", 1) * (1 + grow[1])
        return [
            *(math.cos(x_axis) * width, math.sin(x_axis) * width),
            *(-math.sin(y_axis) * height, math.cos(y_axis) * height),
            *(number(setup, "x", 0) + move[0], number(setup, "y", 0) + move[1]),
        ]

    def world_matrices(self):
        """[a, b, c, d, x, y] for each bone."""
        world = {}

        def place(name):
            if name not in world:
                parent = self.bones[name].get("parent")  # It may come later in the file.
                local = self.local_matrix(name)
                world[name] = multiply(place(parent), local) if parent in self.bones else local
            return world[name]

        return {name: place(name) for name in self.bones}


def multiply(outer, inner):
    a, b, c, d, x, y = outer
    product = []
    for u, v, shift in ((*inner[0:2], 0), (*inner[2:4], 0), (*inner[4:6], 1)):
        product += [a * u + c * v + shift * x, b * u + d * v + shift * y]
    return product
