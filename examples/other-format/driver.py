"""Connects a reference runtime to rigproof. It is an adapter that also answers `describe`."""
import json
import sys

import stick


def send(line):
    print(json.dumps(line, sort_keys=True))


def describe(asset):
    animations = [
        {"name": name, "duration": animation["duration"],
         "keys": sorted({time for keys in animation["keys"].values() for time, _ in keys})}
        for name, animation in asset["animations"].items()
    ]
    rig = {"name": asset["name"], "values_per_frame": 6 * len(asset["bones"]), "animations": animations,
           "parents": {bone["name"]: bone.get("parent") for bone in asset["bones"]}}
    send({"catalog": 1, "format": "stick", "y_up": True, "fades": False, "rigs": [rig]})


def play(rig, steps):
    send({"trace": 1, "format": "stick", "producer": "stick.py 1", "fields": ["bones"]})
    frames = 0
    for step in steps:
        if "advance" in step:
            for _ in range(step.get("frames", 1)):
                send({"frame": frames, "bones": rig.advance(step["advance"])})
                frames += 1
        elif "play" in step:
            rig.play(step["play"], step.get("times", 1))
        elif "turn" in step:
            rig.turn(step["turn"], step["degrees"])
        else:
            raise ValueError(f"unknown step {json.dumps(step)}")
    send({"end": frames})


def answer(request):
    if "identify" in request:
        send({"error": "do not cache my answers"})
    elif "describe" in request:
        describe(stick.load(request["asset"]))
    else:
        play(stick.Rig(stick.load(request["asset"])), request["steps"])


for line in sys.stdin.buffer:
    try:
        answer(json.loads(line))
    except Exception as error:  # One bad file must not end the run.
        send({"error": f"{type(error).__name__}: {error}"})
    sys.stdout.flush()
