"""Where an outcome leaves the code: one verdict for a script, and one headline for a person."""

from enum import Enum

from coderetreat.checking.outcome import Obstacle, Outcome
from coderetreat.diagnosis.known_bugs import FOLLOWS_A_TWIST


class Standing(Enum):
    PASSED = "passed", "passed"
    RULE_IS_RIGHT = "passed", "passed, but only the rule was checked"
    RIGHT_SO_FAR = "passed", "right as far as it got"
    NOT_LIFE_YET = "failed", "not Life yet"
    PLAYS_A_TWIST = "failed", "not Life, but a twist"
    FAILED = "failed", "failed"
    UNFINISHED = "error", "unfinished"
    NOTHING_FOUND = "error", "nothing found to call"
    A_GUESS = "error", "not sure"
    ANOTHER_READING = "error", "no verdict on the twist"
    NOT_RUN = "error", "not run"
    ERROR = "error", "could not be run"

    def __init__(self, verdict: str, headline: str) -> None:
        self.verdict, self.headline = verdict, headline


STOPPED_BY = {
    Obstacle.NOT_RUN: Standing.NOT_RUN,
    Obstacle.UNFINISHED: Standing.UNFINISHED,
    Obstacle.NOTHING_FOUND: Standing.NOTHING_FOUND,
    Obstacle.ACCIDENT: Standing.ERROR,
}


def standing_of(outcome: Outcome) -> Standing:
    calling, tally, explanation = outcome.calling, outcome.tally, outcome.explanation
    if calling and calling.plays and not outcome.twist:
        return Standing.PLAYS_A_TWIST
    if calling and outcome.twist and tally.failed and not (calling.may_fail and tally.wrong):
        return Standing.ANOTHER_READING
    if outcome.is_a_guess:
        return Standing.A_GUESS
    if outcome.stop or not calling:
        return STOPPED_BY[outcome.stop.obstacle if outcome.stop else Obstacle.ACCIDENT]
    if explanation.progress and explanation.progress.has_unwritten_cases:
        return Standing.UNFINISHED
    # If it never answered, we may be calling it wrongly, unless their own tests call it so too.
    if not (tally.passed or tally.wrong or (tally.failed and calling.is_tested)):
        return Standing.ERROR
    if tally.failed:
        bug = explanation.diagnosis.id if explanation.diagnosis else ""
        named = {"wrong-rule": Standing.NOT_LIFE_YET, FOLLOWS_A_TWIST: Standing.PLAYS_A_TWIST}
        return named.get(bug, Standing.FAILED)
    if outcome.cut_short:
        return Standing.RIGHT_SO_FAR
    return Standing.PASSED if calling.abilities.has_world else Standing.RULE_IS_RIGHT
