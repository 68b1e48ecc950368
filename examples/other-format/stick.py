"""The reference runtime of Stick, a format invented for this example. Its bones only turn."""
import json
import math


def load(path):
    with open(path, "rb") as file:
        return json.load(file)


def angle_at(keys, time):
    """Between two keys, a bone turns the shorter way."""
    for (start, first), (end, second) in zip(keys, keys[1:]):
        if start <= time < end:
            return first + ((second - first + 180) % 360 - 180) * (time - start) / (end - start)
    return keys[-1][1] if keys else 0


class Rig:
    def __init__(self, asset):
        self.asset = asset
        self.animation = {"duration": 1, "keys": {}}
        self.times = 0
        self.time = 0
        self.turns = {}

    def play(self, name, times):
        self.animation, self.times, self.time = self.asset["animations"][name], times, 0

    def turn(self, bone, degrees):
        self.turns[bone] = degrees

    def advance(self, seconds):
        """Returns each bone's world matrix."""
        self.time += seconds
        duration = self.animation["duration"]
        time = duration if 0 < self.times <= self.time / duration else self.time % duration
        world = {}
        for bone in self.asset["bones"]:
            name = bone["name"]
            a, b, c, d, x, y = world.get(bone.get("parent"), (1, 0, 0, 1, 0, 0))
            angle = math.radians(angle_at(self.animation["keys"].get(name, []), time) + self.turns.get(name, 0))
            cos, sin = math.cos(angle), math.sin(angle)
            world[name] = (a * cos + c * sin, b * cos + d * sin, c * cos - a * sin, d * cos - b * sin,
                           a * bone["x"] + c * bone["y"] + x, b * bone["x"] + d * bone["y"] + y)
        return world
