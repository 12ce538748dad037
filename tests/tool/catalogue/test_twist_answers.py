import re
import shutil
import subprocess
from collections import Counter
from itertools import product
from pathlib import Path
from types import ModuleType

import pytest

from answer_checks.running import run_pytest
from coderetreat.catalogue.kata_diffs import applied, twist_answer, twist_file
from coderetreat.catalogue.kata_solutions import TwistedKata
from coderetreat.catalogue.katas import MODEL_ANSWERS, kata_folder, main_answers
from coderetreat.life.errors import NotApplicableError
from coderetreat.life.pictures import picture
from coderetreat.life.rules import GAMES, HEXAGONAL_OFFSETS, SPACE_OFFSETS, next_world
from coderetreat.life.solution import Abilities, Extent, Solution
from coderetreat.life.worlds import OFFSETS, Board, around
from coderetreat.publishing.twist_costs import cost_to_kata
from life_specs.plugin import HANDED_IN, TWIST_SPECS
from tool.helpers import ROOT, run, run_json

TWISTED = [name for name in MODEL_ANSWERS if name != "whole_board"]


def counting(offsets, birth, survival):
    def game(world):
        while True:
            near = (tuple(map(sum, zip(c, o, strict=True))) for c in world for o in offsets)
            counts = Counter(near).items()
            world = frozenset(c for c, n in counts if n in (survival if c in world else birth))
            yield world

    return game


def undead(counted=True, immortal=True, memory=1000, crowd=9, shared_graves=None):
    def game(world):
        deaths, zombies = [] if shared_graves is None else shared_graves, frozenset()
        while True:
            after = next_world(world if counted else world - zombies)
            if immortal:
                after |= {cell for cell in zombies if len(world & set(around(cell))) < crowd}
            zombies = after & zombies.union(*deaths[-memory:])
            deaths.append(world - after)
            yield (world := after)

    return game


def colouring(newborn, survivor=lambda own, _: own):
    def game(world):
        def colour(cell):
            parents = [world[near] for near in around(cell) if near in world]
            return survivor(world[cell], parents) if cell in world else newborn(parents)

        while True:
            yield (world := {cell: colour(cell) for cell in next_world(frozenset(world))})

    return game


def wrapping(place):
    """`place` says where on the board a neighbour is."""

    def game(world, board):
        while True:
            counts = Counter(place(*near, board) for cell in world for near in around(cell))
            live = (cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in world))
            yield (world := board.box.clip(live))

    return game


def commonest(colours):
    return max(colours, key=colours.count)


OTHER_DIAGONAL = [(-x, y) for x, y in HEXAGONAL_OFFSETS]
NO_CORNERS = [each for each in SPACE_OFFSETS if not all(each)]
RIGHT = {
    "zombies": undead(),
    "coloured_cells": colouring(commonest),
    "hexagonal": counting(HEXAGONAL_OFFSETS, {2}, {3, 4}),
    "three_dimensions": counting(SPACE_OFFSETS, {4}, {4}),
    "wrap_around": wrapping(lambda x, y, board: (x % board.width, y % board.height)),
}
NEAR_MISSES = {
    "zombies: plain Life": undead(immortal=False),
    "zombies: they do not count": undead(counted=False),
    "zombies: graves last one generation": undead(memory=1),
    "zombies: graves last three generations": undead(memory=3),
    "zombies: a crowd kills them": undead(crowd=4),
    "zombies: graves outlast the run": undead(shared_graves=[]),
    "coloured_cells: the first parent decides": colouring(lambda parents: parents[0]),
    "coloured_cells: one red parent is enough": colouring(max),
    "coloured_cells: the minority decides": colouring(lambda p: min(p, key=p.count)),
    "coloured_cells: survivors change": colouring(commonest, lambda _, near: commonest(near)),
    "hexagonal: the other diagonal": counting(OTHER_DIAGONAL, {2}, {3, 4}),
    "hexagonal: eight neighbours": counting(OFFSETS, {2}, {3, 4}),
    "hexagonal: B3/S23": counting(HEXAGONAL_OFFSETS, {3}, {2, 3}),
    "hexagonal: B26/S34": counting(HEXAGONAL_OFFSETS, {2, 6}, {3, 4}),
    "hexagonal: B2/S345": counting(HEXAGONAL_OFFSETS, {2}, {3, 4, 5}),
    "three_dimensions: B3/S4": counting(SPACE_OFFSETS, {3}, {4}),
    "three_dimensions: B4/S45": counting(SPACE_OFFSETS, {4}, {4, 5}),
    "three_dimensions: no corners": counting(NO_CORNERS, {4}, {4}),
    "three_dimensions: it counts itself": counting(list(product((-1, 0, 1), repeat=3)), {4}, {4}),
    "wrap_around: dead edges": wrapping(lambda x, y, board: (x, y)),
    "wrap_around: only sideways": wrapping(lambda x, y, board: (x % board.width, y)),
    "wrap_around: sides exchanged": wrapping(lambda x, y, on: (x % on.height, y % on.width)),
    "wrap_around: only squares": wrapping(lambda x, y, on: (x % on.width, y % on.width)),
    "coloured_cells: only two": colouring(lambda p: "red" if p.count("red") > 1 else "blue"),
}


