"""Asking a driver questions, one to a line, so that the specs treat it as they do Python.

docs/languages.md gives the protocol.
"""

import os
import re
import subprocess
import threading
from collections import deque
from contextlib import suppress
from itertools import filterfalse
from pathlib import Path
from queue import SimpleQueue
from typing import IO
from urllib.parse import unquote

from coderetreat.adapters import solutions
from coderetreat.adapters.calls import BuiltDriver, Calling, CallOptions, NothingFoundError
from coderetreat.adapters.solutions import GIVEN, Contract
from coderetreat.adapters.their_code import BadResultError, TheirCode
from coderetreat.life.errors import (
    CannotGoOnError,
    CodeError,
    CrashError,
    NotApplicableError,
    OutOfMemoryError,
)
from coderetreat.life.solution import Abilities, Extent, Solution
from coderetreat.life.worlds import Board, Cell, World
from coderetreat.system.commands import Launch, plain_text
from coderetreat.system.guards import OUTPUT
from coderetreat.system.output_excerpt import worth_showing
from coderetreat.system.processes import crash_named_by, exit_status
from coderetreat.system.text import listed, shortened

MARKED = re.compile(r"@(life|error)(?: (.*)|\r?$)")
OUT_OF_MEMORY = re.compile(r"OutOfMemory|NoMemoryError|(out of|allocate) memory|Invalid array len")
UNLOADABLE = re.compile(r"\b(Syntax|Load|NoClassDefFound)Error: |: Cannot find module ")
LONGEST_LINE = 2**24  # bytes, which is room for the largest grid that is ever sent
MOST_DEATHS = 3  # with no answer at all. Starting again for every spec would only take long

FARTHEST = 2**31 - 2  # so that a cell's neighbours fit in an int

CAUSE_LINES = 5
TELLS_THE_CAUSE = re.compile(r"\.\w{1,5}(:\d+|\(\d+,)|(?i:error|exception|overflow|fatal|panic)")
# What our own drivers add to the usual noise, as they load and call the pair's code.
FROM_THE_DRIVER = re.compile(
    r"^\W*$|node:|(driver|loader)\.(mjs|rb)|LifeDriver\.(java|cs)\b|StartupHook|^Node\.js v"
    r"|^Require stack|^\s*(- |code: |requireStack|throw err|triggerUncaught|process(\.next|Tick)"
    r"|throw internalB|error,$|true /\*)|^\s+at (java|System)\.|^\s+from <internal"
    r"|CS0017|CS8804|^\d+ errors?$|^Note: |const err = new Error\(message\)|Please remove or make"
)


class Connection:
    """It starts the driver again after it dies, so that only one question is blamed."""

    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        self._has_answered, self._deaths = False, 0
        self._driver = _DriverProcess(launch)
        self.greeting = self._driver.greeting

    def ask(self, question: str) -> str:
        OUTPUT.start_counting()
        if self._driver.is_over:
            self._driver = _DriverProcess(self._launch)
        first = self._driver
        reply = first.ask(question)
        if reply is None and first.questions > 1:  # an earlier question may have killed it
            self._driver = _DriverProcess(self._launch)
            if self._driver.ask(question):
                raise CannotGoOnError(f"After it had answered for a while, {first.last_words()}")
        if reply is None:
            raise self._death()
        mark, text = reply
        if mark == "error":
            raise _accident(shortened(in_their_terms(text, Path(self._launch.folder))))
        self._has_answered = True
        return text

    def _death(self) -> CodeError:
        self._deaths += 1
        message = f"Before it had answered, {self._driver.last_words()}"
        if self._deaths >= MOST_DEATHS and not self._has_answered:
            return CannotGoOnError(message)
        return _accident(message)


def _accident(message: str) -> CodeError:
    if OUT_OF_MEMORY.search(message):
        return OutOfMemoryError(message)
    if UNLOADABLE.search(message):  # a file that is loaded only when it is first needed
        return CannotGoOnError(message)
    return CrashError(message, Exception, None)


