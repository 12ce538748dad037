"""Running a command that a user typed, with no shell."""

import glob
import os
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

from coderetreat.system.errors import InputError
from coderetreat.system.processes import end_process, exit_status, start_process
from coderetreat.system.text import shortened

# A backslash is no escape, because on Windows it is in every path.
WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s"'])+""")
QUOTED = re.compile(r""""([^"]*)"|'([^']*)'""")
ESCAPES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(\x07|\x1b\\)|\(B)")
VARIABLE = re.compile(r"[A-Za-z_]\w*=")
KEPT_BYTES = 500_000  # of the beginning of the output, and as many of its end
LONGEST_LINE = 1000
GAP = "[The middle of the output is left out.]"


def words_of(command: str) -> list[str]:
    """Splits a command into words, which keep their quotes. Shell syntax is refused."""
    if WORD.sub("", command).strip():
        raise InputError(f"The command has a quote that is not closed: {command}")
    if sign := re.search(r"&&|\|\||[|;&<>]", QUOTED.sub("", command)):
        raise InputError(
            f"The command runs with no shell, so {sign[0]} means nothing. "
            'Put the steps in a Makefile or a script, and name that, as in "make test".'
        )
    if not command.strip():
        raise InputError("The command is empty.")
    if all(map(VARIABLE.match, WORD.findall(command))):
        raise InputError(f"The command sets a variable, but names no program: {command}")
    return WORD.findall(command)


class NotFoundError(InputError):
    """The program is not installed, or may not be run."""


@dataclass(frozen=True)
class Launch:
    """A program that has been found, and how to start it."""

    line: list[str] | str
    folder: str
    variables: dict[str, str]

    @property
    def environment(self) -> dict[str, str]:
        # Python would run stale bytecode after a save of the same size in the same second.
        return os.environ | {"PYTHONDONTWRITEBYTECODE": "1"} | self.variables


def launch_as_typed(command: str, folder: Path) -> Launch:
    words = words_of(command)
    assignments = list(takewhile(VARIABLE.match, words))
    variables = dict(_unquoted(assignment).split("=", 1) for assignment in assignments)
    meant = [part for word in words[len(assignments) :] for part in _meant(word, folder)]
    return launch(meant, folder, variables)


def launch(words: Sequence[str], folder: Path, variables: Mapping[str, str]) -> Launch:
    program, *arguments = words
    if sys.platform == "win32":
        variables = {name.upper(): value for name, value in variables.items()}
    found = _runnable(program, folder, os.environ | dict(variables))
    if found is None:
        raise NotFoundError(f"Cannot start {program}: it was not found, or may not be run.")
    line = [found, *arguments]
    is_batch = sys.platform == "win32" and found.lower().endswith((".bat", ".cmd"))
    return Launch(batch_line(line) if is_batch else line, str(folder), dict(variables))


class RunningCommand(AbstractContextManager["RunningCommand"]):
    """Closing ends it, and all that it started."""

    def __init__(self, what: Launch, kept_bytes: int = KEPT_BYTES) -> None:
        try:
            self._process = start_process(
                what.line,
                Path(what.folder),
                what.environment,
                stdin=subprocess.DEVNULL,
                stderr=subprocess.STDOUT,
            )
        except (OSError, ValueError) as error:
            raise InputError(f"Cannot start the command: {error}.") from None
        self._kept_bytes, self._head, self._tail = kept_bytes, bytearray(), bytearray()
        self.bytes_printed = 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __exit__(self, *_: object) -> None:
        end_process(self._process)
        self._reader.join(1)  # a build daemon may keep the pipe open

    def wait(self, seconds: float) -> int | None:
        return exit_status(self._process, seconds)

    def output(self) -> str:
        """What the command printed. If that was very long, the middle is left out."""
        is_whole = self.bytes_printed <= len(self._head) + len(self._tail)
        gap = b"" if is_whole else f"\n{GAP}\n".encode()
        return plain_text((self._head + gap + self._tail).decode(errors="replace"))

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            while chunk := os.read(output.fileno(), 65536):
                if len(self._head) < self._kept_bytes:
                    self._head += chunk
                else:
                    self._tail += chunk
                    del self._tail[: -self._kept_bytes]
                self.bytes_printed += len(chunk)


def plain_text(output: str) -> str:
    """With no colour codes, one kind of line ending and no very long line."""
    lines = ESCAPES.sub("", output).splitlines()
    return "".join(shortened(line.rstrip(), LONGEST_LINE) + "\n" for line in lines)


def found_on_windows(program: str, folders: list[Path], suffixes: list[str]) -> str | None:
    """Finds a program as Windows does, trying every suffix in one folder before the next.

    A file with no such suffix is passed over: `npm` is a shell script, and `npm.cmd` is wanted.
    """
    has_suffix = program.lower().endswith(tuple(suffix.lower() for suffix in suffixes))
    names = [program + suffix for suffix in suffixes]
    if has_suffix:
        names.insert(0, program)
    paths = (folder / name for folder in folders for name in names)
    return next((str(path) for path in paths if os.path.exists(path) and path.is_file()), None)


def batch_line(words: list[str]) -> str:
    """Windows gives a batch file to cmd.exe, which splits R&D in two unless it is in quotes."""
    line = " ".join(map(_quoted_for_cmd, words))
    return f'"{os.environ.get("COMSPEC", "cmd.exe")}" /d /s /c "{line}"'


def _quoted_for_cmd(word: str) -> str:
    if re.fullmatch(r"[\w./:\\=-]+", word):
        return word
    return '"' + word.replace('"', '""') + '"'


def _meant(word: str, folder: Path) -> list[str]:
    """The word without its quotes or, for a pattern like `*.c`, the visible files it matches."""
    is_a_pattern = "*" in word and not QUOTED.search(word)
    found = glob.glob(word, root_dir=folder, recursive=True) if is_a_pattern else []  # noqa: PTH207
    return sorted(found) or [_unquoted(word)]


def _unquoted(word: str) -> str:
    return QUOTED.sub(lambda quoted: quoted[1] or quoted[2] or "", word)


def _runnable(program: str, folder: Path, environment: Mapping[str, str]) -> str | None:
    is_a_path = os.path.basename(program) != program  # noqa: PTH119 - Path drops a leading ./
    path = [] if is_a_path else [folder / part.strip('"') for part in os.get_exec_path(environment)]
    if sys.platform == "win32":
        suffixes = (environment.get("PATHEXT") or ".COM;.EXE;.BAT;.CMD").split(";")
        return found_on_windows(program, [folder, *path], list(filter(None, suffixes)))
    if is_a_path:
        return shutil.which(str(folder / program))
    return shutil.which(program, path=os.pathsep.join(map(str, path)))
