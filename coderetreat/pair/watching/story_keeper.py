"""Keeping the story and the strip of lights for one `watch`."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from coderetreat.pair.watching.events import NotRecorded, Reverted
from coderetreat.pair.watching.results import Result
from coderetreat.referee.judging import Remarks
from coderetreat.session.deleting import Presence
from coderetreat.session.recording import Contents, Recorder, contents_of
from coderetreat.session.restoring import restore
from coderetreat.session.retrospective import MARKS, mark, with_the_twist
from coderetreat.session.session_marker import started_at, was_made_by_start
from coderetreat.session.settings import has_settings
from coderetreat.session.story import HIDDEN, NewerRecordError, Record, Run
from coderetreat.system.errors import InputError
from coderetreat.system.text import shortened

LONGEST_WHY = 2000  # characters


class StoryKeeper:
    """Records each run. In a folder that `start` did not make, it keeps only the strip."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._started_at = folder, started_at(folder)
        self._recorder = Recorder(Record(folder)) if was_made_by_start(folder) else None
        self._strip = "".join(map(mark, self._recorder.runs)) if self._recorder else ""
        self._presence = Presence(folder)
        self._last_run: Run | None = None
        self._has_warned = False

    def open(self) -> None:
        if self._recorder:
            with suppress(OSError, InputError):
                self._recorder.record.made()
            self._presence.announce()

    def close(self) -> None:
        self._presence.close()

    def is_over(self) -> bool:
        """Whether this session has been deleted, or replaced by a new one in the same folder."""
        is_deleted = not (has_settings(self._folder) or (self._folder / HIDDEN).exists())
        is_another = started_at(self._folder) not in (None, self._started_at)
        return self._recorder is not None and (
            is_deleted or is_another or self._presence.is_asked_to_stop()
        )

    def contents(self) -> Contents:
        return contents_of(self._folder) if self._recorder else {}

    def strip(self) -> str:
        twist = None
        with suppress(NewerRecordError):  # `twist` may mark it at any time
            twist = self._recorder.record.twist() if self._recorder else None
        return with_the_twist(self._strip, twist)

    def add(self, result: Result, remarks: Remarks, contents: Contents) -> Run | None:
        """Adds a run to the strip and the story. Returns None if the story could not record it."""
        self._strip += MARKS[result.light]
        if not (self._recorder and was_made_by_start(self._folder)):  # it may have been deleted
            return None
        said = [f"{Path(remark.path).name}: {remark.rule}" for remark in remarks.violations]
        if remarks.error and self._recorder.runs:  # unreadable code keeps its earlier remarks
            said += self._recorder.runs[-1].remarks
        counts = result.passed, result.failed
        self._last_run = self._recorder.add(
            result.light, counts, list(dict.fromkeys(said)), contents, _why(result)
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
