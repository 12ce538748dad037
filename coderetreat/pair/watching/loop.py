"""The main loop of `watch`: wait for a save, run the tests, and report the result."""

import math
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from coderetreat.pair.watching.baby_steps import BabySteps
from coderetreat.pair.watching.command_runner import CommandRunner
from coderetreat.pair.watching.events import Countdown, Event, Running, Verdict
from coderetreat.pair.watching.refereeing import remarks_on
from coderetreat.pair.watching.results import Result
from coderetreat.pair.watching.runners import PytestRunner, Runner
from coderetreat.pair.watching.saves import Saves
from coderetreat.pair.watching.story_keeper import StoryKeeper
from coderetreat.referee.judging import Remarks
from coderetreat.referee.ruleset import Ruleset
from coderetreat.session.settings import slip_in_settings
from coderetreat.system.text import listed

OVER = "This session has been deleted, so `watch` has stopped. Run it again in the next one."
RESTLESS = (
    "The sources will not hold still, so no result would be true of them: {} changed while the "
    "tests ran. If the tests or the build write there, name that in .gitignore."
)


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
        pytest_runner: Callable[[Path, float | None], Runner] = PytestRunner,
    ) -> None:
        self._pytest_runner = pytest_runner
        self._as_typed, self._folder, self._options = folder, folder.resolve(), options
        self._saves, self._story = Saves(self._folder), StoryKeeper(self._folder)
        self._steps = BabySteps(60 * options.baby_steps) if options.baby_steps else None

    def events(self) -> Generator[Event, None, None]:
        folder, test, timeout = self._folder, self._options.test, self._options.timeout
        with closing(self._story):
            self._story.open()
            while not self._story.is_over():
                runner = (
                    CommandRunner(test, timeout) if test else self._pytest_runner(folder, timeout)
                )
                with closing(runner):
                    yield from self._wait_for_a_save()
                    if not self._story.is_over():
                        yield Running()
                        yield from self._run(runner)
        yield Verdict(Result(trouble=OVER), Remarks(), self._story.strip())

    def _wait_for_a_save(self) -> Iterator[Event]:
        shown = None
        self._saves.look()
        while not (self._saves.is_a_run_due() or self._story.is_over()):
            left = self._steps.seconds_left(time.monotonic()) if self._steps else None
            if self._steps and left == 0:
                yield from self._revert(self._steps)
            elif left and math.ceil(left) != shown:
                yield Countdown(shown := math.ceil(left))
            time.sleep(self._saves.pause)
            self._saves.look()
        if self._steps and self._saves.was_code_saved():
            self._steps.saw_a_save(time.monotonic())

    def _run(self, runner: Runner) -> Iterator[Event]:
        self._saves.begin_run()
        contents = self._story.contents()
        if isinstance(runner, PytestRunner):
            runner.begin()
        remarks = remarks_on(self._folder, self._as_typed, self._options.rules)
        slip = slip_in_settings(self._folder)
        result: Result | None = Result(trouble=f"The folder {self._folder} is gone.")
        if self._folder.is_dir():
            result = runner.run(self._folder, self._is_overtaken)
        self._saves.end_run()
        if self._saves.changed_in_run:
            if self._steps:
                self._steps.saw_a_save(time.monotonic())
            result, contents = self._restless_result(), self._story.contents()
        if result is None or self._story.is_over():
            return
        run = self._story.add(result, remarks, contents)
        if warning := self._story.take_warning():
            yield warning
        if self._steps and (result.light == "green" or run is None):
            self._steps.saw_a_green(run)
        yield Verdict(result, remarks, self._story.strip(), slip)

    def _is_overtaken(self) -> bool:
        """Whether the run should be dropped, because the code changed or the session ended."""
        self._saves.look_during_run()
        return bool(self._saves.changed_in_run) or self._story.is_over()

    def _restless_result(self) -> Result | None:
        """An amber result if the code keeps changing during runs, or None to try again quietly."""
        trouble = RESTLESS.format(listed(sorted(self._saves.changed_in_run)))
        return Result(None, None, trouble=trouble) if self._saves.is_restless() else None

    def _revert(self, steps: BabySteps) -> Iterator[Event]:
        steps.deadline = None
        if steps.last_green and (reverted := self._story.go_back_to(steps.last_green)):
            if reverted.files.changed:
                self._saves.run_again()  # our own changes must not start the clock
            yield reverted
