import re
from pathlib import Path

import pytest

from coderetreat.catalogue.targets import find_target
from coderetreat.discovery.reading.entry_point import read_program
from coderetreat.referee.judging import referee
from coderetreat.referee.ruleset import Ruleset
from coderetreat.sources.python import read_sources
from tool.helpers import run, run_json, write

_, *CASES = Path(__file__).with_name("referee_cases.txt").read_text(encoding="utf-8").split("\n== ")
_, *LANGUAGES = (
    Path(__file__).with_name("referee_languages.txt").read_text(encoding="utf-8").split("\n== ")
)
BRANCH = "x = 1 if y else 2\n"
NO_IFS = ("--constraint", "no_conditionals")


def remarks(path, *constraints, strict=False):
    ruleset = Ruleset(constraints or ("no_conditionals",), strict)
    return referee(read_program(find_target(str(path))), ruleset)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.splitlines()[0])
def test_exactly_the_marked_lines_are_flagged(case):
    heading, source = case.split("\n", 1)
    constraint, *level = heading.split(":")[0].split()
    lines = enumerate(source.splitlines(), 1)
    marked = [(number, rule) for number, line in lines for rule in re.findall(r"#! (\S+)", line)]
    found = remarks(write("life.py", source), constraint, strict=bool(level))
    assert found.error is None
    assert [(each.line, each.rule) for each in found.violations] == marked


def test_tests_hidden_folders_and_environments_are_not_read():
    for name in ("a", "deep/b", "contest", "test_a", "a_test", "conftest", ".x/c", "env/lib/d"):
        write(f"pair/{name}.py", BRANCH)
    write("pair/env/pyvenv.cfg", "")
    assert [Path(each.path).stem for each in remarks("pair").violations] == ["a", "contest", "b"]


def test_in_a_test_file_with_the_entry_function_only_the_tests_are_exempt():
    source = f"def next_gen(g):\n  {BRANCH}def test_it():\n  {BRANCH}class A(TestCase):\n  {BRANCH}"
    write("pair/test_life.py", source)
    assert [each.line for each in remarks("pair").violations] == [2]


def test_classes_and_tables_are_seen_across_files():
    write("pair/a.py", "class A:\n  def add(self): ...\nT = [[0] * 9, [1] * 9]")
    write("pair/b.py", "from a import T as U\nclass B:\n  def add(self): ...")
    write("pair/c.py", "from a import T as U\ndef next_generation(w): return w.add(U[w][w])")
    assert remarks("pair", "polymorphic", "immutable", "live_set").violations == []


@pytest.mark.parametrize(
    "data",
    [
        "\ufeff\nx = 'é'; y = 1 if x else 2".encode(),
        "# coding: latin-1\r\nx = 'é'; y = 1 if x else 2".encode("latin-1"),
        "\x0c\rx = 'é'; y = 1 if x else 2".encode(),
    ],
)
def test_files_are_read_as_python_reads_them_and_columns_count_characters(data):
    Path("life.py").write_bytes(data)
    assert [(each.line, each.column) for each in remarks("life.py").violations] == [(2, 14)]


@pytest.mark.parametrize(
    "data",
    [
        b"def f(:",
        b"\n\nx = '\xff'",
        b"x\0",
        b"# coding: nonsense",
        b"# coding: hex\nx",
        "x = 1".encode("utf-16"),
        b"(" * 5000,
        b"x = " + b"-" * 100_000 + b"1",
        b"x = " + b"1+" * 100_000 + b"1",
    ],
    ids=range(9),
)
def test_an_unreadable_file_gets_a_message_and_the_rest_are_refereed(data):
    write("pair/good.py", BRANCH)
    Path("pair/bad.py").write_bytes(data)
    [result] = run_json("referee", "pair", *NO_IFS, status=1)
    assert "bad.py" in result["error"]
    assert [each["rule"] for each in result["violations"]] == ["ternary"]


