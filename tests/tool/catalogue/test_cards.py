"""What the built-in cards say, alone and beside one another."""

import html
import re
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

from coderetreat.catalogue.cards import ACTIVITY, TWIST, cards, cards_of_kind
from coderetreat.catalogue.sessions import session
from coderetreat.life.rules import GAMES, SPACE_OFFSETS
from coderetreat.life.worlds import OFFSETS
from coderetreat.publishing.handouts import Handout, handouts_page
from coderetreat.publishing.plan import BUILT_IN_PLANS, plan_text
from coderetreat.publishing.plan_reading import read_plan
from coderetreat.publishing.slides import slides_page
from coderetreat.referee.constraints import BUILT_IN, NO_CONSTRAINT, rules_of
from coderetreat.referee.ruleset import Ruleset
from coderetreat.session.settings import Settings
from coderetreat.session.starting import start
from tool.helpers import run, write

TELLTALES = {
    "zombies": r"zombie|undead|immortal|never dies|born again|(third|another|new) (kind|state)",
    "coloured_cells": r"colou?r|majority|parents",
    "hexagonal": r"hexagon|six neighbours|other shapes?|different rules?",
    "three_dimensions": r"dimension|\b[23]D\b|\bcubes?\b|third (axis|coordinate)",
    "wrap_around": r"\bwraps?\b|wrap_around|torus|opposite (edge|side)",
}
NUMBERS = {"two": 2, "three": 3, "four": 4}


def words_on(page):
    without_code = re.sub(r"(?s)<(style|script).*?</\1>", "", page)
    return html.unescape(re.sub(r"<[^>]*>", " ", without_code))


def spoilers_in(text):
    pattern = "|".join([*TELLTALES.values(), "live_set"])
    return [found[0] for found in re.finditer(pattern, text, re.IGNORECASE)]


def handouts_of(settings):
    of_sessions = [Handout(about, settings=settings) for about in settings.sessions]
    of_cards = [Handout(card=card, settings=settings) for card in settings.cards]
    return words_on(handouts_page(of_sessions + of_cards, answers=False))


def readme_of(settings):
    start(Path("pair"), settings)
    return Path("pair/README.md").read_text(encoding="utf-8")


def built_in_plan(name):
    return read_plan(plan_text(name), name)


@pytest.mark.parametrize("name", cards_of_kind(TWIST))
def test_the_telltale_words_do_tell_of_their_twist(name):
    assert re.search(TELLTALES[name], cards()[name].title, re.IGNORECASE)


@pytest.mark.parametrize("name", [NO_CONSTRAINT, *BUILT_IN])
def test_no_session_hints_at_any_twist(name):
    settings = Settings(Ruleset((name,) if name in BUILT_IN else ()))
    texts = [handouts_of(settings), readme_of(settings), session(name).ask]
    texts += [run("hint", number, cwd="pair").stdout for number in (1, 2, 3)]
    texts += [rule.message() for rule in rules_of(name)]
    assert spoilers_in("\n".join(texts)) == []


def test_no_activity_hints_at_any_twist():
    settings = Settings(activities=tuple(cards_of_kind(ACTIVITY)))
    assert spoilers_in(handouts_of(settings) + readme_of(settings)) == []


@pytest.mark.parametrize("name", BUILT_IN_PLANS)
def test_a_built_in_day_gives_nothing_away_but_on_the_slides_of_a_twist(name):
    plan = built_in_plan(name)
    untwisted = replace(plan, sessions=[replace(planned, twist=None) for planned in plan.sessions])
    run("day", name, "--dir", "day")
    handouts = Path("day/handouts.html").read_text(encoding="utf-8")
    slides = slides_page(untwisted, "test")
    assert spoilers_in(words_on(handouts) + words_on(slides)) == []
    assert "live_set" not in handouts + slides


@pytest.mark.parametrize("constraints", list(combinations(BUILT_IN, 2)), ids=" + ".join)
def test_no_card_offers_as_harder_a_line_that_the_other_card_bans(constraints):
    ruleset = Ruleset(constraints)
    banned = {rule.what for name in constraints for rule in ruleset.in_force(name)}
    assert banned.isdisjoint(rule.what for name in constraints for rule in ruleset.harder(name))


