import io
from itertools import pairwise

import pytest

from coderetreat.catalogue.cards import cards
from coderetreat.catalogue.sessions import session
from coderetreat.life.pictures import picture
from coderetreat.life.rules import next_world
from coderetreat.publishing.handouts import chosen_cards, handout_called, handouts_page
from coderetreat.referee.constraints import BUILT_IN, rules_of
from coderetreat.referee.ruleset import Ruleset
from tool.helpers import opened, run, scrolls_sideways, write


@pytest.mark.parametrize(
    "arguments",
    [[], ["--strict"], ["--allow=if", "--allow=store"], ["--answers"], ["--answers", "--strict"]],
    ids=["all", "strict", "allow", "answers", "strict answers"],
)
def test_one_card_a_page_and_no_wider_than_a_phone(browser, arguments):
    pypdf = pytest.importorskip("pypdf")
    run("handouts", *arguments, "--output", "cards.html")
    with opened(browser, "cards.html", width=390) as page:
        assert not scrolls_sideways(page)
        for paper in ("A4", "Letter"):
            pages = pypdf.PdfReader(io.BytesIO(page.pdf(format=paper))).pages
            assert len(pages) == page.locator(".card").count() >= 15


def page_of(*names, answers=False, **rules):
    chosen = chosen_cards(names, answers=answers)
    return handouts_page(
        [handout_called(each, Ruleset(**rules)) for each in chosen], answers=answers
    )


def test_cards_hold_no_hints_answers_or_twists_until_asked():
    secrets = (
        "rule_map",
        "Zombies",
        session("no_conditionals").hints[0],
        "test_a_cell_meets_its_fate",
    )
    ordinary, answers = page_of(), page_of(answers=True)
    assert not any(secret in ordinary for secret in (*secrets, "live_set", "comprehension-filter"))
    assert all(secret in answers for secret in secrets)
    assert chosen_cards(("zombies", "no_grid"), answers=False) == ["zombies", "live_set"]
    assert "Did you mean ping_pong" in run("handouts", "pingpong", status=2).stderr


def under(heading, page):
    return page.partition(f"<h2>{heading}")[2].partition("<h2>")[0]


def test_a_strict_rule_is_offered_as_harder_and_never_as_allowed():
    card = page_of("tell_dont_ask")
    assert "field" in under("For a harder session", card)
    assert "field" not in under("Allowed", card) + under("Not allowed", card)
    assert "branching on a number" not in under("Allowed", page_of("polymorphic", strict=True))


def test_cards_follow_strict_and_allow_and_give_the_line_to_type():
    card = page_of("no_conditionals", strict=True, allow=("ternary", "store"))
    assert "assertion" in under("Not allowed", card)
    assert "ternary" in under("Allowed", card)
    assert "start no_conditionals --strict --allow ternary<" in card


def test_the_pictures_on_the_rules_card_obey_the_rules():
    for rule in cards()["rules"].rules:
        assert ((1, 1) in next_world(picture(rule["before"]))) == rule["lives"]
    for pattern in cards()["rules"].patterns:
        for before, after in pairwise(map(picture, pattern["phases"])):
            assert next_world(before) == after


def test_a_sheet_names_the_variants_and_prints_one_only_for_a_strict_session():
    standard, strict = (page_of("polymorphic", answers=True, strict=each) for each in (False, True))
    assert all(name in standard for name in ("polymorphic.on_a_grid", "polymorphic.branchless"))
    assert "branchless.py" not in standard
    assert "polymorphic/variants/branchless.py, at the strict level" in strict
    assert "polymorphic/__init__.py, at the standard level" in strict


def test_a_sheet_names_the_tiling_and_does_not_print_it():
    sheet = page_of("whole_board", answers=True)
    assert "Not printed: <code>tiling.py" in sheet
    assert "whole_board/tiling.py" not in sheet


@pytest.mark.parametrize(
    ("constraints", "allow", "words"),
    [
        (("no_conditionals", "no_loops"), (), "loop"),
        (("no_conditionals", "no_loops"), ("while",), "loop"),
        (("whole_board", "no_loops"), (), "loop"),
        (("polymorphic", "no_conditionals"), (), "branch"),
        (("immutable", "no_conditionals"), (), "branch"),
        (("immutable", "tell_dont_ask"), (), "returns"),
    ],
)
def test_a_card_does_not_allow_what_the_other_card_forbids(constraints, allow, words):
    first = session(constraints[0])
    assert words in " ".join(first.allowed(Ruleset(constraints[:1], allow=allow)))
    assert words not in " ".join(first.allowed(Ruleset(constraints, allow=allow)))


def test_overruled_lines_and_contradicted_cards_exist():
    every_rule = {rule.name for name in BUILT_IN for rule in rules_of(name)}
    for each in map(session, BUILT_IN):
        own = {*each.fine, *each.fine_unless_strict, *(rule.name for rule in rules_of(each.name))}
        assert set(each.overruled_by) <= own
        assert {rule for rules in each.overruled_by.values() for rule in rules} <= every_rule
    assert {name for card in cards().values() for name in card.contradicts} <= set(cards())


def test_without_output_it_replaces_only_its_own_file():
    run("handouts", "mob")
    run("handouts", "mute")
    mine = write("handouts.html", "my own cards")
    assert "--output" in run("handouts", status=2).stderr
    assert mine.read_bytes() == b"my own cards"
    run("handouts", "mob", "--output", mine)
    assert b"Mob" in mine.read_bytes()
    write(mine, handouts_page([], answers=False, generator="coderetreat day"))
    run("handouts", status=2)
