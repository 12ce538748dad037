"""Which of the four rules of Life a pair's code meets so far.

A cell is live or dead, and has 0 to 8 live neighbours. The code is asked about all 18 cases.
"""

from dataclasses import dataclass
from enum import StrEnum

from coderetreat.life.errors import CodeError, NotWrittenError
from coderetreat.life.rules import CASES, lives
from coderetreat.life.solution import Solution

Case = tuple[bool, int]  # whether the cell is alive, and how many of its neighbours are
NEARLY = 3  # code that is wrong in at most this many cases is nearly Life


class Answer(StrEnum):
    LIVES = "lives"
    DIES = "dies"
    CRASHES = "crashes"
    NOT_WRITTEN = "not written"


@dataclass(frozen=True)
class LifeRule:
    text: str
    alive: bool
    counts: range


RULES = {
    "underpopulation": LifeRule(
        "a live cell with fewer than two live neighbours dies", True, range(2)
    ),
    "survival": LifeRule("a live cell with two or three lives on", True, range(2, 4)),
    "overpopulation": LifeRule("a live cell with more than three dies", True, range(4, 9)),
    "reproduction": LifeRule(
        "a dead cell with exactly three is born, and no other", False, range(9)
    ),
}


@dataclass(frozen=True)
class Progress:
    answers: tuple[Answer, ...]  # in the order of CASES

    def answer(self, alive: bool, neighbours: int) -> Answer:
        return self.answers[CASES.index((alive, neighbours))]

    def counts_that_live(self, *, alive: bool) -> frozenset[int]:
        return frozenset(count for count in range(9) if self.answer(alive, count) is Answer.LIVES)

    @property
    def wrong(self) -> list[Case]:
        """The cases that are written, and that crash or give the wrong answer."""
        right = (Answer.LIVES if lives(*case) else Answer.DIES for case in CASES)
        judged = zip(CASES, self.answers, right, strict=True)
        return [case for case, got, wanted in judged if got not in (wanted, Answer.NOT_WRITTEN)]

    @property
    def is_complete(self) -> bool:
        """Whether every case has an answer, right or not."""
        return set(self.answers) <= {Answer.LIVES, Answer.DIES}

    @property
    def has_unwritten_cases(self) -> bool:
        return Answer.NOT_WRITTEN in self.answers

    @property
    def is_nearly_life(self) -> bool:
        born, survives = self.counts_that_live(alive=False), self.counts_that_live(alive=True)
        return bool(born and survives) and born != survives and len(self.wrong) <= NEARLY

    @property
    def rules(self) -> dict[str, bool | None]:
        """Whether each of the four rules holds, or None for one that is not fully written yet."""

        def holds(rule: LifeRule) -> bool | None:
            cases = [(rule.alive, count) for count in rule.counts]
            if any(case in self.wrong for case in cases):
                return False
            if any(self.answer(*case) is Answer.NOT_WRITTEN for case in cases):
                return None
            return True

        return {name: holds(rule) for name, rule in RULES.items()}


def progress_of(solution: Solution) -> Progress:
    def answer(alive: bool, neighbours: int) -> Answer:
        try:
            return Answer.LIVES if solution.lives(alive, neighbours) else Answer.DIES
        except NotWrittenError:
            return Answer.NOT_WRITTEN
        except CodeError:
            return Answer.CRASHES

    return Progress(tuple(answer(*case) for case in CASES))
