"""python -m benchmarks [speed] [growth] [reading] [watch] [suite]"""

import platform
import sys

from benchmarks import growth, reading, speed, suite, watch

BENCHMARKS = {
    "speed": speed.main,
    "growth": growth.main,
    "reading": reading.main,
    "watch": watch.main,
    "suite": suite.main,
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"Unknown benchmark {', '.join(unknown)}. Known: {', '.join(BENCHMARKS)}.")
print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
for name in sys.argv[1:] or BENCHMARKS:
    print(f"\n== {name}", flush=True)
    BENCHMARKS[name]()
