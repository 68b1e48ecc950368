"""Connects a port to rigproof: a scenario on each line of standard input, its trace on standard output.

    rigproof check fixtures/dragonbones/rotate --fields bones --port 'python3 examples/python/adapter.py'
"""
import json
import sys

from port import Rig, Unsupported

FADE_OPTIONS = {"fade", "duration", "times", "layer"}


def send(line):
    print(json.dumps(line))


def answer(scenario):
    if scenario["format"] != "dragonbones":
        raise Unsupported(f"the format {scenario['format']}")
    rig = Rig(scenario["asset"], scenario["rig"])
    send({"trace": 1, "format": "dragonbones", "producer": "python-example 1", "fields": ["bones"]})
    frames = 0
    for step in scenario["steps"]:
        if "advance" in step:
            for _ in range(step.get("frames", 1)):
                rig.advance(step["advance"])
                send({"frame": frames, "bones": rig.world_matrices()})
                frames += 1
        elif "play" in step and step.keys() <= {"play", "times"}:
            rig.fade(step["play"], 0, step.get("times"))
        elif "fade" in step and step.keys() <= FADE_OPTIONS and not step.get("layer"):
            rig.fade(step["fade"], step.get("duration"), step.get("times"))
        else:
            raise Unsupported("steps other than play, a plain fade and advance")
    send({"end": frames})


def main():
    for request in sys.stdin.buffer:
        try:
            answer(json.loads(request))
        except Unsupported as missing:
            send({"unsupported": str(missing)})
        except Exception as error:  # One bad scenario must not end the run.
            send({"error": f"{type(error).__name__}: {error}"})
        sys.stdout.flush()  # rigproof waits for the whole answer before it sends the next scenario.


if __name__ == "__main__":
    main()
