"""The clock of baby steps. It decides when a step is over; it touches no file."""

from dataclasses import dataclass

from coderetreat.pair.story.record import Run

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
        """A green that could not be recorded is no place to go back to, and nor is an older one."""
        self.last_green, self.deadline = run, None

    def seconds_left(self, now: float) -> float | None:
        return None if self.deadline is None else max(0, self.deadline - now)