class _DriverProcess:
    """One run of the driver. It stays in our process group, so whatever ends us ends it too."""

    def __init__(self, launch: Launch) -> None:
        self._folder = Path(launch.folder)
        self.is_over, self.questions = False, 0
        self._replies: SimpleQueue[tuple[str, str] | None] = SimpleQueue()
        self._first_words: list[str] = []  # of what it has printed since the last question
        self._last_words: deque[str] = deque(maxlen=40)
        pipe = subprocess.PIPE
        try:
            self._process = subprocess.Popen(
                launch.line, -1, None, pipe, pipe, pipe, cwd=launch.folder, env=launch.environment
            )
        except OSError as error:
            raise CannotGoOnError(f"The driver could not be started: {error.strerror}.") from None
        self._readers = [
            threading.Thread(target=self._read, args=[stream], daemon=True)
            for stream in (self._process.stdout, self._process.stderr)
        ]
        for thread in (*self._readers, threading.Thread(target=self._await_its_end, daemon=True)):
            thread.start()
        reply = self._replies.get()
        if reply is None:
            raise CannotGoOnError(f"Before it was asked anything, {self.last_words()}")
        if reply[0] == "error":
            raise CannotGoOnError(f"The adapter cannot be used: {shortened(reply[1])}")
        self.greeting = reply[1]

    def ask(self, question: str) -> tuple[str, str] | None:
        """The mark and the text of its reply, or None if it ended first."""
        assert self._process.stdin
        self.questions += 1
        if self._replies.empty():
            self._first_words.clear()
            self._last_words.clear()
            with suppress(OSError):  # if it has died, there is no reply
                self._process.stdin.write(question.encode() + b"\n")
                self._process.stdin.flush()
        elif self._replies.get() is not None:
            raise CannotGoOnError("The driver gave more than one answer to a question.")
        else:
            self._replies.put(None)
        reply = self._replies.get()
        self.is_over = reply is None
        return reply

    def last_words(self) -> str:
        status = exit_status(self._process, 1)
        self._readers[1].join(1)
        cause = cause_in("\n".join([*self._first_words, *self._last_words]), self._folder)
        how = crash_named_by(status) or f"exit status {status}"
        if "Stack overflow" in cause:  # .NET says so, and then aborts
            how = "a stack overflow"
        return f"the program ended with {how}" + (f":\n{cause}" if cause else ".")

    def _read(self, stream: IO[bytes]) -> None:
        while data := stream.readline(LONGEST_LINE):
            line = data.decode(errors="replace")
            marked = MARKED.search(line) if stream is self._process.stdout else None
            if marked and self._replies.qsize() < 2:  # any more would say no more, and fill memory
                self._replies.put((marked[1], (marked[2] or "").strip()))
            elif line.strip():
                OUTPUT.write(data)
                kept = self._first_words if len(self._first_words) < 40 else self._last_words
                kept.append(shortened(line, 1000))

    def _await_its_end(self) -> None:
        self._process.wait()
        self._readers[0].join(1)  # something that it started may hold the pipe open
        self._replies.put(None)


class _Remote(solutions.Harness):
    def changes_its_input(self, world: World, board: Board | None) -> bool:
        raise NotApplicableError("a driver makes its own copy of each world")


