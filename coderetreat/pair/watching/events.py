"""What `watch` has to tell the pair."""

from dataclasses import dataclass

from coderetreat.pair.watching.results import Result
from coderetreat.referee.judging import Remarks
from coderetreat.session.restoring import Restored


@dataclass(frozen=True)
class Running:
    """A run has begun, so the last verdict is out of date."""


@dataclass(frozen=True)
class Verdict:
    result: Result
    remarks: Remarks
    strip: str  # a mark for each run so far
    slip: str | None = None  # what is wrong with coderetreat.toml


@dataclass(frozen=True)
class Countdown:
    seconds: int


@dataclass(frozen=True)
class Reverted:
    discarded: int  # the number of the run whose changes were thrown away
    files: Restored


@dataclass(frozen=True)
class NotRecorded:
    why: str


Event = Running | Verdict | Countdown | Reverted | NotRecorded
