"""A time limit that a busy machine does not use up."""

import math
import time

from coderetreat.system.children import Child, Message, OutOfTimeError

LOOK_AGAIN = 2  # seconds
IDLE = 0.01  # a child that uses less than this share of a processor is waiting, and not working


class Patience:
    """Waits for `seconds`, and then for as long as the child is working and has used fewer."""

    def __init__(self, child: Child, seconds: float) -> None:
        self._child, self._seconds = child, seconds
        self.restart()

    def restart(self) -> None:
        self._next_look = time.monotonic() + self._seconds
        self._used, self._has_answered = -math.inf, True

    def receive(self) -> Message:
        while True:
            if time.monotonic() > self._next_look:
                self._ask()
            # Short waits, because Windows does not deliver Ctrl-C during one.
            message = self._child.poll(0.2)
            if message and "seconds_used" not in message:
                return message
            if message:
                self._judge(message)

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