def load_a_driver(built: BuiltDriver, options: CallOptions) -> tuple[Solution, Calling]:
    connection = _Questions(built.launch)
    if connection.greeting not in tuple(Contract):
        raise CannotGoOnError(
            f"A driver begins with `@life` and one of {listed(Contract)}, "
            f"but this one said {shortened(connection.greeting, 60)!r}."
        )
    contract, game = Contract(connection.greeting), options.game
    names = dict(zip(Contract, built.names or Contract, strict=True))
    if game and (contract is Contract.RULE or (game.wraps and contract is Contract.LIVE)):
        wanted = [Contract.GRID] if game.wraps else [Contract.LIVE, Contract.GRID]
        raise NothingFoundError(
            f"The specs of the {game.name} twist need {' or '.join(names[one] for one in wanted)}, "
            f"and this adapter has {names[contract]}."
        )
    code = TheirCode(Path(built.launch.folder), f"{built.title}: {names[contract]}")
    wraps = options.edges == "wrap" or (game is not None and game.wraps)
    solution = _solution(connection, contract, code, wraps=wraps)
    given = "true or false, with a count" if contract is Contract.RULE else GIVEN[contract]
    return solution, Calling(
        str(names[contract]), built.title, given, solution.abilities, built.text
    )


def _solution(ask: "_Questions", contract: Contract, code: TheirCode, *, wraps: bool) -> Solution:
    match contract:
        case Contract.LIVE:
            return solutions.PlaneAdapter(
                _Remote(lambda live, *_: sorted(live), ask.next_generation, list, code)
            )
        case Contract.GRID:
            rows = solutions.on_rows(ask.next_gen, code)
            driver = _Remote(rows.build, rows.step, rows.read, code)
            return solutions.BoardAdapter(driver, Abilities(Extent.ANY_BOARD, wraps))
        case Contract.RULE:
            return solutions.RuleAdapter(ask.next_state, code)


class _Questions(Connection):
    """Each of the three functions, as a line that is sent and a line that comes back."""

    def next_generation(self, live: list[Cell]) -> list[tuple[int, ...]]:
        if any(abs(coordinate) > FARTHEST for cell in live for coordinate in cell):
            raise NotApplicableError("a driver is not asked about cells so far out")
        question = " ".join(f"{x},{y}" for x, y in live)
        cells = self._answer(question, r"(-?\d{1,20},-?\d{1,20}\b\s*)*+", "cells such as 1,0 1,1")
        return [tuple(map(int, cell.split(","))) for cell in cells.split()]

    def next_gen(self, grid: list[list[bool]]) -> list[list[bool]]:
        question = "/".join("".join(".O"[alive] for alive in row) for row in grid)
        rows = self._answer(question, r"[.O/]*", "rows such as .O./.O.")
        return [[mark == "O" for mark in row] for row in rows.split("/")]

    def next_state(self, state: int, neighbours: int) -> bool:
        return self._answer(f"{state} {neighbours}", "[01]", "1 or 0") == "1"

    def _answer(self, question: str, form: str, in_words: str) -> str:
        answer = self.ask(question)
        if not re.fullmatch(form, answer):
            raise BadResultError(f"answered {shortened(answer, 60)!r}, and not {in_words}")
        return answer


def cause_in(output: str, folder: Path) -> str:
    """A few lines, from the first that names an error or a place. Failing that, the last few."""
    theirs = (in_their_terms(line, folder) for line in plain_text(output).splitlines())
    lines = list(worth_showing(dict.fromkeys(filterfalse(FROM_THE_DRIVER.search, theirs))))
    telling = (number for number, line in enumerate(lines) if TELLS_THE_CAUSE.search(line))
    first = next(telling, max(0, len(lines) - CAUSE_LINES))
    return "\n".join(f"  {shortened(line, 200)}" for line in lines[first : first + CAUSE_LINES])


def in_their_terms(line: str, folder: Path) -> str:
    """With paths from their own folder, since the copy that ran means nothing to them."""
    line = re.sub(r" \[[^\[]*LifeDriver\.csproj\]$", "", line)
    line = re.sub(r"^\S*/rubygems/\S+:in \S+: ", "", line)  # Ruby blames its own `require` first
    for start in (f"{folder.as_uri()}/", f"{folder}{os.sep}", f"{folder.as_posix()}/"):
        line = line.replace(start, "").replace(unquote(start), "")
    return line
