"""Single key presses, on Windows and elsewhere."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ReadKey = Callable[[float], str]  # waits up to so many seconds; "" if no key came

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def keyboard() -> Iterator[ReadKey]:
        def read(seconds: float) -> str:
            deadline = time.monotonic() + seconds
            while not msvcrt.kbhit():
                if time.monotonic() >= deadline:
                    return ""
                time.sleep(0.01)
            return msvcrt.getwch()

        yield read

else:
    import select
    import termios
    import tty

    @contextmanager
    def keyboard() -> Iterator[ReadKey]:
        # Standard input may be the pattern, but the terminal we draw on can be read too.
        try:
            if os.isatty(0):
                terminal = os.dup(0)
            else:
                terminal = os.open(os.ttyname(1), os.O_RDONLY | os.O_NOCTTY)
        except OSError:
            yield _only_wait
            return

        def read(seconds: float) -> str:
            is_ready = select.select([terminal], [], [], seconds)[0]
            return os.read(terminal, 1).decode(errors="ignore") if is_ready else ""

        settings = termios.tcgetattr(terminal)
        try:
            tty.setcbreak(terminal, termios.TCSANOW)
            yield read
        finally:
            termios.tcsetattr(terminal, termios.TCSAFLUSH, settings)
            os.close(terminal)

    def _only_wait(seconds: float) -> str:
        time.sleep(seconds)
        return ""
