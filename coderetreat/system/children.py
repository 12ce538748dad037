"""Running a function of ours in a child process. Both ends talk in lines of JSON."""

import json
import math
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, NoReturn

from coderetreat.system import processes
from coderetreat.system.guards import OUTPUT, stuck_at, their_line
from coderetreat.system.invocation import ROOT, WORKSPACE, workspace

Message = dict[str, Any]
LOOK_AGAIN = 2  # seconds
IDLE = 0.01  # a child that uses less than this share of a processor is waiting, and not working

_START = (
    "import importlib, json, sys; sys.path[:] = json.loads(sys.argv[1]); "
    "importlib.import_module(sys.argv[2]).main()"
)


class ChildEndedError(Exception):
    """The child will say no more. The message says why, and at which line if that is known."""


class OutOfTimeError(ChildEndedError):
    """It did not answer by the deadline."""

    def __init__(self, where: str | None, *, flooded: bool) -> None:
        self.where = where
        doing = "printing a flood of output" if flooded else "running"
        opening = f"{where}: the code was still {doing} here" if where else f"The code was {doing}"
        super().__init__(f"{opening} when time ran out. It is very slow, or it never ends.")


class Child(AbstractContextManager["Child"]):
    """Runs `module.main()` in a scratch folder. Closing ends it, and all that it started."""

    def __init__(self, module: str) -> None:
        self._scratch = tempfile.TemporaryDirectory(
            prefix="coderetreat-", ignore_cleanup_errors=True
        )
        self.scratch = Path(self._scratch.name)
        # In a checkout that is not installed, the specs are still under tests/.
        path = [str(ROOT), *map(os.path.abspath, sys.path), str(ROOT / "tests")]
        self._process = processes.start_process(
            [sys.executable, "-P", "-c", _START, json.dumps(path), module],
            self.scratch,
            _environment(),
            stdin=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def __exit__(self, *_: object) -> None:
        self.close()

    def send(self, **message: Any) -> None:
        assert self._process.stdin
        with suppress(OSError):  # if it has died, the next receive says so
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()

    def poll(self, seconds: float) -> Message | None:
        """The next message, if one comes in time."""
        try:
            line = self._lines.get(timeout=max(0, seconds))
        except Empty:
            return None
        if not line.endswith(b"\n"):
            if crash := processes.crash_named_by(processes.exit_status(self._process, 0.5)):
                raise ChildEndedError(f"The code ended the process with {crash}.")
            raise ChildEndedError("The process that runs the code ended, for an unknown reason.")
        message: Message = json.loads(line)
        if "ended" in message:
            raise ChildEndedError(message["ended"])
        return message

    def close(self) -> None:
        assert self._process.stdin
        processes.end_process(self._process)
        with suppress(OSError):
            self._process.stdin.close()
        self._scratch.cleanup()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put(b"")


class Timeout:
    """Waits for `seconds`, and then for as long as the child is working and has used fewer.

    So a busy machine does not use the time up.
    """

    def __init__(self, child: Child, seconds: float) -> None:
        self._child, self._seconds = child, seconds
        self.restart()

    def restart(self) -> None:
        self._next_look = time.monotonic() + self._seconds
        self._used, self._has_answered = -math.inf, True

    def receive(self) -> Message:
        while True:
            # Short waits, because Windows does not deliver Ctrl-C during one.
            if message := self.poll(0.2):
                return message

    def poll(self, seconds: float) -> Message | None:
        if time.monotonic() > self._next_look:
            self._ask()
        message = self._child.poll(seconds)
        if message and "seconds_used" in message:
            self._judge(message)
            return None
        return message

    def _ask(self) -> None:
        if not self._has_answered:  # it is stuck where even its listening thread cannot run
            raise OutOfTimeError(None, flooded=False)
        self._child.send(where=True)
        self._next_look, self._has_answered = time.monotonic() + LOOK_AGAIN, False

    def _judge(self, report: Message) -> None:
        used, self._has_answered = report["seconds_used"], True
        is_idle = used - self._used < IDLE * LOOK_AGAIN
        if is_idle or used >= self._seconds:
            raise OutOfTimeError(report["where"], flooded=report["flooded"])
        self._used = used


def _environment() -> dict[str, str]:
    # These could switch the specs' asserts off, deselect them, or turn warnings into failures.
    unwanted = ("PYTHONOPTIMIZE", "PYTEST_", "PYTHONINSPECT", "PYTHONWARNINGS")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
    kept["PYTHONHASHSEED"] = "0"  # so that a set of strings is in the same order in every run
    kept[WORKSPACE] = str(workspace())
    # NumPy and glibc reserve memory for each thread, which soon passes the limit.
    return kept | {"OPENBLAS_NUM_THREADS": "1", "MALLOC_ARENA_MAX": "2"}


LISTENER = "the line to the parent"  # the name of our thread
_exit = os._exit


class Parent:
    """Making one leaves the process with no standard input, and with its output bounded."""

    def __init__(self) -> None:
        if sys.platform == "win32":
            processes.join_a_job(processes.KILL_ON_JOB_CLOSE)  # so all that it starts ends with it
        self.folder = Path.cwd()
        self._clock_started = 0.0
        self._incoming = os.fdopen(os.dup(0), "rb")
        self._outgoing = os.fdopen(os.dup(1), "wb")
        self._requests: SimpleQueue[Message] = SimpleQueue()
        nowhere = os.open(os.devnull, os.O_RDWR)
        os.dup2(nowhere, 0)
        os.dup2(nowhere, 1)
        OUTPUT.install()
        os._exit = self._exit_with_a_word
        self._pid = os.getpid()
        del sys.argv[1:]  # their code may parse it
        threading.Thread(target=self._listen, name=LISTENER, daemon=True).start()

    def send(self, **message: Any) -> None:
        self._outgoing.write(json.dumps(message).encode() + b"\n")
        self._outgoing.flush()

    def receive(self) -> Message:
        return self._requests.get()

    def restart_the_clock(self) -> None:
        self._clock_started = time.process_time()

    def _listen(self) -> None:
        for line in self._incoming:
            message = json.loads(line)
            if "where" in message:
                used = time.process_time() - self._clock_started
                self.send(where=self._where(), flooded=OUTPUT.is_flooded(), seconds_used=used)
            else:
                self._requests.put(message)
        processes.kill_tree(os.getpid())  # the parent has gone, so nobody else will
        _exit(1)

    def _where(self) -> str | None:
        return their_line(stuck_at(threading.main_thread().ident or 0), self.folder)

    def _exit_with_a_word(self, status: int) -> NoReturn:
        if os.getpid() != self._pid:  # a process of their own, which may end as it likes
            _exit(status)
        why = "the code ended the process with os._exit()."
        where = self._where()
        self.send(ended=f"{where}: {why}" if where else why.capitalize())
        _exit(1)
