import ast
import dis
import inspect
import re
import sys
from importlib import import_module
from types import CodeType

import pytest
from hypothesis import given
from hypothesis import strategies as st

from answer_checks import OURS
from answer_checks.running import run_pytest
from coderetreat import grid
from coderetreat.catalogue.kata_diffs import steps_of
from coderetreat.catalogue.kata_solutions import Kata
from coderetreat.catalogue.katas import (
    MODEL_ANSWERS,
    answer_file,
    answer_names,
    kata_folder,
    kata_names,
    variant_names,
)
from coderetreat.catalogue.notes import QUESTIONS, notes_on
from coderetreat.catalogue.sessions import session
from coderetreat.life.pictures import picture
from coderetreat.life.rules import next_world
from coderetreat.life.worlds import moved
from coderetreat.publishing.handouts import answers_for
from coderetreat.referee.constraints import BUILT_IN
from coderetreat.referee.ruleset import Ruleset
from coderetreat.sources.python import read_sources
from katas import no_loops, whole_board
from katas.whole_board.variants import adder
from tool.helpers import ROOT, run, run_json

every_kata = pytest.mark.parametrize("name", MODEL_ANSWERS)
VARIANTS = [name for name in OURS if name not in MODEL_ANSWERS]
soups = st.frozensets(st.tuples(st.integers(-4, 4), st.integers(-4, 4)))
places = st.sampled_from([0, 15, 16, 47, 48, 63, 64, -64, 10**12])
PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider"]


@given(soups, places, places)
def test_all_katas_agree(soup, x, y):
    world = moved(soup, x, y)
    for name in kata_names():
        got = import_module(f"katas.{name}").next_generation(world)
        assert type(got) is frozenset
        assert got == next_world(world), name


@given(soups, places, places, st.integers(0, 50))
def test_advance_is_repeated_steps(soup, x, y, generations):
    world = moved(soup, x, y)
    expected = Kata("live_set").after(world, generations)
    for module in no_loops, whole_board, adder:
        assert module.advance(world, generations) == expected, module.__name__


def test_no_loops_has_no_for_or_while_at_all():
    assert not re.search(r"\b(for|while)\b", inspect.getsource(no_loops))


@every_kata
def test_a_kata_has_five_to_ten_tests_of_its_own(name):
    tests = vars(import_module(f"katas.{name}.test_design"))
    assert 5 <= sum(each.startswith("test_") for each in tests) <= 10


def test_a_picture_refuses_a_mark_that_it_does_not_know():
    with pytest.raises(ValueError, match="not 'o'"):
        picture("ooo")


def conditional_jumps(code):
    if code.co_name == "__annotate__":  # written by Python 3.14, not by us
        return []
    nested = (each for each in code.co_consts if isinstance(each, CodeType))
    names = (each.opname for each in dis.get_instructions(code))
    own = [name for name in names if "JUMP" in name and "_IF_" in name]
    return own + [name for each in nested for name in conditional_jumps(each)]


@pytest.mark.parametrize(("name", "jumps"), [("no_conditionals", False), ("live_set", True)])
def test_conditional_jumps_in_the_bytecode(name, jumps):
    files = [kata_folder(name) / "__init__.py"]
    codes = [compile(file.read_bytes(), file, "exec") for file in files]
    assert any(map(conditional_jumps, codes)) == jumps


@every_kata
def test_a_kata_fits_a_page_and_imports_only_the_standard_library(name):
    ours = [answer_file(variant) for variant in variant_names(name)]
    for source in read_sources(kata_folder(name)):
        if source.is_test or (source.path.parent.name == "variants" and source.path not in ours):
            continue
        is_long = name == "no_primitives" or source.path.stem in ("branchless", "tiling")
        assert len(source.lines) <= (80 if is_long else 65)
        for node in ast.walk(source.tree):
            if isinstance(node, ast.Import):
                assert {each.name for each in node.names} <= sys.stdlib_module_names
            if isinstance(node, ast.ImportFrom) and not node.level:
                assert node.module.split(".")[0] in sys.stdlib_module_names


@every_kata
def test_a_readme_warns_first_and_its_pointers_lead_to_lines(name):
    assert "Spoiler" in (kata_folder(name) / "README.md").read_text(encoding="utf-8")[:60]
    notes = notes_on(name)
    assert {"The constraint", "The idea", "What it buys", "What it costs"} <= set(notes.sections)
    assert [bool(pointer.lines) for pointer in notes.pointers] == [True] * len(QUESTIONS)
    assert notes.gist


def test_no_kata_draws_a_remark_under_its_own_constraint():
    found = [(each["target"], each["violations"], each["error"]) for each in run_json("referee")]
    assert found == [(name, [], None) for name in kata_names()]


