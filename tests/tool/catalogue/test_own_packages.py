"""What the workspace's owner adds to it or edits in it."""

import json
import os
import sys
from pathlib import Path

import pytest

from coderetreat import __version__
from tool.helpers import edit, environment, output_in_the_clone, run, write

pytestmark = pytest.mark.usefixtures("in_a_clone")
PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "-m", "not long"]
RULE = "def next_state(state, neighbours):\n    return (neighbours | state) == 3\n"
ON_A_SET = """
    from collections import Counter

    def next_generation(live):
        near = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
        counts = Counter((x + dx, y + dy) for x, y in live for dx, dy in near)
        return {cell for cell, n in counts.items() if n == 3 or (n == 2 and cell in live)}

    def advance():
        raise AssertionError("this is no contract")
"""
BROKEN = {
    "nameless": ("def tick(world): pass", "defines none of the three names"),
    "unparsed": ("def next_gen(:", "unparsed/__init__.py:1: SyntaxError"),
    "lacking": ("import no_such_module", "cannot import no_such_module"),
    "wordy": ("def next_generation(live): return 'dead'", "returned str 'dead'"),
    "leaving": ("import sys; sys.exit()", "ended the program with exit()"),
}


def package(name, code):
    write(f"katas/{name}/__init__.py", code)


def test_each_package_gets_its_own_row_and_its_code_on_the_page():
    package("sets", ON_A_SET)
    package("rule", RULE)
    package("wrong", ON_A_SET.replace("n == 2", "n == 4"))
    package("endless", "def next_generation(live):\n    while True: pass")
    package("unsettled", RULE)
    write("katas/unsettled/coderetreat.toml", "constraints = [")
    write("katas/sets/helper.py", "A_HELPER_OF_MINE = 1")
    for name, (code, _) in BROKEN.items():
        package(name, code)
    said = output_in_the_clone("compare", "--json", "--timeout=4", "--output=a.html", status=1)
    rows = {row["target"]: row for row in json.loads(said)}
    assert rows["sets"]["verdict"] == rows["rule"]["verdict"] == "passed"
    assert rows["whole_board"]["verdict"] == "passed"
    assert rows["wrong"]["verdict"] == "failed"
    assert "endless/__init__.py:2: the code was still running" in rows["endless"]["error"]
    assert "not valid TOML" in rows["unsettled"]["error"]
    for name, (_, message) in BROKEN.items():
        assert message in rows[name]["error"]
    assert "A_HELPER_OF_MINE" in Path("a.html").read_text(encoding="utf-8")


def test_under_pytest_a_broken_package_fails_once_in_plain_words():
    for name, (code, _) in BROKEN.items():
        package(name, code)
    said = output_in_the_clone(*(f"--kata={name}" for name in BROKEN), command=PYTEST, status=1)
    assert all(message in said for _, message in BROKEN.values())
    assert "1 failed" in said
    assert "4 errors" in said


def test_under_pytest_a_package_that_never_ends_is_stopped():
    edit("tests/life_specs/work_in_progress.py", "= 10, 120", "= 0.3, 0.3")
    package("endless", "import time\nwhile True: time.sleep(9)")
    write("katas/endless/test_mine.py", "from katas import endless")
    said = output_in_the_clone("--kata=endless", command=PYTEST, status=1)
    assert "After 0.3 seconds: endless/__init__.py:2: the code was still" in said.replace(
        os.sep, "/"
    )


def test_under_pytest_a_wrong_package_is_drawn_and_a_rule_says_what_ran():
    package("wrong", ON_A_SET.replace("n == 2", "n == 4"))
    write("katas/wrong/test_mine.py", "def test_mine(): assert False")
    package("rule", RULE)
    assert "expected" in output_in_the_clone("--kata=wrong", command=PYTEST, status=1)
    assert "only the rule's specs ran" in output_in_the_clone("--kata=rule", command=PYTEST)


def test_a_package_is_refereed_by_its_name_or_its_settings_or_not_at_all():
    for name in ("sets", "no_grid", "looping"):
        package(name, ON_A_SET)
    write("katas/looping/coderetreat.toml", 'constraints = ["no_conditionals"]')
    assert "not refereed" in output_in_the_clone("referee", "sets")
    assert "under no_grid" in output_in_the_clone("referee", "no_grid")
    assert "no_conditionals" in output_in_the_clone("referee", "looping", "--json", status=1)
    assert "spaceship" in output_in_the_clone("play", "glider", "--kata", "sets")


def test_a_copy_installed_elsewhere_answers_for_the_clone_even_after_an_edit_of_the_same_size():
    elsewhere = [sys.executable, "-P", "-m", "coderetreat"]
    run("-c", "import katas.no_conditionals", command=[sys.executable])  # which leaves bytecode
    code = Path("katas/no_conditionals/__init__.py")
    saved = code.stat()
    edit(code, "(0, 0, 1, 1, 0,", "(0, 0, 1, 1, 1,")
    os.utime(code, ns=(saved.st_atime_ns, saved.st_mtime_ns))
    done = run("check", "no_conditionals", command=elsewhere, cwd="tests", status=1)
    assert "no_conditionals: not Life yet" in done.stdout


def test_a_pairs_own_katas_folder_is_not_ours(tmp_path_factory):
    theirs = tmp_path_factory.mktemp("pair")
    write(theirs / "katas/__init__.py", "")
    write(theirs / "katas/live_set/__init__.py", "raise SystemExit")
    assert "live_set: passed" in run("check", "live_set", cwd=theirs, env=environment()).stdout


def test_a_page_leaves_out_a_stale_diff_and_says_so():
    edit("katas/live_set/__init__.py", "survivors | newborn", "newborn | survivors")
    output_in_the_clone("handouts", "--answers")
    output_in_the_clone("compare", "live_set", "--twist=zombies", "--output=a.html", status=1)
    for page in ("answers.html", "a.html"):
        assert "Left out: katas/live_set/twists/" in Path(page).read_text(encoding="utf-8")


def test_a_new_constraint_is_one_file_of_text():
    text = 'title = "No nouns"\nconstraint = "Name things with verbs."\nhints = ["Why?"]'
    write("coderetreat/catalogue/texts/no_nouns.toml", text)
    write("plan.toml", '[[session]]\nconstraints = ["no_nouns"]\ntwist = "zombies"')
    assert "Name things with verbs." in output_in_the_clone("start", "no_nouns")
    assert "Why?" in output_in_the_clone("hint", "no_nouns")
    assert "No nouns" in output_in_the_clone("day", "plan.toml")
    write("coderetreat/catalogue/texts/no_nouns.toml", text.replace("hints", "hint"))
    assert "Did you mean hints?" in output_in_the_clone("hint", "no_nouns", status=2)


def test_the_kit_has_the_tools_version():
    run("kit")
    kit = [sys.executable, "coderetreat.pyz"]
    assert run("--version").stdout == f"coderetreat {__version__}\n"
    assert run("--version", command=kit).stdout == f"coderetreat {__version__}\n"
