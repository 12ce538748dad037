"""The record on disk: a line of JSON for each event, and each content of a file stored once."""

import hashlib
import json
import os
import re
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any

from coderetreat.system.errors import InputError
from coderetreat.system.files import is_link, replacing

HIDDEN = ".coderetreat"
VERSION = 1
LARGEST_FILE = 1_000_000
LIGHTS = ("green", "red", "amber")

Files = dict[str, str | None]  # each name's digest; None if it was too large to keep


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


class Record:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._home = folder / HIDDEN
        self._log = self._home / "story.jsonl"

    def runs(self) -> list[Run]:
        """A line that was cut short, or has been damaged, is passed over."""
        runs: list[Run] = []
        for line in self._log.read_bytes().splitlines() if self._log.is_file() else ():
            with suppress(ValueError, TypeError, KeyError, IndexError, RecursionError):
                event = json.loads(line)
                if event["version"] > VERSION:
                    raise NewerRecordError(self._log)
                if "run" in event:
                    runs.append(_as_run(event["run"]))
                elif event["reverted"]:
                    runs[-1] = replace(runs[-1], reverted=True)
        return runs

    def add(self, run: Run) -> None:
        self._append({"run": asdict(run)})

    def mark_last_run_reverted(self) -> None:
        self._append({"reverted": True})

    def store(self, content: bytes) -> str:
        """Called before the run that needs it is added, so that no run lacks a file."""
        digest = digest_of(content)
        if self.content(digest) is None:
            with replacing(self._made("files") / digest) as stream:
                stream.write(content)
        return digest

    def content(self, digest: str | None) -> bytes | None:
        """None unless it is there, and whole."""
        try:
            content = (self._home / "files" / (digest or "")).read_bytes()
        except OSError:
            return None
        return content if digest_of(content) == digest else None

    def _append(self, event: dict[str, object]) -> None:
        self._made()
        with self._log.open("a+b") as log:
            log.seek(max(0, log.seek(0, os.SEEK_END) - 1))
            ends_a_torn_line = b"" if log.read(1) in (b"", b"\n") else b"\n"
            log.write(ends_a_torn_line + json.dumps({"version": VERSION, **event}).encode() + b"\n")

    def _made(self, *inner: str) -> Path:
        folder = self._home.joinpath(*inner)
        if any(map(is_link, (self._home, self._log, folder))):
            raise InputError(f"{self._home} is a link, or holds one.")
        if not self._log.exists():
            self._home.mkdir(exist_ok=True)
            (self._home / ".gitignore").write_text("*\n", encoding="utf-8")
        folder.mkdir(exist_ok=True)
        return folder


class NewerRecordError(Exception):
    def __init__(self, log: Path) -> None:
        super().__init__(f"{log} is from a newer coderetreat; this one reads version {VERSION}.")


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _as_run(data: dict[str, Any]) -> Run:
    """The folder may have come from anyone, so nothing in it may point outside."""
    run = Run(**data)
    is_sound = (
        run.light in LIGHTS
        and 0 <= run.time < 1e11
        and all(isinstance(count, int | None) for count in (run.passed, run.failed))
        and all(isinstance(text, str) for text in [*run.new_tests, *run.remarks])
        and all(_is_inside(name) for name in dict(run.files))
        and all(re.fullmatch("[0-9a-f]{64}", each) for each in dict(run.files).values() if each)
    )
    if not is_sound:
        raise ValueError(data)
    return replace(run, files=dict(run.files))


def _is_inside(name: str) -> bool:
    parts = PurePosixPath(name.replace("\\", "/")).parts
    return bool(parts) and not Path(name).anchor and not any(p.startswith(".") for p in parts)
