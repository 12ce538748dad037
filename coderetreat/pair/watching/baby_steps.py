"""The clock for baby steps. It says when time is up, and leaves changing files to others."""

from dataclasses import dataclass

from coderetreat.session.story import Run

MINUTES = 2


@dataclass
class BabySteps:
    seconds: float
    last_green: Run | None = None
    deadline: float | None = None  # on the monotonic clock

    def saw_a_save(self, now: float) -> None:
        if self.last_green and self.deadline is None:
            self.deadline = now + self.seconds

    def saw_a_green(self, run: Run | None) -> None:
        """Stops the clock, and makes this run the one to go back to.

        The run is None if it could not be recorded. There is then nothing to go back to, because an
        older green would throw away work that had passed.
        """
        self.last_green, self.deadline = run, None

    def seconds_left(self, now: float) -> float | None:
        return None if self.deadline is None else max(0, self.deadline - now)
