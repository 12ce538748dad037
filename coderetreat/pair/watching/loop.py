"""From each save to a verdict."""

import math
import time
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from coderetreat.calling.door import read_program
from coderetreat.catalogue.targets import Target
from coderetreat.pair.origin import started_at, was_made_by_start
from coderetreat.pair.settings import has_settings, ruleset_for
from coderetreat.pair.story.facts import MARKS, REVERTED, mark, with_the_twist
from coderetreat.pair.story.record import HIDDEN, NewerRecordError, Record
from coderetreat.pair.story.recording import Contents, Recorder, contents_of
from coderetreat.pair.story.restoring import Restored, restore
from coderetreat.pair.watching.baby_steps import BabySteps
from coderetreat.pair.watching.results import Result
from coderetreat.pair.watching.runners import CommandRunner, PytestRunner, Runner
from coderetreat.pair.watching.snapshots import POLL, Snapshot, saved_between, settled, snapshot
from coderetreat.referee.judging import Remarks, referee
from coderetreat.referee.ruleset import Ruleset
from coderetreat.sources.listing import PairFile
from coderetreat.system.errors import InputError

OWN_OUTPUT = 3  # a source file that changes in so many runs in a row is being written by the tests
OVER = "This session has been deleted, so `watch` has stopped. Run it again in the next one."
QUIET = 0.5  # seconds in which a person who is still typing would save again


@dataclass(frozen=True)
class Running:
    """The last verdict no longer holds."""


@dataclass(frozen=True)
class Verdict:
    result: Result
    remarks: Remarks
    strip: str  # a mark for each run so far


@dataclass(frozen=True)
class Countdown:
    seconds: int


@dataclass(frozen=True)
class Reverted:
    discarded: int  # the number of the run that holds the step
    files: Restored


@dataclass(frozen=True)
class NotRecorded:
    why: str


Event = Running | Verdict | Countdown | Reverted | NotRecorded


@dataclass(frozen=True)
class Options:
    rules: Ruleset
    test: str | None = None
    timeout: float | None = None
    baby_steps: float | None = None  # minutes


class Watcher:
    def __init__(self, folder: Path, options: Options) -> None:
        self._as_typed, self._folder, self._options = folder, folder.resolve(), options
        self._recorder = Recorder(Record(self._folder)) if was_made_by_start(folder) else None
        self._strip = "".join(map(mark, self._recorder.runs)) if self._recorder else ""
        self._steps = BabySteps(60 * options.baby_steps) if options.baby_steps else None
        self._started_at = started_at(self._folder)
        self._has_warned = False
        self._seen: Snapshot | None = None  # None if the tests must run again at once
        self._changed_in_runs = Counter[PairFile]()

    def events(self) -> Generator[Event, None, None]:
        while True:
            test, timeout = self._options.test, self._options.timeout
            with closing(CommandRunner(test, timeout) if test else PytestRunner(timeout)) as runner:
                files = yield from self._waiting()
                if self._session_is_over():
                    yield Verdict(Result(trouble=OVER), Remarks(), self._strip)
                    return
                yield Running()
                yield from self._run(runner, settled(self._folder, files))

    def _session_is_over(self) -> bool:
        """The next session may begin in the same folder, but has its own settings and story."""
        is_deleted = not (has_settings(self._folder) or (self._folder / HIDDEN).exists())
        is_another = started_at(self._folder) not in (None, self._started_at)
        return self._recorder is not None and (is_deleted or is_another)

    def _waiting(self) -> Generator[Event, None, Snapshot]:
        shown = None
        while True:
            started, files = time.monotonic(), snapshot(self._folder)
            if self._seen is None:
                return files
            if files != self._seen:
                if self._steps and saved_between(self._seen, files):
                    self._steps.saw_a_save(started)
                return files
            left = self._steps.seconds_left(started) if self._steps else None
            if left == 0:
                yield from self._revert()
            elif left and math.ceil(left) != shown:
                yield Countdown(shown := math.ceil(left))
            time.sleep(
                max(POLL, 10 * (time.monotonic() - started))
            )  # a large folder is polled less

    def _run(self, runner: Runner, before: Snapshot) -> Iterator[Event]:
        def saved() -> set[PairFile]:
            return saved_between(before, snapshot(self._folder))

        contents = contents_of(self._folder) if self._recorder else {}
        result: Result | None = Result(trouble=f"The folder {self._folder} is gone.")
        if self._folder.is_dir():
            result = runner.run(self._folder, lambda: bool(saved() - self._changed_in_runs.keys()))
        remarks = self._remarks() if result else Remarks()
        after = snapshot(self._folder)
        if self._was_overtaken(before, after) or result is None:
            self._seen = None
            return
        self._seen = after
        yield from self._recorded(result, remarks, contents)
        self._strip += MARKS[result.light]
        twist = None
        with suppress(NewerRecordError):  # read each time: it is marked from another terminal
            twist = self._recorder.record.twist() if self._recorder else None
        yield Verdict(result, remarks, with_the_twist(self._strip, twist))

    def _was_overtaken(self, before: Snapshot, after: Snapshot) -> bool:
        """By a save. Tests may write source files too, but never between runs."""
        counts = Counter({f: self._changed_in_runs[f] + 1 for f in saved_between(before, after)})
        if OWN_OUTPUT - 1 in counts.values():
            time.sleep(QUIET)
            counts.update(dict.fromkeys(saved_between(after, snapshot(self._folder)), -1))
        self._changed_in_runs = +counts
        return any(count < OWN_OUTPUT for count in counts.values())

    def _remarks(self) -> Remarks:
        folder = self._folder
        with suppress(OSError):
            folder = self._as_typed if self._as_typed.samefile(folder) else folder
        if not folder.is_dir():
            return Remarks()
        target = Target(str(folder), folder)
        try:
            ruleset = ruleset_for(target, self._options.rules)
        except InputError as error:
            return Remarks(error=str(error))
        return referee(read_program(target), ruleset) if ruleset.constraints else Remarks()

    def _recorded(self, result: Result, remarks: Remarks, contents: Contents) -> Iterator[Event]:
        run = None
        if self._recorder and was_made_by_start(self._folder):  # it may have been deleted since
            said = [f"{Path(each.path).name}: {each.rule}" for each in remarks.violations]
            if remarks.error and self._recorder.runs:  # a slip of the finger mends nothing
                said += self._recorder.runs[-1].remarks
            counts = result.passed, result.failed
            run = self._recorder.add(result.light, counts, list(dict.fromkeys(said)), contents)
            if self._recorder.trouble and not self._has_warned:
                self._has_warned = True
                yield NotRecorded(self._recorder.trouble)
        if self._steps and (result.light == "green" or run is None):
            self._steps.saw_a_green(run)

    def _revert(self) -> Iterator[Event]:
        assert self._steps
        assert self._steps.last_green
        assert self._recorder
        self._steps.deadline, recorder = None, self._recorder
        if self._session_is_over() or not was_made_by_start(self._folder):
            return
        files = restore(recorder.record, self._steps.last_green, recorder.runs)
        if files.changed:
            with suppress(OSError, InputError):
                recorder.record.mark_last_run_reverted()
            recorder.runs[-1] = replace(recorder.runs[-1], reverted=True)
            self._strip = self._strip[:-1] + REVERTED
            self._seen = None  # our own changes must not start the clock
        if files.changed or files.left_alone:
            yield Reverted(len(recorder.runs), files)
