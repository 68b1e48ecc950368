"""rigproof's own shared library as a port. Usage: python3 adapter.py [PATH/TO/librigproof.so]"""

import functools
import json
import math
import pathlib
import sys

import binding
import structs
from dragonbones import DragonBones
from openbone import OpenBone
from spriter import Spriter

PLAYERS = {"dragonbones": DragonBones, "spriter": Spriter, "openbone": OpenBone}
BUILT = pathlib.Path(__file__).resolve().parent.parent.parent / "build/librigproof.so.1"


def spell_non_finite(value):
    if isinstance(value, dict):
        return {key: spell_non_finite(one) for key, one in value.items()}
    if isinstance(value, list):
        return [spell_non_finite(one) for one in value]
    return json.dumps(value) if isinstance(value, float) and not math.isfinite(value) else value


def write(line):
    try:
        print(json.dumps(line, allow_nan=False))
    except ValueError:
        print(json.dumps(spell_non_finite(line)))


@functools.lru_cache(maxsize=8)
def load(library, format_name, path, atlases, **options):
    # A check expects the references' defects, and must not depend on how fast scripts run.
    return binding.Asset(library, path, atlases, format=structs.FORMATS[format_name], reference_defects=True,
                         script_call_seconds=0.25, script_load_seconds=0.25, **options)


def answer(library, scenario):
    format_name = scenario["format"]
    if format_name not in PLAYERS:
        raise NotImplementedError(f"the format {format_name}")
    player = PLAYERS[format_name](
        lambda files, **options: load(library, format_name, files["asset"], tuple(files["atlases"]), **options),
        scenario)
    try:
        write({"trace": 1, "format": format_name, "producer": f"rigproof {library.version} through ctypes",
               "fields": player.fields})
        frames = 0
        for step in scenario["steps"]:
            if "advance" not in step:
                player.apply(step)
                continue
            for _ in range(step.get("frames", 1)):
                write({"frame": frames, **player.advance(step["advance"])})
                frames += 1
        write({"end": frames})
    finally:
        player.close()


def main():
    default = str(BUILT) if BUILT.exists() else BUILT.name  # By its name alone, an installed one is found.
    library = binding.Library(sys.argv[1] if len(sys.argv) > 1 else default)
    for line in sys.stdin.buffer:
        try:
            answer(library, json.loads(line))
        except NotImplementedError as lack:
            write({"unsupported": str(lack)})
        except binding.Error as error:
            write({"unsupported" if error.status == structs.UNSUPPORTED else "error": str(error)})
        except ValueError as error:
            write({"error": str(error)})
        sys.stdout.flush()


if __name__ == "__main__":
    main()