def status_of_specs(twist, game):
    class Played(Solution):
        abilities = Abilities(Extent.ANY_BOARD, wraps=True) if GAMES[twist].wraps else Abilities()

        def generations(self, world, board=None):
            return game(world, board) if board else game(world)

    handed_in = ModuleType(HANDED_IN)
    handed_in.solution = Played()
    return run_pytest(TWIST_SPECS / f"test_{twist}.py", "-x", "--tb=no", plugins=[handed_in])[0]


@pytest.mark.parametrize("twist", GAMES)
def test_the_specs_pass_the_reference_and_the_game_from_which_the_near_misses_are_made(twist):
    assert status_of_specs(twist, GAMES[twist].play) == pytest.ExitCode.OK
    assert status_of_specs(twist, RIGHT[twist]) == pytest.ExitCode.OK


@pytest.mark.parametrize("miss", NEAR_MISSES)
def test_the_specs_reject_a_near_miss(miss):
    twist = miss.partition(":")[0]
    assert status_of_specs(twist, NEAR_MISSES[miss]) == pytest.ExitCode.TESTS_FAILED


def test_zombies_and_hexagons_know_a_boards_edges():
    assert next(GAMES["zombies"].play(picture("OOO"), Board(3, 3))) == picture(".O .O")
    assert next(GAMES["hexagonal"].play(picture("OO"), Board(4, 4))) == {(1, 1)}
    assert next(GAMES["hexagonal"].play(picture("OO"), Board(4, 4, wraps=True))) == {(1, 1), (0, 3)}


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
@pytest.mark.parametrize(("kata", "twist"), list(product(TWISTED, GAMES)))
def test_each_kata_answers_each_twist_with_a_diff_that_git_applies_alike(kata, twist):
    answer = twist_answer(kata, twist)
    folder = Path(shutil.copytree(kata_folder(kata), f"katas/{kata}"))
    subprocess.run(["git", "apply", twist_file(kata, twist)], check=True)
    assert answer.after == {name: (folder / name).read_text("utf-8") for name in answer.after}
    assert all(answer.after[name] != text for name, text in answer.before.items())
    assert answer.cost.endswith(".")


def test_a_twist_alone_runs_every_kata_that_has_it_and_none_of_lifes_specs(monkeypatch):
    monkeypatch.chdir(ROOT)
    status, listed = run_pytest("--co", "--twist", "zombies")
    assert status == pytest.ExitCode.OK
    assert {line.partition("::")[0] for line in listed.splitlines() if "::" in line} == {
        "tests/life_specs/twists/test_zombies.py",
        *(f"katas/{kata}/twists/zombies.diff" for kata in TWISTED),
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--kata whole_board --twist zombies", "whole_board has no answer to zombies"),
        ("--kata immutable.ladder --twist zombies", "is a variant, and answers no twist"),
        ("--twist zombie", "Did you mean zombies?"),
    ],
)
def test_pytest_says_why_a_twist_cannot_be_run(arguments, message, monkeypatch):
    monkeypatch.chdir(ROOT)
    status, said = run_pytest(*arguments.split())
    assert status == pytest.ExitCode.USAGE_ERROR
    assert message in said
    assert "Traceback" not in said