@pytest.mark.parametrize(
    ("data", "is_undecodable"),
    [(b"def f(:", False), (b"\n\nx = '\xff'", True), ("x = 1".encode("utf-16-le"), True)],
)
def test_callers_learn_which_file_is_unreadable_and_why_without_reading_words(data, is_undecodable):
    (path := write("pair/bad.py", "")).write_bytes(data)
    found = remarks("pair")
    assert {each.name: error for each, error in found.unreadable.items()} == {"bad.py": found.error}
    assert read_sources(path)[0].is_undecodable is is_undecodable


def test_the_text_form_and_allow():
    write("life.py", BRANCH)
    assert run("referee", "life.py", *NO_IFS, status=1).stdout.startswith(
        "life.py:1:5: ternary - A "
    )
    assert "no remarks on 1 line" in run("referee", "life.py", *NO_IFS, "--allow", "ternary").stdout
    assert "not refereed" in run("referee", "life.py").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--constraint", "imutable"], "Did you mean immutable"),
        (["--allow", "iff"], "Did you mean if"),
        (["no_conditional"], "polymorphic"),
        (["--entry", "tick"], "MODULE:FUNCTION"),
    ],
)
def test_a_wrong_command_exits_2(arguments, message):
    assert message in run("referee", *arguments, status=2).stderr


def test_a_name_that_is_both_a_kata_and_a_folder_must_be_spelt_out():
    write("immutable/life.py", "x = 1")
    assert "./immutable" in run("referee", "immutable", status=2).stderr
    assert "under immutable" in run("referee", "katas.immutable").stdout
    assert "not refereed" in run("referee", "./immutable").stdout


@pytest.mark.parametrize("case", LANGUAGES, ids=lambda case: case.splitlines()[0])
def test_in_other_languages_exactly_the_marked_lines_are_flagged(case):
    name, source = case.split("\n", 1)
    lines = enumerate(source.splitlines(), 1)
    marked = [(n, rule) for n, line in lines for rule in re.findall(r" ! ([\w-]+)", line)]
    found = remarks(write(f"pair/{name}", source).parent, "no_conditionals", "no_loops")
    assert sorted((each.line, each.rule) for each in found.violations) == marked


def test_tests_and_build_folders_never_count_but_src_bin_does():
    for name in ("a.test.js", "test/b.js", "node_modules/c.js", "target/d.rs", "LifeTest.java"):
        write(f"pair/{name}", "if (a) {}")
    for name in ("src/Life/bin/e.cs", "obj/f.cs", "src/bin/main.rs"):
        write(f"pair/{name}", "if (a) {}")
    assert [Path(each.path).name for each in remarks("pair").violations] == ["main.rs"]


def test_code_that_lives_in_the_test_file_is_refereed_until_it_moves_out():
    write("pair/life.py", '"""Nothing yet."""')
    write("pair/test_life.py", f"def lives(y):\n  {BRANCH}def test_it():\n  {BRANCH}")
    assert [each.line for each in remarks("pair").violations] == [2]
    write("pair/life.py", "def lives(): ...")
    assert remarks("pair").violations == []


def test_a_default_gets_a_question_of_its_own():
    one, other = remarks(write("life.py", "a = cells or set()\nb = n == 3 or alive")).violations
    assert "missing" in one.message
    assert "two sides" in other.message


def test_it_says_no_more_than_it_knows():
    write("empty/life.py", '"""Nothing yet."""')
    write("js/life.js", "const a = 1;")
    text = run("referee", "empty", "js", *NO_IFS, "--constraint", "no_grid", "--strict").stdout
    assert "strict rules cannot be refereed" in text
    assert "empty: there is nothing to referee" in text
    assert "no_grid cannot be refereed in JavaScript" in text
    assert "live_set" not in text
    empty, js, ours = run_json("compare", "empty", "js", "whole_board", "--no-run")
    assert not any(empty["obeys"].values())
    assert [name for name in js["obeys"] if js["obeys"][name]] == ["no_conditionals", "no_loops"]
    assert not ours["obeys"]["whole_board"]
