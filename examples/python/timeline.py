"""Keys and their tweens. The comments mark where the obvious code would not match the reference."""
import math
import struct
from dataclasses import dataclass


class Unsupported(Exception):
    pass


def number(source, key, default):
    """Some exporters quote their numbers, and write null or "NaN" for none."""
    value = source.get(key)
    return default if value in (None, "NaN") else float(value)


def float32(value):
    return struct.unpack("f", struct.pack("f", value))[0]


def round_half_up(value):
    return math.floor(value + 0.5)


def short_way(angle):
    """The same direction, in (-pi, pi]."""
    return math.pi - (math.pi - angle) % math.tau


def refuse(source, **missing):
    for key, what in missing.items():
        if source.get(key):
            raise Unsupported(what)


def bezier_easing(curve, frames):
    """A curve is sampled once per frame, to four decimals, and is straight between the samples."""
    if len(curve) != 4:
        raise Unsupported("curves of several segments")

    def along(t, first, second):
        return 3 * t * (1 - t) ** 2 * first + 3 * t * t * (1 - t) * second + t**3

    def height_at(x):
        low, high = 0.0, 1.0
        while high - low > 0.0001:
            t = (low + high) / 2
            low, high = (t, high) if along(t, curve[0], curve[2]) < x else (low, t)
        return round_half_up(along(t, curve[1], curve[3]) * 10000) / 10000

    pieces = int(frames) + 2
    samples = [0, *(height_at(i / pieces) for i in range(1, pieces)), 1]

    def ease(progress):
        position = min(max(progress, 0), 1) * pieces
        i = min(int(position), pieces - 1)
        return samples[i] + (samples[i + 1] - samples[i]) * (position - i)

    return ease


def easing_of(key, frames):
    """Maps progress in time to progress in value. None where the key holds its value."""
    if frames <= 0:
        return None
    if "curve" in key:
        return bezier_easing(key["curve"], frames)
    amount = number(key, "tweenEasing", -2)
    if amount == -2:
        return None
    if amount < 0:
        shape, percent = (lambda p: p * p), -amount * 100
    elif amount <= 1:
        shape, percent = (lambda p: 1 - (1 - p) ** 2), amount * 100
    else:
        shape, percent = (lambda p: (1 - math.cos(p * math.pi)) / 2), amount * 100 - 100
    return lambda p: p + (shape(p) - p) * round_half_up(percent) / 100


def key_values(kind, keys):
    """A pair for each key, as an offset from the setup pose. The reference keeps them as float32."""
    if kind == "translateFrame":
        return [(float32(number(key, "x", 0)), float32(number(key, "y", 0))) for key in keys]
    if kind == "scaleFrame":
        return [(float32(number(key, "x", 1)) - 1, float32(number(key, "y", 1)) - 1) for key in keys]
    values, angle = [], None
    for key in keys:
        refuse(key, clockwise="extra turns")
        written = math.radians(number(key, "rotate", 0))
        angle = written if angle is None else angle + short_way(written - angle)
        values.append((float32(angle), float32(math.radians(number(key, "skew", 0)))))
    return values


@dataclass
class Key:
    start: float
    value: tuple
    ease: object


class Timeline:
    """Times are in the animation's frames."""

    def __init__(self, kind, keys, length):
        self.turns = kind == "rotateFrame"
        self.length = length
        self.keys = []
        start = 0
        for key, value in zip(keys, key_values(kind, keys)):
            if start > length:
                raise Unsupported("keys past the end of their animation")
            frames = length - start if key is keys[-1] else number(key, "duration", 1)
            self.keys.append(Key(start, value, easing_of(key, frames)))
            start += max(frames, 1)  # A key of no length still takes a frame.

    def sample(self, frame, last_pass):
        index = max(i for i, key in enumerate(self.keys) if key.start <= frame)
        key, following = self.keys[index], self.keys[(index + 1) % len(self.keys)]
        wraps = index == len(self.keys) - 1
        if key.ease is None or (wraps and last_pass):
            return key.value
        progress = key.ease((frame - key.start) / ((self.length if wraps else following.start) - key.start))
        changes = [after - before for before, after in zip(key.value, following.value)]
        if wraps and self.turns:
            changes = [short_way(change) for change in changes]
        return [before + change * progress for before, change in zip(key.value, changes)]
