"""The two ways to run tests: pytest in a child that is kept warm, or a pair's own command."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from coderetreat.pair.watching.results import Result
from coderetreat.pair.watching.snapshots import POLL
from coderetreat.sources.listing import source_files
from coderetreat.system.children import Child, ChildEndedError
from coderetreat.system.commands import RunningCommand
from coderetreat.system.errors import InputError

WARM_UP = 60
PYTEST_SECONDS, COMMAND_SECONDS = 10, 60  # a command may have to compile first


class Runner(Protocol):
    """Good for one run."""

    def run(self, folder: Path, is_overtaken: Callable[[], bool]) -> Result | None:
        """None if a save overtook the run."""

    def close(self) -> None: ...


class PytestRunner:
    def __init__(self, timeout: float | None) -> None:
        self._timeout = timeout or PYTEST_SECONDS
        self._child = Child("coderetreat.pair.watching.pytest_process")  # it warms up while we wait

    def run(self, folder: Path, is_overtaken: Callable[[], bool]) -> Result | None:
        child, so_far = self._child, Result()
        try:
            child.receive(time.monotonic() + WARM_UP)
            child.send(folder=str(folder))
            deadline = time.monotonic() + self._timeout
            while time.monotonic() < deadline:
                if message := child.poll(5 * POLL):
                    so_far = Result(**message["result"])
                    if message["done"]:
                        return so_far
                elif is_overtaken():
                    return None
            raise child.out_of_time()
        except ChildEndedError as error:
            return replace(so_far, trouble=str(error))

    def close(self) -> None:
        self._child.close()


@dataclass(frozen=True)
class CommandRunner:
    command: str
    timeout: float | None

    def run(self, folder: Path, is_overtaken: Callable[[], bool]) -> Result | None:
        uncounted, seconds = Result(None, None), self.timeout or COMMAND_SECONDS
        if not source_files(folder):
            return replace(uncounted, trouble="There is no source file yet. Begin with a test.")
        deadline = time.monotonic() + seconds
        try:
            with RunningCommand(self.command, folder) as running:
                while (status := running.wait(5 * POLL)) is None and time.monotonic() < deadline:
                    if is_overtaken():
                        return None
        except InputError as error:
            return replace(uncounted, trouble=str(error))
        late = f"Time ran out after {seconds:g} seconds. Is there an endless loop? See --timeout."
        trouble = late if status is None else None
        return replace(uncounted, status=status, output=running.tail(), trouble=trouble)

    def close(self) -> None:
        """Nothing outlives a run."""
