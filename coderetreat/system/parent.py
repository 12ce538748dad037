"""A child's end of the line to its parent, kept out of reach of the code it runs."""

import json
import os
import sys
import threading
import time
import traceback
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NoReturn

from coderetreat.system.children import Message
from coderetreat.system.guards import OUTPUT, their_line
from coderetreat.system.processes import kill_tree

if sys.platform == "win32":
    from coderetreat.system.windows_job import end_descendants_with_this_process

LISTENER = "the line to the parent"  # the name of our thread
_exit = os._exit


class Parent:
    """Making one leaves the process with no standard input, and with its output bounded."""

    def __init__(self) -> None:
        if sys.platform == "win32":
            end_descendants_with_this_process()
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
        kill_tree(os.getpid())  # the parent has gone, so nobody else will
        _exit(1)

    def _where(self) -> str | None:
        frames = traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0])
        return their_line(((frame.f_code.co_filename, line) for frame, line in frames), self.folder)

    def _exit_with_a_word(self, status: int) -> NoReturn:
        if os.getpid() != self._pid:  # a process of their own, which may end as it likes
            _exit(status)
        self._end("the code ended the process with os._exit().")

    def _end(self, why: str) -> NoReturn:
        where = self._where()
        self.send(ended=f"{where}: {why}" if where else why.capitalize())
        _exit(1)
