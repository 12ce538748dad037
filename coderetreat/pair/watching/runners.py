"""The two ways to run tests: pytest in a process started in advance, or a pair's own command."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from coderetreat.pair.watching.command_results import result_of, result_of_unfinished
from coderetreat.pair.watching.results import Result
from coderetreat.pair.watching.snapshots import POLL
from coderetreat.pair.watching.summaries import in_watch_mode, with_counts
from coderetreat.sources.listing import source_files
from coderetreat.system.children import Child, ChildEndedError
from coderetreat.system.commands import RunningCommand, launch_as_typed
from coderetreat.system.errors import InputError

WARM_UP = 60
GRACE = 1  # seconds in which a runner that seems to be in watch mode may still end
PYTEST_SECONDS, COMMAND_SECONDS = 10, 60  # a command may have to compile first


class Runner(Protocol):
    """Runs the tests once. The next run needs a new Runner."""

    def run(self, folder: Path, is_overtaken: Callable[[], bool]) -> Result | None:
        """None if the run was dropped because `is_overtaken` returned True, as after a save."""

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
            next_look = time.monotonic() + 5 * POLL
            while time.monotonic() < deadline:
                if message := child.poll(5 * POLL):
                    so_far = Result(**message["result"])
                    if message["done"]:
                        return so_far
                if time.monotonic() >= next_look:
                    if is_overtaken():
                        return None
                    next_look = time.monotonic() + 5 * POLL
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
        deadline, printed = time.monotonic() + seconds, 0
        try:
            with RunningCommand(launch_as_typed(with_counts(self.command), folder)) as running:
                while (status := running.wait(5 * POLL)) is None and time.monotonic() < deadline:
                    if is_overtaken():
                        return None
                    has_news, printed = running.bytes_printed > printed, running.bytes_printed
                    if has_news and in_watch_mode(self.command, running.output()):
                        deadline = min(deadline, time.monotonic() + GRACE)
        except InputError as error:
            return replace(uncounted, trouble=str(error))
        output = running.output()
        if status is None:
            result = result_of_unfinished(self.command, output, seconds)
        else:
            result = result_of(output, status)
        short = result.output and result.output.replace(f"file://{folder}/", "")
        return replace(result, output=short and short.replace(f"{folder}{os.sep}", ""))

    def close(self) -> None:
        """There is nothing to close, because `run` ends the command before it returns."""