@pytest.mark.parametrize(
    ("name", "other", "allow", "harder"),
    [
        ("immutable", "no_loops", (), ["rebinding"]),
        ("immutable", "no_conditionals", (), ["rebinding", "loop"]),
        ("polymorphic", "no_conditionals", (), []),
        ("polymorphic", "no_conditionals", ("ternary",), ["branch"]),
        ("no_primitives", "tell_dont_ask", (), []),
        ("no_primitives", "immutable", (), ["primitive-return"]),
    ],
)
def test_a_rule_is_harder_only_if_it_bans_something_more(name, other, allow, harder):
    assert [rule.name for rule in Ruleset((name, other), allow=allow).harder(name)] == harder


def test_the_last_session_for_regulars_lists_loops_once():
    settings = built_in_plan("regulars").sessions[-1].settings
    for text in (handouts_of(settings), readme_of(settings)):
        assert text.count("a for or while statement") == 1


def test_no_primitives_leaves_return_values_to_the_strict_level():
    assert "as arguments" in session("no_primitives").constraint


@pytest.mark.parametrize(
    ("name", "constraints", "activities", "line"),
    [
        ("short_functions", (), ("mute",), "a documentation comment"),
        ("short_functions", (), ("tdd_as_if_you_meant_it",), "as many functions as you like"),
        ("no_conditionals", ("whole_board",), (), "a plain loop over everything"),
        ("polymorphic", ("whole_board",), (), "branching on a number of neighbours"),
        ("whole_board", ("no_conditionals",), (), "a loop that does not go from cell to cell"),
    ],
)
def test_no_card_allows_what_the_rest_of_its_session_bans(name, constraints, activities, line):
    assert line in handouts_of(Settings(Ruleset((name,))))
    together = Settings(Ruleset((name, *constraints)), activities)
    assert line not in handouts_of(together) + readme_of(together)


def test_a_rule_that_is_switched_off_is_not_allowed_while_a_wider_one_bans_it():
    standard = Ruleset(("polymorphic",), allow=("state-flag",))
    assert session("polymorphic").switched_off(standard)
    assert not session("polymorphic").switched_off(replace(standard, strict=True))


def test_lines_and_the_cards_that_overrule_them_exist():
    for about in map(session, BUILT_IN):
        for line, names in about.overruled_by_cards.items():
            assert line in (*about.fine, *about.fine_unless_strict)
            assert set(names) <= {*BUILT_IN, *cards_of_kind(ACTIVITY)}


def test_no_card_gives_a_rule_in_notation():
    assert not re.search(r"B\d+/S\d+", repr(list(cards().values())))


def counts_in(card, opening):
    (step,) = (step for step in card.steps if step.startswith(opening))
    return numbers_in(step)


def numbers_in(text):
    return {NUMBERS[word] for word in re.findall(r"\w+", text) if word in NUMBERS}


@pytest.mark.parametrize(
    ("name", "middle", "neighbours"),
    [
        ("hexagonal", (0, 0), sorted(set(OFFSETS) - {(1, -1), (-1, 1)})),
        ("three_dimensions", (0, 0, 0), SPACE_OFFSETS),
    ],
)
def test_the_rule_in_words_is_the_rule_that_is_played(name, middle, neighbours):
    def counts_that_give_life(*also_live):
        worlds = [{*neighbours[:count], *also_live} for count in range(len(neighbours) + 1)]
        after = [next(GAMES[name].play(frozenset(world))) for world in worlds]
        return {count for count, world in enumerate(after) if middle in world}

    assert counts_in(cards()[name], "A dead cell") == counts_that_give_life()
    assert counts_in(cards()[name], "A live cell") == counts_that_give_life(middle)
    born, lives_on = cards()[name].lead.partition("is born")[2].split("lives on")
    assert numbers_in(born) == counts_that_give_life()
    assert numbers_in(lives_on) == counts_that_give_life(middle)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("evil_coder", "Play ping-pong"),
        ("literate", "the code itself read like sentences"),
        ("code_swap", "This is a variation: the usual swap comes between two sessions"),
    ],
)
def test_the_sheet_gives_the_activity_that_regulars_know_or_says_how_ours_differs(name, words):
    run("day", write("my.toml", f'version = 1\n[[session]]\nactivity = "{name}"'), "--dir", "day")
    assert words in Path("day/facilitator.html").read_text(encoding="utf-8")
