"""The main loop of `watch`: wait for a save, run the tests, record the run and report it."""

import math
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from coderetreat.catalogue.targets import Target
from coderetreat.discovery.reading.entry_point import read_program
from coderetreat.referee.judging import Remarks, referee
from coderetreat.referee.ruleset import Ruleset
from coderetreat.session.deleting import WatchLock
from coderetreat.session.recording import Contents, Recorder, contents_of
from coderetreat.session.restoring import Restored, restore
from coderetreat.session.retrospective import MARKS, mark, with_the_twist
from coderetreat.session.session_marker import started_at, was_made_by_start
from coderetreat.session.settings import error_in_settings, has_settings, ruleset_for
from coderetreat.session.story import HIDDEN, Record, Run, twist_in
from coderetreat.system.errors import InputError
from coderetreat.system.text import listed, shortened
from coderetreat.watch.light import Result
from coderetreat.watch.runners import CommandRunner, PytestRunner, SuiteRunner
from coderetreat.watch.saves import Saves

LONGEST_WHY = 2000  # characters

OVER = "This session has been deleted, so `watch` has stopped. Run it again in the next one."
RESTLESS = (
    "The sources will not hold still, so no result would be true of them: {} changed while the "
    "tests ran. If the tests or the build write there, name that in .gitignore."
)


@dataclass(frozen=True)
class Running:
    """A run has begun, so the last verdict is out of date."""


@dataclass(frozen=True)
class Finished:
    result: Result
    remarks: Remarks
    strip: str  # a mark for each run so far
    settings_error: str | None = None  # what is wrong with coderetreat.toml


@dataclass(frozen=True)
class Countdown:
    seconds: int


@dataclass(frozen=True)
class Reverted:
    discarded: int  # the number of the run whose changes were thrown away
    files: Restored


@dataclass(frozen=True)
class NotRecorded:
    why: str


Event = Running | Finished | Countdown | Reverted | NotRecorded


@dataclass
class BabySteps:
    seconds: float
    last_green: Run | None = None
    deadline: float | None = None  # on the monotonic clock

    def saw_a_save(self, now: float) -> None:
        if self.last_green and self.deadline is None:
            self.deadline = now + self.seconds

    def saw_a_green(self, run: Run | None) -> None:
        """Stops the clock, and makes this run the one to go back to.

        The run is None if it could not be recorded. There is then nothing to go back to, because an
        older green would throw away work that had passed.
        """
        self.last_green, self.deadline = run, None

    def seconds_left(self, now: float) -> float | None:
        return None if self.deadline is None else max(0, self.deadline - now)


class StoryKeeper:
    """Records each run. In a folder that `start` did not make, it keeps only the strip."""

    def __init__(self, folder: Path, command: str | None = None) -> None:
        self._folder, self._command, self._started_at = folder, command, started_at(folder)
        self._recorder = Recorder(Record(folder)) if was_made_by_start(folder) else None
        runs = self._recorder.runs if self._recorder else []
        self._strip = "".join(map(mark, runs))
        # Only a red with no count shows that the exit status alone can tell of a failure.
        uncounted = (run for run in runs if run.command == command and run.failed is None)
        self.has_been_red = any(run.light == "red" for run in uncounted)
        self._lock = WatchLock(folder)
        self._last_run: Run | None = None
        self._has_warned = False

    def open(self) -> None:
        if self._recorder:
            with suppress(OSError, InputError):
                self._recorder.record.made()
            self._lock.announce()

    def close(self) -> None:
        self._lock.close()

    def is_over(self) -> bool:
        """Whether this session has been deleted, or replaced by a new one in the same folder."""
        is_deleted = not (has_settings(self._folder) or (self._folder / HIDDEN).exists())
        is_another = started_at(self._folder) not in (None, self._started_at)
        return self._recorder is not None and (
            is_deleted or is_another or self._lock.is_asked_to_stop()
        )

    def contents(self) -> Contents:
        return contents_of(self._folder) if self._recorder else {}

    def strip(self) -> str:
        twist = twist_in(self._folder) if self._recorder else None  # it may be marked at any time
        return with_the_twist(self._strip, twist)

    def add(self, result: Result, remarks: Remarks, contents: Contents) -> Run | None:
        """Adds a run to the strip and the story. Returns None if the story could not record it."""
        self._strip += MARKS[result.light]
        self.has_been_red |= result.light == "red" and result.failed is None
        if not (self._recorder and was_made_by_start(self._folder)):  # it may have been deleted
            return None
        said = [f"{Path(remark.path).name}: {remark.rule}" for remark in remarks.violations]
        if remarks.error and self._recorder.runs:  # unreadable code keeps its earlier remarks
            said += self._recorder.runs[-1].remarks
        counts = result.passed, result.failed
        self._last_run = self._recorder.add(
            result.light, counts, list(dict.fromkeys(said)), contents, _why(result), self._command
        )
        if self._last_run:
            self._strip = "".join(map(mark, self._recorder.runs))
        return self._last_run

    def take_warning(self) -> NotRecorded | None:
        """Why the story cannot be written. It is given only once."""
        if self._has_warned or not (self._recorder and self._recorder.trouble):
            return None
        self._has_warned = True
        return NotRecorded(self._recorder.trouble)

    def go_back_to(self, green: Run) -> Reverted | None:
        recorder = self._recorder
        if not recorder or self.is_over() or not was_made_by_start(self._folder):
            return None
        recorder.catch_up()
        runs = [replace(run, reverted=False) for run in recorder.runs]
        if self._last_run not in runs:  # discarding work that is not in the story would lose it
            return None
        number = len(runs) - runs[::-1].index(self._last_run)
        files = restore(recorder.record, green, runs)
        if files.changed:
            with suppress(OSError, InputError):
                recorder.record.mark_reverted(number)
        has_news = files.changed or files.left_alone or files.not_known_as_new
        return Reverted(number, files) if has_news else None


