"""One way to call one function of theirs, and what trying it showed."""

from dataclasses import dataclass
from enum import IntEnum

from coderetreat.calling.reading.outline import Definition
from coderetreat.calling.worlds.containers import Container
from coderetreat.life.solution import Abilities

BLANK_ADAPTER = """\
def build(live, width, height):
    raise NotImplementedError("return your world, with these (x, y) alive")


def step(world):
    raise NotImplementedError("call {}, and return your next world")


def read(world):
    raise NotImplementedError("return the (x, y) that are alive in it")
"""


class Fit(IntEnum):
    """How well its answers fit Life."""

    UNCALLED = 0  # no way to call it was found
    CRASHES = 1
    ANSWERS = 2  # but not as Life does, nor as any bug that we know
    KNOWN_BUG = 3  # which includes a rule that is only half written
    EXACT = 4


class Origin(IntEnum):
    """How a function came to be tried. The higher the value, the more plainly the pair chose it."""

    SEARCH = 0
    NAME = 1  # it has one of the three names
    FLAG = 2  # --entry
    ADAPTER = 3


@dataclass(frozen=True)
class Candidate:
    definition: Definition
    adapter: str  # the source of a module that calls it in this way
    given: str  # what it is called on, in words
    abilities: Abilities
    fit: Fit
    closeness: float = 0  # of its answers to Life's, from 0 to 1
    looks_like_life: bool = False  # so nearly right that it can hardly be anything else
    keeps_no_survivor: bool = False  # no live cell lives on, so it may be only the births
    follows_their_tests: bool = False  # they call it just so, and we can read what it answers
    is_by_contract: bool = False  # it is called as one of the three names promises
    origin: Origin = Origin.SEARCH
    plays: str | None = None  # set if it plays exactly coloured_cells or three_dimensions
    container: Container | None = None  # the plain data that it is given, if that is all


def uncalled(definition: Definition) -> Candidate:
    """For a function that reads like a step, in case no way to call it is found."""
    adapter = BLANK_ADAPTER.format(definition.title)
    return Candidate(definition, adapter, "", Abilities(), Fit.UNCALLED)