def clean_verdict(name):
    return "cannot be refereed by any tool" if name.startswith("whole_board") else "no remarks on"


@pytest.mark.parametrize("name", [*BUILT_IN, *VARIANTS])
def test_every_answer_is_really_refereed(name):
    assert clean_verdict(name) in run("referee", name).stdout


@pytest.mark.parametrize("name", ["polymorphic.branchless", "immutable.ladder"])
def test_a_variant_is_held_to_the_standard_level_and_these_meet_the_strict_one(name):
    assert "(strict)" not in run("referee", name).stdout
    assert re.search(r"no remarks .*\(strict\)", run("referee", name, "--strict").stdout)


def test_a_strict_session_is_shown_an_answer_that_meets_its_level():
    answers = answers_for(session("polymorphic"), Ruleset(("polymorphic",), strict=True))
    shown = [(answer.notes.sources[0].path.stem, answer.level) for answer in answers]
    assert shown == [("__init__", "standard"), ("branchless", "strict")]


def test_a_katas_code_does_not_include_its_variants():
    whole = run("referee", "immutable").stdout
    alone = run("referee", answer_file("immutable"), "--constraint", "immutable", "--strict").stdout
    assert whole.rpartition(": ")[2] == alone.rpartition(": ")[2]


@pytest.mark.parametrize("name", VARIANTS)
def test_a_variant_is_a_target_by_name_by_module_and_by_path(name):
    said = run("referee", name, f"katas.{name}", answer_file(name)).stdout
    assert said.count(clean_verdict(name)) == 3


@pytest.mark.parametrize("name", VARIANTS)
@pytest.mark.parametrize("board", [[], ["--size", "5x4"], ["--size", "5x4", "--edges", "wrap"]])
def test_a_variant_plays_as_a_kata_does(name, board):
    arguments = ["play", "glider", "--generations", "9", *board]
    assert run_json(*arguments, "--kata", name) == run_json(*arguments)


@pytest.mark.parametrize("name", VARIANTS)
@pytest.mark.parametrize("rows", [[], [[]], [[1]], [[1, 1, 1], [0, 0, 0]]])
def test_a_variant_serves_the_grid_functions(name, rows):
    assert grid.next_gen(rows, kata=name) == grid.next_gen(rows)


def test_a_misspelt_variant_is_told_the_nearest():
    assert "Did you mean immutable.ladder?" in run("referee", "immutable.lader", status=2).stderr


def test_notes_name_what_they_do_not_print():
    notes, ladder = notes_on("whole_board"), notes_on("immutable.ladder")
    assert [source.path.name for source in notes.sources] == ["__init__.py"]
    assert [name for name, _ in notes.unprinted] == ["tiling.py"]
    variants = list(dict(notes_on("immutable").variants))
    assert variants == [name for name in VARIANTS if name.startswith("immutable.")]
    assert {"immutable.ladder", "immutable.on_a_grid"} <= set(variants)
    assert (ladder.gist, ladder.pointers) == ("counting with no counter", [])


def test_five_katas_have_ten_steps_or_more():
    counts = {name: len(steps_of(name)) for name in answer_names() if steps_of(name)}
    worked = ["immutable", "live_set", "no_conditionals", "polymorphic", "tell_dont_ask"]
    assert list(counts) == worked
    assert all(count >= 10 for count in counts.values())


@pytest.mark.parametrize("asked", ["immutable", "immutable.on_a_grid"])
def test_pytest_runs_a_kata_with_its_variants_or_a_variant_alone(asked, monkeypatch):
    monkeypatch.chdir(ROOT)
    status, listed = run_pytest("--co", "--kata", asked)
    assert status == pytest.ExitCode.OK
    ran = set(re.findall(r"test_an_empty_world_stays_empty\[(.+)\]", listed))
    assert ran == {name for name in answer_names() if name.startswith(asked)}
    assert "twists" not in listed


def test_pytest_runs_one_kata_then_its_own_tests_and_skips_nothing():
    *lines, summary = run(
        "-vv", "--kata", "whole_board", command=PYTEST, cwd=ROOT
    ).stdout.splitlines()
    ran = [line.partition("::")[0] for line in lines if "PASSED" in line]
    assert (ran[0], ran[-1]) == (
        "tests/life_specs/test_1_rules.py",
        "katas/whole_board/test_design.py",
    )
    assert "passed" in summary
    assert "skipped" not in summary


def test_pytest_lists_the_katas_for_an_unknown_name():
    assert "no_conditionals" in run("--kata", "py312", command=PYTEST, cwd=ROOT, status=4).stderr
