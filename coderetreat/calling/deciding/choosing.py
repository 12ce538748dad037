"""Choosing among the candidates, and saying whether the choice is sure. Nothing else decides."""

from collections import defaultdict
from dataclasses import dataclass

from coderetreat.calling.reading import names
from coderetreat.calling.reading.outline import Definition, Outline
from coderetreat.calling.trying.candidates import Candidate, Fit, Origin


@dataclass(frozen=True)
class Choice:
    candidate: Candidate | None
    is_sure: bool
    rivals: list[Definition]  # other steps, which were not checked
    unwritten_step: Definition | None


def choose(candidates: list[Candidate], outline: Outline) -> Choice:
    """Picks the step or rule that the pair is working on, which may not be the most correct one.

    If `tick` is wrong and `tick_old` is right, checking `tick_old` would give a false pass.
    """
    ways = defaultdict(list)
    for each in candidates:
        ways[each.definition].append(each)
    claimants = [[way for way in each if _has_a_claim(way, outline)] for each in ways.values()]
    contenders = [max(each, key=_merit_of_a_way) for each in claimants if each]
    ranked = sorted(_standing(contenders, outline), key=lambda each: _rank(each, outline))[::-1]
    stub = next((each.definition for each in ranked[:1] if _is_unwritten(each)), None)
    passed_over = []
    if stub:
        passed_over = [way.definition for way in ranked if _is_another_attempt(way, stub)]
        ranked = [each for each in ranked if not each.abilities.has_world]
    if not ranked:
        return Choice(None, False, passed_over, stub)
    best, *others = ranked
    if disputant := next((each for each in others if _disputes(each, best, outline)), None):
        # The wrong one is offered, so that the guess cannot pass if it is saved as it is.
        return Choice(disputant, False, [best.definition], stub)
    rivals = [
        each.definition
        for each in contenders
        if each.abilities.has_world and best.abilities.has_world and not _is_unwritten(each)
        if not outline.are_linked(each.definition, best.definition)
    ]
    return Choice(best, _is_sure(best, contenders, outline), rivals + passed_over, stub)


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


def _merit_of_a_way(way: Candidate) -> tuple[object, ...]:
    """A sort key for the ways to call one function. A way that makes it right comes top."""
    is_understood = way.fit >= Fit.KNOWN_BUG
    is_a_rule_that_answers = not way.abilities.has_world and way.fit >= Fit.ANSWERS
    return (
        way.fit if is_understood else 0,
        is_understood and way.abilities.has_world,
        way.follows_their_tests,
        way.is_by_contract,
        is_a_rule_that_answers and way.definition.is_about_one_cell,
        way.fit,
        way.closeness,
    )


def _standing(contenders: list[Candidate], outline: Outline) -> list[Candidate]:
    """Where one contender calls another, keeps only the one that is their real step or rule."""

    def gives_way(one: Candidate, other: Candidate) -> bool:
        if one.abilities.has_world != other.abilities.has_world or one.origin > other.origin:
            return False
        if outline.wraps(other.definition, one.definition):
            return _is_the_real_one(other, one, outline)
        if outline.wraps(one.definition, other.definition):
            return not _is_the_real_one(one, other, outline)
        return False

    standing = [one for one in contenders if not any(gives_way(one, each) for each in contenders)]
    return standing or contenders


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


def _rank(each: Candidate, outline: Outline) -> tuple[object, ...]:
    definition, is_a_step = each.definition, each.abilities.has_world
    return (
        each.origin >= Origin.FLAG and not _is_unwritten(each),
        is_a_step,
        each.origin if each.fit > Fit.UNCALLED else Origin.SEARCH,
        outline.is_tested(definition) and (each.fit > Fit.UNCALLED or definition.is_stub),
        not definition.is_set_aside,
        each.fit,
        definition.sounds_like_a_step,
        each.closeness,
        -(definition.node.lineno if definition.node else 0),
    )


def _disputes(other: Candidate, best: Candidate, outline: Outline) -> bool:
    """Whether `best` is right, but `other` is a wrong step that the pair may just as well mean."""

    def claim(each: Candidate) -> tuple[object, ...]:
        definition = each.definition
        tested, named = outline.is_tested(definition), definition.sounds_like_a_step
        return each.origin, tested, not definition.is_set_aside, named

    is_a_wrong_step = other.abilities.has_world and Fit.UNCALLED < other.fit < Fit.EXACT
    is_a_wrong_step &= outline.decides(other.definition) or other.closeness > 0.5
    is_separate = not outline.are_linked(other.definition, best.definition)
    return best.fit is Fit.EXACT and is_a_wrong_step and is_separate and claim(other) >= claim(best)


def _is_sure(best: Candidate, contenders: list[Candidate], outline: Outline) -> bool:
    if best.fit is Fit.EXACT or best.is_by_contract or best.origin >= Origin.FLAG:
        return best.fit > Fit.UNCALLED
    steps = [each for each in contenders if each.abilities.has_world]
    inner = [each for each in steps if outline.wraps(best.definition, each.definition)]
    if best.abilities.has_world and not (
        best.looks_like_life or best.definition.sounds_like_a_step
    ):
        is_alone = all(outline.are_linked(best.definition, each.definition) for each in steps)
        if best.keeps_no_survivor or not is_alone:  # it may be a right part of a step to come
            return False
    if best.fit is Fit.KNOWN_BUG:  # but an untested wrapper round a right step may be a variation
        is_theirs = best.origin is Origin.NAME or outline.is_tested(best.definition)
        return is_theirs or all(each.fit < Fit.EXACT for each in inner)
    # A test of many generations shows how to call the loop, and not the step inside it.
    is_a_loop = any(best.definition.repeats(each.definition) for each in inner)
    return best.follows_their_tests and not is_a_loop


def _is_unwritten(each: Candidate) -> bool:
    return each.abilities.has_world and each.definition.is_stub


def _is_another_attempt(way: Candidate, stub: Definition) -> bool:
    """Whether it is a written step, so that the stub does not show that they have none."""
    step = way.definition
    is_written = way.abilities.has_world and not (step.is_stub or step.is_set_aside)
    return is_written and (way.looks_like_life or step.source is not stub.source)
