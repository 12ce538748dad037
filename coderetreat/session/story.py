"""The story on disk: a line of JSON for each event, each version of each file, and any twist."""

import hashlib
import json
import os
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import Any

from coderetreat.system.errors import InputError
from coderetreat.system.files import is_link, replacing
from coderetreat.system.text import counted, decode

HIDDEN = ".coderetreat"
VERSION = 1
LARGEST_FILE = 1_000_000
LIGHTS = ("green", "red", "amber")
# A stored story may have these beside "run" in a line, and not inside it.
FIELDS_BESIDE_RUN = ("build_files", "executables", "left_out", "why")
DAMAGED = (ValueError, TypeError, KeyError, IndexError, RecursionError)

Files = dict[str, str | None]  # file name to SHA-256 digest; None if the content was not kept


@dataclass(frozen=True)
class Run:
    time: float  # seconds since 1970
    light: str
    passed: int | None
    failed: int | None
    new_tests: list[str]
    remarks: list[str]  # "life.py: if"
    files: Files
    reverted: bool = False  # whether baby steps threw this run's changes away
    build_files: Files | None = None  # None in a story from before build files were recorded
    executables: list[str] = field(default_factory=list)
    left_out: list[str] | None = None  # what else was on disk; None if the story does not say
    why: str | None = None  # what `watch` said of a run that was not green
    command: str | None = None  # the test command, if it was not our own pytest


@dataclass(frozen=True)
class TwistMark:
    name: str
    run: int  # the last run before the twist; 0 if there had been none
    files: Files  # the source files as they were when the twist came


class Record:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._home = folder / HIDDEN
        self._log = self._home / "story.jsonl"
        self._twist = self._home / "twist.json"

    def runs(self) -> list[Run]:
        """A line that was cut short, or has been damaged, is passed over."""
        if not self._log.is_file():
            return []
        runs: list[Run] = []
        for line in self._log.read_bytes().splitlines():
            with suppress(*DAMAGED):
                event = _read(line, self._log)
                if "run" in event:
                    beside = {key: event[key] for key in FIELDS_BESIDE_RUN if key in event}
                    runs.append(_as_run(event["run"] | beside))
                elif event["reverted"]:
                    index = event.get("number", len(runs)) - 1
                    runs[index] = replace(runs[index], reverted=True)
        return runs

    def twist(self) -> TwistMark | None:
        """None if no twist has been marked, or the mark has been damaged."""
        with suppress(OSError, *DAMAGED):
            return _as_twist(_read(self._twist.read_bytes(), self._twist))
        return None

    def set_twist(self, mark: TwistMark) -> None:
        """The mark has its own file, so that it can be replaced while `watch` adds to the log."""
        self.made()
        with replacing(self._twist) as stream:
            stream.write(json.dumps({"version": VERSION, **asdict(mark)}).encode() + b"\n")

    def add(self, run: Run) -> int:
        """Appends the run to the log, and returns the number of bytes written."""
        return self._append({"run": asdict(run)})

    def mark_reverted(self, number: int) -> None:
        self._append({"reverted": True, "number": number})

    def size(self) -> int:
        return self._log.stat().st_size if self._log.is_file() else 0

    def store(self, content: bytes) -> str:
        """Keeps a file's content, and returns its digest.

        Call this before adding the run, so that the log never refers to content that is missing.
        """
        digest = digest_of(content)
        if self.content(digest) is None:
            with replacing(self.made("files") / digest) as stream:
                stream.write(content)
        return digest

    def content(self, digest: str | None) -> bytes | None:
        """The content that was stored under this digest, or None if it is missing or damaged."""
        try:
            content = (self._home / "files" / (digest or "")).read_bytes()
        except OSError:
            return None
        return content if digest_of(content) == digest else None

    def texts(self, files: Files) -> dict[str, str | None]:
        contents = {name: self.content(digest) for name, digest in files.items()}
        return {name: None if data is None else decode(data) for name, data in contents.items()}

    def _append(self, event: dict[str, object]) -> int:
        self.made()
        with self._log.open("a+b") as log:
            log.seek(max(0, log.seek(0, os.SEEK_END) - 1))
            ends_a_torn_line = b"" if log.read(1) in (b"", b"\n") else b"\n"
            return log.write(
                ends_a_torn_line + json.dumps({"version": VERSION, **event}).encode() + b"\n"
            )

    def made(self, *inner: str) -> Path:
        """Creates the hidden folder, or a folder inside it, if need be, and returns its path."""
        folder = self._home.joinpath(*inner)
        if any(map(is_link, (self._home, self._log, self._twist, folder))):
            raise InputError(f"{self._home} is a link, or holds one.")
        if not self._log.exists():
            self._home.mkdir(exist_ok=True)
            (self._home / ".gitignore").write_text("*\n", encoding="utf-8")
        folder.mkdir(exist_ok=True)
        return folder


class NewerRecordError(Exception):
    def __init__(self, log: Path) -> None:
        super().__init__(f"{log} is from a newer coderetreat; this one reads version {VERSION}.")


def twist_in(folder: Path) -> TwistMark | None:
    with suppress(NewerRecordError):
        return Record(folder).twist()
    return None


def run_numbered(runs: list[Run], number: int) -> Run:
    if number > len(runs):
        raise InputError(f"There is no run {number}: the story has {counted(len(runs), 'run')}.")
    return runs[number - 1]


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read(text: bytes, file: Path) -> dict[str, Any]:
    data: dict[str, Any] = json.loads(text)
    if data["version"] > VERSION:
        raise NewerRecordError(file)
    return data


def _as_twist(data: dict[str, Any]) -> TwistMark:
    if not (isinstance(data["name"], str) and type(data["run"]) is int and data["run"] >= 0):
        raise ValueError(data)
    return TwistMark(data["name"], data["run"], _as_files(data["files"]))


def _as_run(data: dict[str, Any]) -> Run:
    run = Run(**data)
    is_sound = (
        run.light in LIGHTS
        and 0 <= run.time < 1e11
        and all(isinstance(count, int | None) for count in (run.passed, run.failed))
        and all(isinstance(text, str) for text in [*run.new_tests, *run.remarks, *run.executables])
        and all(isinstance(text, str | None) for text in (run.why, run.command))
        and isinstance(run.left_out, list | None)
        and all(isinstance(name, str) for name in run.left_out or [])
    )
    if not is_sound:
        raise ValueError(data)
    build_files = None if run.build_files is None else _as_files(run.build_files)
    return replace(run, files=_as_files(run.files), build_files=build_files)


def _as_files(data: Any) -> Files:
    """Checks names and digests, so that a story from someone else cannot reach other folders."""
    files: Files = dict(data)
    are_digests = all(re.fullmatch("[0-9a-f]{64}", digest) for digest in files.values() if digest)
    if not (are_digests and all(map(_is_inside, files))):
        raise ValueError(data)
    return files


def _is_inside(name: str) -> bool:
    parts = PurePosixPath(name.replace("\\", "/")).parts
    return bool(parts) and not Path(name).anchor and not any(part.startswith(".") for part in parts)
