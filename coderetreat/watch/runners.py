"""Running the tests once: with a pytest that was started in advance, or with a pair's command."""

import os
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from coderetreat.sources.listing import PairFile, source_files
from coderetreat.sources.python import import_roots
from coderetreat.system.children import Child, ChildEndedError, Timeout
from coderetreat.system.commands import KEPT_BYTES, RunningCommand, launch_as_typed
from coderetreat.system.errors import InputError
from coderetreat.watch.evidence import gather, tally_reports, xml_files
from coderetreat.watch.light import Result, result_of, result_of_unfinished
from coderetreat.watch.runner_output import Printed, in_watch_mode, of_any_runner, with_json
from coderetreat.watch.saves import POLL

WARM_UP_SECONDS = 60
PYTEST_SECONDS = 10

GRACE = 1  # seconds in which a runner that seems to be in watch mode may still end
COMMAND_SECONDS = 60  # a command may have to compile first
IN_ENGLISH = {"DOTNET_CLI_UI_LANGUAGE": "en"}
JSON_GROWTH = 10  # Go wraps every printed line in an event
PRELOADS = {"NODE_OPTIONS": "preload.cjs", "SPEC_OPTS": "preload.rb"}
CAN_FOCUS = ("JavaScript", "TypeScript", "Ruby")
HIDDEN_EXIT = "{} can exit, and Gradle would not say so, so nothing was proved. Remove the exit."
EXIT = re.compile(r"(?m)^[^/\n]*\b(System\.exit|exitProcess)\(0\)")
ONLY = re.compile(r"""(?:^|[{;])\s*(\w+\.only|f(?:it|describe|context))(?:[(.]| +["'A-Z])""")


class SuiteRunner(Protocol):
    """Runs the tests once. The next run needs a new one."""

    def run(self, folder: Path, is_overtaken: Callable[[], bool]) -> Result | None:
        """None if the run was dropped because `is_overtaken` returned True, as after a save."""

    def close(self) -> None: ...


class PytestRunner:
    def __init__(self, folder: Path, timeout: float | None) -> None:
        self._timeout = timeout or PYTEST_SECONDS
        self._child = Child("coderetreat.watch.pytest_process")  # it warms up while we wait
        self._child.send(folder=str(folder))

    def begin(self) -> None:
        """Sets the tests going, so that we can do other work before `run` waits for them."""
        self._child.send(saved=True)

    def run(self, folder: Path, is_overtaken: Callable[[], bool]) -> Result | None:
        child, so_far = self._child, Result()
        try:
            Timeout(child, WARM_UP_SECONDS).receive()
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


@dataclass(frozen=True)
class CommandRunner:
    command: str
    timeout: float | None
    has_been_red: bool = False

    def run(self, folder: Path, is_overtaken: Callable[[], bool]) -> Result | None:
        uncounted, seconds = Result(None, None), self.timeout or COMMAND_SECONDS
        if not (sources := source_files(folder)):
            return replace(uncounted, trouble="There is no source file yet. Begin with a test.")
        xml_before = xml_files(folder)
        try:
            with self._start(folder) as running:
                status = _wait(running, self.command, seconds, is_overtaken)
        except InputError as error:
            return replace(uncounted, trouble=str(error))
        if status is None and is_overtaken():
            return None
        output = running.output()
        reports = tally_reports(folder, xml_before, output)
        evidence = gather(self.command, output, status, reports)
        if status is None:
            result = result_of_unfinished(evidence, seconds)
        else:
            result = result_of(evidence, has_been_red=self.has_been_red)
        is_gradle = any(runner.name == "Gradle" for runner in evidence.runners)
        for file in sources if is_gradle and result.light == "green" else []:
            if EXIT.search(file.text()):
                result = replace(result, trouble=HIDDEN_EXIT.format(file.name))
        shown = (result.output or "").replace(f"file://{folder}/", "")
        shown = shown.replace(f"{folder}{os.sep}", "")
        aside = " ".join(filter(None, [result.aside, _forgotten_only(sources)]))
        return replace(result, output=shown or None, aside=aside or None)

    def close(self) -> None:
        """There is nothing to close, because `run` ends the command before it returns."""

    def _start(self, folder: Path) -> RunningCommand:
        command = with_json(self.command)
        launch = launch_as_typed(command, folder)
        kept = KEPT_BYTES if command == self.command else JSON_GROWTH * KEPT_BYTES
        theirs, variables = launch.environment, launch.variables | IN_ENGLISH
        for name, file in PRELOADS.items():
            preload = Path(__file__).with_name(file).as_posix()
            variables[name] = f'{theirs.get(name, "")} --require "{preload}"'
        if roots := import_roots(folder)[1:]:
            paths = filter(None, [*roots, theirs.get("PYTHONPATH")])
            variables["PYTHONPATH"] = os.pathsep.join(map(str, paths))
        return RunningCommand(replace(launch, variables=variables), kept)


def _wait(
    running: RunningCommand, command: str, seconds: float, is_overtaken: Callable[[], bool]
) -> int | None:
    """The exit status, or None if the command must be stopped."""
    deadline, printed, read = time.monotonic() + seconds, 0, 0
    while (status := running.wait(5 * POLL)) is None:
        if time.monotonic() >= deadline or is_overtaken():
            return None
        is_quiet, printed = running.bytes_printed == printed, running.bytes_printed
        if is_quiet and printed > read:  # a runner that waits for a save has stopped printing
            read, so_far = printed, Printed(running.output())
            if so_far.has(of_any_runner("passed_and_waiting")):
                return 0
            if in_watch_mode(command, so_far):
                deadline = min(deadline, time.monotonic() + GRACE)
    return status


def _forgotten_only(sources: list[PairFile]) -> str | None:
    for file in sources:
        if file.is_test and file.language and file.language.name in CAN_FOCUS:
            for number, line in enumerate(file.text().split("\n"), 1):
                if not line.lstrip().startswith(("//", "#")) and (found := ONLY.search(line)):
                    return f"{file.name}:{number} has {found[1]}, which can switch off other tests."
    return None
