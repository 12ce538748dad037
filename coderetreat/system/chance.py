"""Making code that draws random numbers draw the same ones each time that it is checked."""

import random
import sys


def fix_chance() -> None:
    random.seed(0)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(0)
