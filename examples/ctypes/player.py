"""What the three formats' players share: turning the C API's answers into the frames of a trace."""

import collections
from ctypes import byref

import structs


def with_unique_names(pairs):
    """A dictionary in which a repeated name gets #2, #3."""
    seen, result = collections.Counter(), {}
    for name, value in pairs:
        seen[name] += 1
        while seen[name] > 1:
            name += f"#{seen[name]}"
            seen[name] += 1
        result[name] = value
    return result


def matrices(bones):
    return with_unique_names((bone.name.decode(), bone.matrix[:]) for bone in bones)


def vertices(thing):
    return thing.vertices[:2 * thing.vertex_count]


def plain(value):
    return [None, value.number != 0, value.number, value.text.decode()][value.type]


def strings(event):
    return [text.decode() for text in event.strings[:event.string_count]]


def flip_flags(axes):
    return axes in ("x", "xy"), axes in ("y", "xy")


def offset_of(step):
    moves = (step.get(key, 0) for key in ("x", "y", "rotation", "skew"))
    mode = structs.OFFSET_MODES.index(step.get("mode", "additive"))
    return byref(structs.Offset(*moves, *step.get("scale", [1, 1]), mode))


class Player:
    """Plays one scenario. A format adds `fields`, `hear`, and a method `step_VERB` for each of its steps."""

    def __init__(self, load, scenario):
        """`load(files, **options)` gives the asset of a scenario, or of a step's `from`."""
        self.load, self.scenario = load, scenario
        self.heard = collections.defaultdict(list)  # By group, since the last frame.
        self.failure = None
        self.start()

    def start(self, **options):
        self.options = options
        self.instance = self.load(self.scenario, **options).instantiate(self.scenario["rig"])
        self.instance.listen(self.hear_safely)

    def close(self):
        self.instance.set_listener(None, None)
        self.instance.listener = None

    def hear_safely(self, event):
        # ctypes would print an exception from a callback and go on.
        try:
            self.hear(structs.EVENT_TYPES[event.type], event)
        except Exception as failure:
            self.failure = self.failure or failure

    def apply(self, step):
        # In the order of their definitions, because `speed` and `weight` are also options of `fade`.
        for name, method in vars(type(self)).items():
            verb = name.removeprefix("step_")
            if verb != name and verb in step:
                return method(self, step[verb], step)
        raise NotImplementedError(f"the step {step}")

    def advance(self, seconds):
        self.instance.advance(seconds)
        if self.failure:
            raise self.failure
        bones = self.instance.read("bones")
        frame = {"bones": matrices(bone for bone in bones if not bone.nested),
                 "slots": [self.slot(item) for item in self.instance.read("draw_list")]}
        if "nested_bones" in self.fields:
            frame["nested_bones"] = matrices(bone for bone in bones if bone.nested)
        frame.update((group, self.heard.pop(group, [])) for group in self.heard_groups)
        return frame

    def slot(self, item):
        return {"name": item.name.decode(), "color": item.color[:], "vertices": vertices(item),
                "texture": item.texture.decode(), "uvs": item.uvs[:2 * item.vertex_count] if item.uvs else [],
                "indices": item.indices[:item.index_count]}

    def play_options(self, **values):
        return byref(self.instance.library.options(structs.PlayOptions, **values))
