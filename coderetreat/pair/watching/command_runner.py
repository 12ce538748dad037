"""Running the tests with a pair's own command."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from coderetreat.pair.watching.command_results import result_of, result_of_unfinished
from coderetreat.pair.watching.results import Result
from coderetreat.pair.watching.snapshots import POLL
from coderetreat.pair.watching.summaries import in_watch_mode, with_counts
from coderetreat.sources.listing import source_files
from coderetreat.system.commands import RunningCommand, launch_as_typed
from coderetreat.system.errors import InputError

GRACE = 1  # seconds in which a runner that seems to be in watch mode may still end
COMMAND_SECONDS = 60  # a command may have to compile first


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
