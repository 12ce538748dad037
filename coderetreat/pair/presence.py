"""How `delete` stops a `watch` before it removes anything.

Each `watch` keeps a file in the story's folder. `delete` renames that file, and waits until the
`watch` has stopped its tests and removed it.
"""

import time
import uuid
from contextlib import suppress
from pathlib import Path

from coderetreat.pair.story.record import HIDDEN
from coderetreat.system.files import is_link

RUNNING, ASKED_TO_STOP = ".watching", ".stop"
PATIENCE = 3  # seconds; a `watch` that was killed has left its file, and never answers


class Presence:
    def __init__(self, folder: Path) -> None:
        self._file = folder / HIDDEN / f"{uuid.uuid4().hex}{RUNNING}"

    def announce(self) -> None:
        with suppress(OSError):
            if not is_link(self._file.parent):
                self._file.touch()

    def is_asked_to_stop(self) -> bool:
        with suppress(OSError):
            return self._file.with_suffix(ASKED_TO_STOP).exists()
        return False

    def close(self) -> None:
        for suffix in (RUNNING, ASKED_TO_STOP):
            with suppress(OSError):
                self._file.with_suffix(suffix).unlink()


def stop_watchers(folder: Path) -> None:
    home, deadline = folder / HIDDEN, time.monotonic() + PATIENCE
    if is_link(home):
        return
    for file in list(home.glob(f"*{RUNNING}")):
        with suppress(OSError):
            file.rename(file.with_suffix(ASKED_TO_STOP))
    while any(home.glob(f"*{ASKED_TO_STOP}")) and time.monotonic() < deadline:
        time.sleep(0.02)
