"""Timing jobs against each other."""

import gc
import random
import sys
import time
import tracemalloc
from collections.abc import Callable, Mapping

from coderetreat.life.worlds import World

Job = Callable[[], object]


def soup(width: int, height: int) -> World:
    chance = random.Random(1)
    return frozenset((x, y) for x in range(width) for y in range(height) if chance.random() < 0.35)


def cpu_time() -> float:
    """Ours, and that of any child that has ended."""
    if sys.platform == "win32":
        return time.perf_counter()  # Windows does not report a child's CPU time
    import resource

    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def best_times(
    jobs: Mapping[str, Job], repeats: int, clock: Callable[[], float] = cpu_time
) -> dict[str, float]:
    """Interleaved, so that a busy spell slows all alike. No kata has a cache to clear."""
    best = dict.fromkeys(jobs, float("inf"))
    for _ in range(repeats):
        for name, job in jobs.items():
            gc.collect()
            start = clock()
            job()
            best[name] = min(best[name], clock() - start)
    return best


def peak_bytes(job: Job) -> int:
    tracemalloc.start()
    job()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def print_growth(name: str, small: Job, large: Job) -> None:
    seconds = best_times({"small": small, "large": large}, repeats=3)
    low, high = peak_bytes(small), peak_bytes(large)
    print(
        f"{name:18} time {seconds['small']:6.3f} s -> {seconds['large']:6.3f} s"
        f" ({seconds['large'] / seconds['small']:4.1f}x)"
        f"   memory {low / 1e6:5.1f} MB -> {high / 1e6:5.1f} MB ({high / low:4.1f}x)",
        flush=True,
    )
