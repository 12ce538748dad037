"""python -m benchmarks [NAME]..."""

import platform
import sys

from benchmarks import commands, floods, growth, reading, scaling, speed, suite, watch

BENCHMARKS = {
    "speed": speed.main,
    "growth": growth.main,
    "reading": reading.main,
    "watch": watch.main,
    "floods": floods.main,
    "suite": suite.main,
    "checking": commands.checking,
    "languages": commands.languages,
    "play": commands.play,
    "grid": scaling.grid,
    "changes": scaling.changes,
    "referee": scaling.referee,
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"Unknown benchmark {', '.join(unknown)}. Known: {', '.join(BENCHMARKS)}.")
print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n== {name}", flush=True)
    BENCHMARKS[name]()
