"""Adding each run, and the moment of a twist, to the story.

A run also names what it left out, so that a restore never takes such a file for new.
"""

import os
import stat
import time
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path, PurePosixPath

from coderetreat.session import story
from coderetreat.session.story import Files, Record, Run, TwistMark
from coderetreat.sources.diffs import Texts
from coderetreat.sources.listing import PairFile, is_source_or_build_file, pair_files
from coderetreat.sources.tests import count_tests, tests_beyond
from coderetreat.sources.vendored import NEVER_THEIRS
from coderetreat.system.errors import InputError
from coderetreat.system.files import is_link
from coderetreat.system.text import decode

Contents = dict[PairFile, bytes | None]  # None if it is too large to keep

MOST_ENTRIES = 50  # a folder with more, and with nothing recorded, is named as a whole

NOT_KEPT = "The story no longer holds the files as they were when the twist came."


def contents_of(folder: Path) -> Contents:
    """The present content of the source and build files. Symbolic links are not followed."""
    return {file: content_of(file) for file in pair_files(folder) if is_source_or_build_file(file)}


def content_of(file: PairFile) -> bytes | None:
    if file.size <= story.LARGEST_FILE and not file.path.is_symlink():
        with suppress(OSError):
            return file.path.read_bytes()
    return None


def sources_in(contents: Contents) -> Contents:
    return {file: content for file, content in contents.items() if file.is_source}


def is_executable(path: Path) -> bool:
    with suppress(OSError):
        return bool(path.stat().st_mode & stat.S_IXUSR)
    return False


def mark_twist(record: Record, name: str, after_run: int | None) -> TwistMark:
    """Marks the twist after the given run or, if none is given, at the files as they are now."""
    runs = record.runs()
    if after_run:
        mark = TwistMark(name, after_run, story.run_numbered(runs, after_run).files)
    else:
        mark = TwistMark(name, len(runs), _stored(record, sources_in(contents_of(record.folder))))
    record.set_twist(mark)
    return mark


def _stored(record: Record, contents: Contents) -> Files:
    return {
        file.name: None if content is None else record.store(content)
        for file, content in contents.items()
    }


class Recorder:
    """Adds runs to the record. For speed, it rereads it only if another `watch` has added one."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.runs: list[Run] = []
        self.trouble: str | None = None  # why nothing is being written
        self._is_ours_to_write = True
        self._known_tests = Counter[str]()  # the most tests of each name that any run has had
        self._size = 0
        self.catch_up()

    def catch_up(self) -> None:
        try:
            if (size := self.record.size()) != self._size:
                self._size, self.runs = size, self.record.runs()
                self._known_tests = Counter(name for run in self.runs for name in run.new_tests)
                if self.runs:  # an older story lists a name once, however many tests have it
                    self._known_tests |= count_tests(self.record.texts(self.runs[-1].files))
        except (story.NewerRecordError, OSError) as error:
            self.trouble, self._is_ours_to_write = str(error), False

    def add(
        self,
        light: str,
        counts: tuple[int | None, int | None],
        remarks: list[str],
        contents: Contents,
        why: str | None = None,
        command: str | None = None,
    ) -> Run | None:
        """Records a run and returns it, or returns None if it could not be written."""
        self.catch_up()
        if not self._is_ours_to_write:
            return None
        sources = sources_in(contents)
        others = {file: content for file, content in contents.items() if file not in sources}
        executables = [file.name for file in contents if is_executable(file.path)]
        left_out = left_out_of(self.record.folder, {file.name for file in contents})
        texts = {file.name: decode(content) for file, content in sources.items() if content}
        new_tests = tests_beyond(self._known_tests, texts)
        now = time.time()
        if self.runs:  # a clock may be set back
            now = max(now, self.runs[-1].time)
        try:
            files, build_files = _stored(self.record, sources), _stored(self.record, others)
            run = Run(now, light, *counts, new_tests, remarks, files, why=why, command=command)
            run = replace(run, build_files=build_files, executables=executables, left_out=left_out)
            self._size += self.record.add(run)
        except (OSError, InputError) as error:
            self.trouble = str(error)
            return None
        self.runs.append(run)
        self._known_tests.update(new_tests)
        return run


def left_out_of(folder: Path, recorded: Collection[str]) -> list[str]:
    """The names of the other files. A name that ends with a slash stands for a whole folder."""
    homes = {str(home) for name in recorded for home in PurePosixPath(name).parents} | {"."}
    names = []
    for home in sorted(homes):
        for name in _entries(folder, home):
            if name not in homes and name not in recorded:
                names += _files_or_whole_folder(folder, name)
    return names


def is_among(name: str, left_out: list[str]) -> bool:
    """Case is ignored, as it is by the disks of most laptops."""
    path = PurePosixPath(name.casefold())
    places = {str(path), *(f"{parent}/" for parent in path.parents)}
    return any(entry.casefold() in places for entry in left_out)


def _files_or_whole_folder(folder: Path, name: str) -> list[str]:
    found = list(islice(_walk(folder, name), MOST_ENTRIES + 1))
    if len(found) > MOST_ENTRIES:
        return [f"{name}/"]
    return [entry for entry in found if entry is not None]


def _walk(folder: Path, name: str) -> Iterator[str | None]:
    """Yields None for a folder that it enters, so that empty folders count towards the limit."""
    path = folder / name
    if name.endswith("/") or not os.path.isdir(path):
        yield name
    elif is_link(path) or NEVER_THEIRS.fullmatch(path.name):
        yield f"{name}/"
    else:
        yield None
        for inner in _entries(folder, name):
            yield from _walk(folder, inner)


def _entries(folder: Path, home: str) -> list[str]:
    """Hidden files are passed over, because no story ever holds them."""
    try:
        names = sorted(path.name for path in (folder / home).iterdir())
    except OSError:
        return [f"{home}/"]
    return [str(PurePosixPath(home, name)) for name in names if not name.startswith(".")]


def then_and_now(record: Record, twist: TwistMark) -> tuple[Texts, Texts] | None:
    """The texts at the twist and now, or None if the earlier ones are no longer in the record."""
    then = record.texts(twist.files)
    if any(digest and then[name] is None for name, digest in twist.files.items()):
        return None
    return then, {
        file.name: None if content is None else decode(content)
        for file, content in sources_in(contents_of(record.folder)).items()
    }
