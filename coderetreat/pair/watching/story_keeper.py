"""Keeping the story and the strip of lights for one `watch`."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from coderetreat.pair.origin import started_at, was_made_by_start
from coderetreat.pair.settings import has_settings
from coderetreat.pair.story.facts import MARKS, REVERTED, mark, with_the_twist
from coderetreat.pair.story.record import HIDDEN, NewerRecordError, Record, Run
from coderetreat.pair.story.recording import Contents, Recorder, contents_of
from coderetreat.pair.story.restoring import restore
from coderetreat.pair.watching.events import NotRecorded, Reverted
from coderetreat.pair.watching.results import Result
from coderetreat.referee.judging import Remarks
from coderetreat.system.errors import InputError


class StoryKeeper:
    """In a folder that `start` did not make, it keeps only the strip."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._started_at = folder, started_at(folder)
        self._recorder = Recorder(Record(folder)) if was_made_by_start(folder) else None
        self._strip = "".join(map(mark, self._recorder.runs)) if self._recorder else ""
        self._has_warned = False

    def is_over(self) -> bool:
        """The next session may begin in the same folder, but has its own settings and story."""
        is_deleted = not (has_settings(self._folder) or (self._folder / HIDDEN).exists())
        is_another = started_at(self._folder) not in (None, self._started_at)
        return self._recorder is not None and (is_deleted or is_another)

    def contents(self) -> Contents:
        return contents_of(self._folder) if self._recorder else {}

    def strip(self) -> str:
        twist = None
        with suppress(NewerRecordError):  # read each time: it is marked from another terminal
            twist = self._recorder.record.twist() if self._recorder else None
        return with_the_twist(self._strip, twist)

    def add(self, result: Result, remarks: Remarks, contents: Contents) -> Run | None:
        """None if it was not recorded."""
        self._strip += MARKS[result.light]
        if not (self._recorder and was_made_by_start(self._folder)):  # it may have been deleted
            return None
        said = [f"{Path(each.path).name}: {each.rule}" for each in remarks.violations]
        if remarks.error and self._recorder.runs:  # a slip of the finger mends nothing
            said += self._recorder.runs[-1].remarks
        counts = result.passed, result.failed
        return self._recorder.add(result.light, counts, list(dict.fromkeys(said)), contents)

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
        files = restore(recorder.record, green, recorder.runs)
        if files.changed:
            with suppress(OSError, InputError):
                recorder.record.mark_last_run_reverted()
            recorder.runs[-1] = replace(recorder.runs[-1], reverted=True)
            self._strip = self._strip[:-1] + REVERTED
        return Reverted(len(recorder.runs), files) if files.changed or files.left_alone else None