def test_a_diff_still_applies_once_an_editor_has_trimmed_its_lines():
    diff = "--- a/life.py\n+++ b/life.py\n@@ -1,3 +1,3 @@\n one\n\n-two\n+three\n\n"
    assert applied(diff, {"life.py": "one\n\ntwo\n"}, "mine") == {"life.py": "one\n\nthree\n"}


def test_a_twisted_answer_refuses_a_board_on_which_it_would_forget_its_graves():
    with pytest.raises(NotApplicableError):
        TwistedKata("live_set", GAMES["zombies"]).step(picture("OOO"), Board(3, 3))


@pytest.mark.parametrize(("kata", "twist"), list(product(TWISTED, GAMES)))
def test_no_answer_wraps_an_untouched_life_and_its_adapter_knows_no_rule(kata, twist):
    assert cost_to_kata(kata, twist).change.definitions_changed
    adapter = twist_answer(kata, twist).after.get("adapter.py", "")
    assert not re.search(r"neighbours|around|%|mode\(", adapter.replace("wrap_around", ""))


def test_a_diff_applies_wherever_its_context_fits():
    answer = twist_answer("live_set", "hexagonal")
    diff = twist_file("live_set", "hexagonal").read_text(encoding="utf-8")
    commented = {name: f"# A new comment.\n{text}" for name, text in answer.before.items()}
    expected = {name: f"# A new comment.\n{text}" for name, text in answer.after.items()}
    assert applied(diff, commented, "mine") == expected


def test_of_two_places_that_fit_a_diff_takes_the_nearer():
    diff = "--- a/life.py\n+++ b/life.py\n@@ -4 +4 @@\n-x\n+y\n"
    assert applied(diff, {"life.py": "x\na\nb\nc\nx\n"}, "mine") == {"life.py": "x\na\nb\nc\ny\n"}


@pytest.mark.parametrize(("kata", "twist"), list(product(TWISTED, GAMES)))
def test_no_answer_moves_its_entry_point_into_an_adapter(kata, twist):
    answer = twist_answer(kata, twist)
    assert "def next_gen" in answer.after["__init__.py"]
    assert ("adapter.py" in answer.after) == (kata == "first_attempt" or twist == "zombies")


@pytest.mark.parametrize(
    ("twist", "kata", "edited"),
    [
        ("zombies", "no_primitives", {"World.__init__", "World.__eq__", "World.evolved"}),
        ("zombies", "polymorphic", {"LiveCell.fate", "next_generation"}),
        ("coloured_cells", "live_set", {"World", "next_generation"}),
        ("hexagonal", "no_primitives", {"Position.neighbours", "NeighbourCount.fate_of"}),
        ("hexagonal", "polymorphic", {"around", "LiveCell.fate", "DeadCell.fate"}),
        ("three_dimensions", "live_set", {"Cell", "next_generation", "neighbours"}),
        ("wrap_around", "first_attempt", {"is_alive"}),
        ("wrap_around", "live_set", {"next_generation", "neighbour_counts"}),
    ],
)
def test_an_answer_changes_where_its_lesson_says(twist, kata, edited):
    assert set(cost_to_kata(kata, twist).change.definitions_changed) == edited


def test_with_a_twist_compare_shows_the_first_attempt_first_and_only_the_twists_table():
    listed = run_json("compare", "--twist", "wrap_around", "--no-run")
    assert [entry["target"] for entry in listed] == main_answers()
    assert (listed[0]["change"]["code_added"], listed[0]["violations"]) == (1, [])
    said = run("compare", "first_attempt", "live_set", "--twist", "wrap_around").stdout
    assert (said.count("solution"), said.count(" met")) == (1, 2)
