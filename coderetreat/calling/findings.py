"""What trying a function showed, and choosing the one that is really theirs."""

from dataclasses import dataclass
from enum import IntEnum

from coderetreat.calling.outline import Definition, Outline
from coderetreat.life.abilities import Abilities

# Likenesses below any answer's: it changed nothing; it crashed on the way; it crashed at once.
INERT, BROKE_DOWN, REFUSED = 0, -1, -2


class Grade(IntEnum):
    UNCALLED = 0
    CRASHES = 1
    ANSWERS = 2  # but not as Life, nor as any bug that we know
    KNOWN_BUG = 3
    EXACT = 4


@dataclass(frozen=True)
class Finding:
    """The best way found to call one function."""

    definition: Definition
    grade: Grade
    adapter: str
    given: str  # what it was called on, in words
    abilities: Abilities
    likeness: float = 0  # to Life: 1 if exact

    @property
    def is_close(self) -> bool:
        """An unrelated world of the same density would score about a quarter."""
        return self.abilities.has_world and self.grade is Grade.ANSWERS and self.likeness > 0.5


@dataclass(frozen=True)
class Choice:
    finding: Finding
    is_sure: bool
    rivals: list[Definition]


def choose(candidates: list[Finding], outline: Outline) -> Choice | None:
    """A right helper or a right old copy must not stand in for the step that they are writing."""
    standing = [
        each
        for each in candidates
        if not any(_outranks(other, each, outline) for other in candidates if other is not each)
    ]
    ranked = sorted(standing or candidates, key=lambda each: _merit(each, outline), reverse=True)
    if not ranked:
        return None
    best, others = ranked[0], ranked[1:]
    disputing = [other for other in others if _disputes(other, best, outline)]
    best = next(iter(disputing), best)  # so that the guess, if it is saved, does not pass
    rivals = [
        each.definition
        for each in candidates
        if each is not best and each.grade >= Grade.ANSWERS and not _are_linked(each, best, outline)
    ]
    return Choice(best, best.grade >= Grade.KNOWN_BUG and not disputing, rivals)


def _outranks(one: Finding, other: Finding, outline: Outline) -> bool:
    ours, theirs = one.definition, other.definition
    is_outer = outline.calls(ours, theirs) and not outline.calls(theirs, ours)
    is_inner = outline.calls(theirs, ours) and not is_outer
    if is_outer:
        only_shows_or_repeats = outline.is_for_display(ours) or ours.repeats(theirs)
        is_plausible = one.grade > Grade.UNCALLED or outline.is_tested(ours)
        is_as_good = one.grade >= max(other.grade, Grade.KNOWN_BUG)
        return (is_as_good or is_plausible) and not only_shows_or_repeats
    if is_inner:
        is_only_used = outline.is_for_display(theirs) or theirs.repeats(ours)
        return is_only_used and one.grade >= max(other.grade, Grade.KNOWN_BUG)
    if outline.is_tested(ours) != outline.is_tested(theirs):
        return outline.is_tested(ours)
    return theirs.is_set_aside and not ours.is_set_aside


def _merit(finding: Finding, outline: Outline) -> tuple[object, ...]:
    definition = finding.definition
    line = definition.node.lineno if definition.node else 0
    return (
        finding.grade,
        outline.is_tested(definition),
        definition.sounds_like_a_step,
        finding.likeness,
        -line,
    )


def _disputes(other: Finding, best: Finding, outline: Outline) -> bool:
    """Two steps with an equal claim, of which only one is right."""
    is_an_attempt = (
        other.grade in (Grade.CRASHES, Grade.ANSWERS)
        and other.likeness > REFUSED
        and other.abilities.has_world
        and outline.decides_for_many(other.definition)
    )
    is_wrong = other.grade is Grade.KNOWN_BUG or other.is_close or is_an_attempt
    is_better_named = best.definition.sounds_like_a_step > other.definition.sounds_like_a_step
    is_a_rival = not _are_linked(other, best, outline)
    return best.grade is Grade.EXACT and is_wrong and is_a_rival and not is_better_named


def _are_linked(one: Finding, other: Finding, outline: Outline) -> bool:
    pair = one.definition, other.definition
    return outline.calls(*pair) or outline.calls(*reversed(pair))
