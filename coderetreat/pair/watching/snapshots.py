"""Noticing saves, by looking at the files many times a second.

Libraries that ask the system for notifications need compiled code, which the kit cannot hold. They
also miss changes on some network drives.
"""

import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from coderetreat.session import settings
from coderetreat.sources.listing import PairFile, is_source_or_build_file, pair_files

POLL = 0.02  # seconds
SETTLE = 0.01  # an editor may empty a file and then fill it


class Stamp(NamedTuple):
    modified: int  # nanoseconds since 1970
    status_changed: int
    size: int
    inode: int


Snapshot = dict[PairFile, Stamp]
Code = dict[str, bytes]  # the content of each file on which a light depends


def snapshot(folder: Path) -> Snapshot:
    found: Snapshot = {}
    for file in pair_files(folder, through_links=True):
        with suppress(OSError):  # gone since it was listed
            facts = file.path.stat()
            found[file] = Stamp(facts.st_mtime_ns, facts.st_ctime_ns, facts.st_size, facts.st_ino)
    return found


def saved_between(earlier: Snapshot, later: Snapshot) -> set[PairFile]:
    """The source, build and settings files that changed. Others may be output of the tests."""
    changed = {file for file, _ in earlier.items() ^ later.items()}
    return {file for file in changed if _is_code(file)}


def code_in(files: Snapshot) -> Code:
    code = {}
    for file in filter(_is_code, files):
        with suppress(OSError):
            code[file.name] = file.path.read_bytes()
    return code


def settled(folder: Path, files: Snapshot) -> Snapshot:
    """Waits until the code stops changing, so that a half-written file is not tested."""
    for _ in range(100):  # something may never stop writing
        time.sleep(max(0, SETTLE - _seconds_unchanged(files)))
        earlier, files = files, snapshot(folder)
        if not saved_between(earlier, files):
            break
    return files


def _seconds_unchanged(files: Snapshot) -> float:
    """How much of the wait has already gone by, between a save and our noticing it.

    It is 0 unless the newest file bears a time since the last look. The save may have removed a
    file, or the drive may keep another clock. An empty file is probably about to be filled.
    """
    stamps = [stamp for file, stamp in files.items() if _is_code(file)]
    if not stamps:
        return 0
    newest = max(stamps, key=lambda stamp: stamp.modified)
    seconds = (time.time_ns() - newest.modified) / 1e9
    return seconds if newest.size and 0 < seconds < POLL + SETTLE else 0


def _is_code(file: PairFile) -> bool:
    return is_source_or_build_file(file) or file.name == settings.FILE
