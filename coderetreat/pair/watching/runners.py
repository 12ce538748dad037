"""What runs the tests, and the usual way: pytest, in a process started in advance."""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Protocol

from coderetreat.pair.watching.results import Result
from coderetreat.pair.watching.snapshots import POLL
from coderetreat.system.children import Child, ChildEndedError, Timeout

WARM_UP = 60
PYTEST_SECONDS = 10


class Runner(Protocol):
    """Runs the tests once. The next run needs a new Runner."""

    def run(self, folder: Path, is_overtaken: Callable[[], bool]) -> Result | None:
        """None if the run was dropped because `is_overtaken` returned True, as after a save."""

    def close(self) -> None: ...


class PytestRunner:
    def __init__(self, folder: Path, timeout: float | None) -> None:
        self._timeout = timeout or PYTEST_SECONDS
        self._child = Child("coderetreat.pair.watching.pytest_process")  # it warms up while we wait
        self._child.send(folder=str(folder))

    def begin(self) -> None:
        """Sets the tests going, so that we can do other work before `run` waits for them."""
        self._child.send(saved=True)

    def run(self, folder: Path, is_overtaken: Callable[[], bool]) -> Result | None:
        child, so_far = self._child, Result()
        try:
            Timeout(child, WARM_UP).receive()
            timeout, next_look = Timeout(child, self._timeout), time.monotonic() + 5 * POLL
            while True:
                if message := timeout.poll(5 * POLL):
                    so_far = Result(**message["result"])
                    if message["done"]:
                        return so_far
                if time.monotonic() >= next_look:
                    if is_overtaken():
                        return None
                    next_look = time.monotonic() + 5 * POLL
        except ChildEndedError as error:
            return replace(so_far, trouble=str(error))

    def close(self) -> None:
        self._child.close()
