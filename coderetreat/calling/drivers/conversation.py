"""Asking a driver questions, one to a line. docs/languages.md gives the protocol."""

import re
import subprocess
import threading
from collections import deque
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import IO

from coderetreat.calling.drivers.causes import cause_in, in_their_terms
from coderetreat.life.solution import CannotGoOnError, CodeError, CrashError, OutOfMemoryError
from coderetreat.system.commands import Launch
from coderetreat.system.guards import OUTPUT
from coderetreat.system.processes import crash_named_by, exit_status
from coderetreat.system.text import shortened

MARKED = re.compile(r"@(life|error)(?: (.*)|\r?$)")
OUT_OF_MEMORY = re.compile(r"OutOfMemory|NoMemoryError|heap out of memory|Invalid array length")
UNLOADABLE = re.compile(r"\b(Syntax|Load|NoClassDefFound)Error: |: Cannot find module ")
LONGEST_LINE = 2**24  # bytes, which is room for the largest grid that is ever sent
MOST_DEATHS = 3  # with no answer at all. Starting again for every spec would only take long


class Conversation:
    """It starts the driver again after it dies, so that only one question is blamed."""

    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        self._has_answered, self._deaths = False, 0
        self._session = _Session(launch)
        self.greeting = self._session.greeting

    def ask(self, question: str) -> str:
        OUTPUT.start_counting()
        if self._session.is_over:
            self._session = _Session(self._launch)
        first = self._session
        reply = first.ask(question)
        if reply is None and first.questions > 1:  # an earlier question may have killed it
            self._session = _Session(self._launch)
            if self._session.ask(question):
                raise CannotGoOnError(f"After it had answered for a while, {first.last_words()}")
        if reply is None:
            raise self._death()
        mark, text = reply
        if mark == "error":
            raise _accident(shortened(in_their_terms(text, Path(self._launch.folder))))
        self._has_answered = True
        return text

    def close(self) -> None:
        self._session.close()

    def _death(self) -> CodeError:
        self._deaths += 1
        message = f"Before it had answered, {self._session.last_words()}"
        if self._deaths >= MOST_DEATHS and not self._has_answered:
            return CannotGoOnError(message)
        return _accident(message)


def _accident(message: str) -> CodeError:
    if OUT_OF_MEMORY.search(message):
        return OutOfMemoryError(message)
    if UNLOADABLE.search(message):  # a file that is loaded only when it is first needed
        return CannotGoOnError(message)
    return CrashError(message, Exception, None)


class _Session:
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

    def close(self) -> None:
        self._process.kill()
        self._process.wait()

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