def _why(result: Result) -> str | None:
    if result.light == "green":
        return None
    said = "\n".join(filter(None, (result.trouble, result.output)))
    return shortened(said, LONGEST_WHY) or None


@dataclass(frozen=True)
class Options:
    rules: Ruleset
    test: str | None = None
    timeout: float | None = None
    baby_steps: float | None = None  # minutes


class Watcher:
    def __init__(
        self,
        folder: Path,
        options: Options,
        pytest_runner: Callable[[Path, float | None], SuiteRunner] = PytestRunner,
        pause: Callable[[float], None] = time.sleep,
    ) -> None:
        self._pytest_runner, self._pause = pytest_runner, pause
        self._as_typed, self._folder, self._options = folder, folder.resolve(), options
        self._saves, self._story = Saves(self._folder), StoryKeeper(self._folder, options.test)
        self._steps = BabySteps(60 * options.baby_steps) if options.baby_steps else None

    def events(self) -> Generator[Event, None, None]:
        with closing(self._story):
            self._story.open()
            while not self._story.is_over():
                with closing(self._next_runner()) as runner:
                    yield from self._wait_for_a_save()
                    if not self._story.is_over():
                        yield Running()
                        yield from self._run(runner)
        yield Finished(Result(trouble=OVER), Remarks(), self._story.strip())

    def _next_runner(self) -> SuiteRunner:
        if test := self._options.test:
            return CommandRunner(test, self._options.timeout, self._story.has_been_red)
        return self._pytest_runner(self._folder, self._options.timeout)

    def _wait_for_a_save(self) -> Iterator[Event]:
        shown = None
        self._saves.look()
        while not (self._saves.is_a_run_due() or self._story.is_over()):
            left = self._steps.seconds_left(time.monotonic()) if self._steps else None
            if self._steps and left == 0:
                yield from self._revert(self._steps)
            elif left and math.ceil(left) != shown:
                yield Countdown(shown := math.ceil(left))
            self._pause(self._saves.pause)
            self._saves.look()
        if self._steps and self._saves.was_code_saved():
            self._steps.saw_a_save(time.monotonic())

    def _run(self, runner: SuiteRunner) -> Iterator[Event]:
        self._saves.begin_run()
        contents = self._story.contents()
        if isinstance(runner, PytestRunner):
            runner.begin()
        remarks = remarks_on(self._folder, self._as_typed, self._options.rules)
        settings_error = error_in_settings(self._folder)
        result: Result | None = Result(trouble=f"The folder {self._folder} is gone.")
        if self._folder.is_dir():
            result = runner.run(self._folder, self._is_overtaken)
        self._saves.end_run()
        if self._saves.changed_in_run:
            if self._steps:
                self._steps.saw_a_save(time.monotonic())
            if not self._saves.is_restless():  # try again quietly
                return
            trouble = RESTLESS.format(listed(sorted(self._saves.changed_in_run)))
            result, contents = Result(None, None, trouble=trouble), self._story.contents()
        if result is None or self._story.is_over():
            return
        run = self._story.add(result, remarks, contents)
        if warning := self._story.take_warning():
            yield warning
        if self._steps and (result.light == "green" or run is None):
            self._steps.saw_a_green(run)
        yield Finished(result, remarks, self._story.strip(), settings_error)

    def _is_overtaken(self) -> bool:
        """Whether the run should be dropped, because the code changed or the session ended."""
        self._saves.look_during_run()
        return bool(self._saves.changed_in_run) or self._story.is_over()

    def _revert(self, steps: BabySteps) -> Iterator[Event]:
        steps.deadline = None
        if steps.last_green and (reverted := self._story.go_back_to(steps.last_green)):
            if reverted.files.changed:
                self._saves.run_again()  # our own changes must not start the clock
            yield reverted


def remarks_on(folder: Path, as_typed: Path, asked: Ruleset) -> Remarks:
    """Remarks name the folder as the pair typed it, unless that path no longer leads there."""
    with suppress(OSError):
        folder = as_typed if as_typed.samefile(folder) else folder
    if not folder.is_dir():
        return Remarks()
    target = Target(str(folder), folder)
    try:
        ruleset = ruleset_for(target, asked)
    except InputError as error:
        return Remarks(error=str(error))
    return referee(read_program(target), ruleset) if ruleset.constraints else Remarks()
