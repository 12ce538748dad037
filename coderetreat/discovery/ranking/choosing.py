"""Choosing among the candidates, and saying whether the choice is sure. Nothing else decides."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from coderetreat.discovery.reading import names
from coderetreat.discovery.reading.outline import Definition, Outline
from coderetreat.discovery.trials.candidates import Candidate, Fit, Origin


@dataclass(frozen=True)
class Choice:
    candidate: Candidate | None
    is_sure: bool
    rivals: list[Definition]  # other steps, which were not checked
    unwritten_step: Definition | None

    @property
    def is_a_sure_step(self) -> bool:
        return bool(self.is_sure and self.candidate and self.candidate.abilities.has_world)


class WayMerits(NamedTuple):
    """What tells apart the ways to call one function, most important first."""

    understood_fit: int  # 0 unless it is exact or a known bug
    is_an_understood_step: bool
    follows_their_tests: bool
    is_by_contract: bool
    answers_for_one_cell: bool
    fit: Fit
    closeness: float


class Rank(NamedTuple):
    """What tells apart different functions, most important first."""

    is_asked_for_and_written: bool
    is_a_step: bool
    origin: Origin
    is_tested: bool
    is_in_use: bool
    fit: Fit
    sounds_like_a_step: bool
    closeness: float
    minus_its_line: int  # the earlier in its file, the better


def choose(candidates: list[Candidate], outline: Outline) -> Choice:
    """Picks the step or rule that the pair is working on, which may not be the most correct one.

    If `tick` is wrong and `tick_old` is right, checking `tick_old` would give a false pass.
    """
    contenders = _best_way_to_call_each(candidates, outline)
    remaining = _without_those_that_give_way(contenders, outline)
    ranked = sorted(remaining, key=lambda way: _rank(way, outline))[::-1]
    stub = ranked[0].definition if ranked and _is_unwritten(ranked[0]) else None
    passed_over = []
    if stub:
        passed_over = [way.definition for way in ranked if _is_another_attempt(way, stub)]
        ranked = [way for way in ranked if not way.abilities.has_world]
    if not ranked:
        return Choice(None, False, passed_over, stub)
    best, *others = ranked
    for other in others:
        if _disputes(other, best, outline):
            # The wrong one is offered, so that the guess cannot pass if it is saved as it is.
            return Choice(other, False, [best.definition], stub)
    rivals = [
        way.definition
        for way in contenders
        if way.abilities.has_world and best.abilities.has_world and not _is_unwritten(way)
        if not outline.are_linked(way.definition, best.definition)
    ]
    return Choice(best, _is_sure(best, contenders, outline), rivals + passed_over, stub)


def _best_way_to_call_each(candidates: list[Candidate], outline: Outline) -> list[Candidate]:
    """One for each function that may be their step or rule."""
    ways_to_call = defaultdict(list)
    for way in candidates:
        ways_to_call[way.definition].append(way)
    best = []
    for ways in ways_to_call.values():
        if claimants := [way for way in ways if _has_a_claim(way, outline)]:
            best.append(max(claimants, key=_merit_of_a_way))
    return best


def _has_a_claim(way: Candidate, outline: Outline) -> bool:
    """Whether it may be their step or rule: it behaves like Life, or reads as meant to."""
    definition = way.definition
    if way.looks_like_life or way.is_by_contract:
        return True
    if way.abilities.has_world:
        if way.origin >= Origin.NAME or (way.follows_their_tests and definition.sounds_like_a_step):
            return True
        return outline.may_be_a_step(definition)
    is_about_the_rules = definition.is_about_one_cell or outline.decides(definition)
    is_tested_as_one = way.follows_their_tests and is_about_the_rules
    is_a_part = names.sounds_like_part_of_the_rules(definition.name)
    is_named = way.origin >= Origin.NAME or names.sounds_like_a_rule(definition.name)
    # Under a name that tells us nothing, true may mean that the cell dies.
    is_the_right_way_up = way.closeness > 0.5 and not way.keeps_no_survivor
    return is_named or (is_tested_as_one and is_the_right_way_up and not is_a_part)


def _merit_of_a_way(way: Candidate) -> WayMerits:
    """A way that makes the function right comes top."""
    is_understood = way.fit >= Fit.KNOWN_BUG
    is_a_rule_that_answers = not way.abilities.has_world and way.fit >= Fit.ANSWERS
    return WayMerits(
        understood_fit=way.fit if is_understood else 0,
        is_an_understood_step=is_understood and way.abilities.has_world,
        follows_their_tests=way.follows_their_tests,
        is_by_contract=way.is_by_contract,
        answers_for_one_cell=is_a_rule_that_answers and way.definition.is_about_one_cell,
        fit=way.fit,
        closeness=way.closeness,
    )


def _without_those_that_give_way(contenders: list[Candidate], outline: Outline) -> list[Candidate]:
    """Where one contender calls another, keeps only the one that is their real step or rule."""

    def gives_way(one: Candidate, other: Candidate) -> bool:
        if one.abilities.has_world != other.abilities.has_world or one.origin > other.origin:
            return False
        if outline.wraps(other.definition, one.definition):
            return _is_the_real_one(other, one, outline)
        if outline.wraps(one.definition, other.definition):
            return not _is_the_real_one(one, other, outline)
        return False

    remaining = [
        one for one in contenders if not any(gives_way(one, other) for other in contenders)
    ]
    return remaining or contenders


def _is_the_real_one(outer: Candidate, inner: Candidate, outline: Outline) -> bool:
    """Whether to check `outer`, and not the `inner` function that it calls.

    Usually so. The exceptions are an outer function that only repeats or displays a good step, and
    one that fits Life worse while neither its name nor their tests suggest that it is the step.
    """
    if inner.fit < Fit.KNOWN_BUG:
        return outer.fit >= inner.fit or outline.is_tested(outer.definition)
    if outer.definition.repeats(inner.definition) or outer.definition.is_for_display:
        return outer.fit > inner.fit
    # If their tests pass the outer one something else, such as a history, it is not the step.
    is_tested_so = outline.is_tested(outer.definition) and (
        outer.follows_their_tests or not inner.definition.sounds_like_a_step
    )
    is_their_step = is_tested_so or outer.definition.sounds_like_a_step
    # An outer step that crashes is still chosen, or its right helper would pass in its place.
    least = Fit.CRASHES if inner.fit is Fit.EXACT else Fit.ANSWERS
    return outer.fit >= inner.fit or (is_their_step and outer.fit >= least)


def _rank(way: Candidate, outline: Outline) -> Rank:
    definition, was_called = way.definition, way.fit > Fit.UNCALLED
    return Rank(
        is_asked_for_and_written=way.origin >= Origin.FLAG and not _is_unwritten(way),
        is_a_step=way.abilities.has_world,
        origin=way.origin if was_called else Origin.SEARCH,
        is_tested=outline.is_tested(definition) and (was_called or definition.is_stub),
        is_in_use=not definition.is_set_aside,
        fit=way.fit,
        sounds_like_a_step=definition.sounds_like_a_step,
        closeness=way.closeness,
        minus_its_line=-definition.node.lineno if definition.node else 0,
    )


def _disputes(other: Candidate, best: Candidate, outline: Outline) -> bool:
    """Whether `best` is right, but `other` is a wrong step that the pair may just as well mean."""

    def claim(way: Candidate) -> tuple[object, ...]:
        definition = way.definition
        tested, named = outline.is_tested(definition), definition.sounds_like_a_step
        return way.origin, tested, not definition.is_set_aside, named

    is_a_wrong_step = other.abilities.has_world and Fit.UNCALLED < other.fit < Fit.EXACT
    if best.origin is Origin.NAME and is_used_instead(other.definition, best.definition, outline):
        return best.fit is Fit.EXACT and is_a_wrong_step
    is_a_wrong_step &= outline.decides(other.definition) or other.closeness > 0.5
    is_separate = not outline.are_linked(other.definition, best.definition)
    return best.fit is Fit.EXACT and is_a_wrong_step and is_separate and claim(other) >= claim(best)


def is_used_instead(step: Definition, named: Definition, outline: Outline) -> bool:
    """Whether their tests call this step, which is neither part of `named` nor a loop round it."""
    is_related = step is named or outline.wraps(named, step) or step.repeats(named)
    is_written = outline.may_be_a_step(step) and not (step.is_stub or step.is_set_aside)
    return is_written and outline.is_tested(step) and not is_related


def _is_sure(best: Candidate, contenders: list[Candidate], outline: Outline) -> bool:
    if best.may_be_a_growing_board:  # the specs of the plane may not apply to it
        return False
    if best.fit is Fit.EXACT or best.is_by_contract or best.origin >= Origin.FLAG:
        return best.fit > Fit.UNCALLED
    steps = [way for way in contenders if way.abilities.has_world]
    inner = [step for step in steps if outline.wraps(best.definition, step.definition)]
    seems_a_whole_step = best.looks_like_life or best.definition.sounds_like_a_step
    if best.abilities.has_world and not seems_a_whole_step:
        is_alone = all(outline.are_linked(best.definition, step.definition) for step in steps)
        if best.keeps_no_survivor or not is_alone:  # it may be a right part of a step to come
            return False
    if best.fit is Fit.KNOWN_BUG:  # but an untested wrapper round a right step may be a variation
        is_theirs = best.origin is Origin.NAME or outline.is_tested(best.definition)
        return is_theirs or all(step.fit < Fit.EXACT for step in inner)
    # A test of many generations shows how to call the loop, and not the step inside it.
    is_a_loop = any(best.definition.repeats(step.definition) for step in inner)
    return best.follows_their_tests and not is_a_loop


def _is_unwritten(way: Candidate) -> bool:
    return way.abilities.has_world and way.definition.is_stub


def _is_another_attempt(way: Candidate, stub: Definition) -> bool:
    """Whether it is a written step, so that the stub does not show that they have none."""
    step = way.definition
    is_written = way.abilities.has_world and not (step.is_stub or step.is_set_aside)
    return is_written and (way.looks_like_life or step.source is not stub.source)
