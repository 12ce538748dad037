import math
import os
import py_compile
import sys
from pathlib import Path

import pytest

from coderetreat.discovery import loading
from coderetreat.system.children import Child
from tool.helpers import changed, checked, run, run_json, write
from tool.pairs import GRID, LIVE, RULE

RULES = ("underpopulation", "survival", "overpopulation", "reproduction")
STEP = "def next_generation(live):\n    "


def test_a_kata_passes_every_spec():
    result = checked("no_conditionals", children=True)
    assert result.pop("passed") > 70
    assert result == {
        "target": "no_conditionals",
        "entry": "next_generation",
        "verdict": "passed",
        "failed": 0,
        "skipped": 0,
        "too_slow": False,
        "error": None,
        "diagnosis": None,
        "rules": dict.fromkeys(RULES, True),
        "violations": [],
        "calling": {
            "level": "world",
            "sure": True,
            "adapter": "from katas.no_conditionals import next_generation\n",
        },
    }


THREADS = """\
    import threading
    go = threading.Event()
    threads = [threading.Thread(target=go.wait) for _ in range(500 * (width > 200))]
    [thread.start() for thread in threads]
    go.set()
    return new"""
RIGHT_CODE = {
    "sets": LIVE,
    "a grid": GRID,
    "a rule": RULE,
    "a grid updated in place": changed(GRID, "return new", "grid[:] = new"),
    "numpy": "import numpy\n" + changed(GRID, "return new", "return numpy.array(new, 'uint8')"),
    "a generator of lists": changed(LIVE, "return new", "yield from map(list, new)"),
    "a cache": changed(LIVE, "def next_g", "import functools\n@functools.cache\ndef next_g"),
    "closing stdout": "import sys; sys.stdout.close()\n" + RULE,
    "a great deal of chatter": changed(
        RULE, "    return", "    print('x' * 2_000_000)\n    return"
    ),
    "a thread for each cell": changed(GRID, "    return new", THREADS),
    "chatter": changed(GRID, "return new", "print('é', new); return new"),
}
HARD_ON_THE_PROCESS = (
    "numpy",
    "closing stdout",
    "a great deal of chatter",
    "a thread for each cell",
)


@pytest.mark.parametrize("name", RIGHT_CODE)
def test_right_code_passes_in_any_shape(name):
    result = checked(write("life.py", RIGHT_CODE[name]), children=name in HARD_ON_THE_PROCESS)
    assert (result["verdict"], result["diagnosis"], result["too_slow"]) == ("passed", None, False)


def test_every_rule_one_entry_from_life_fails_the_suite():
    near_rules = {}
    for state in (0, 1):
        for count in range(9):
            flip = f"bool(n == 3 or (n == 2 and grid[r][c])) ^ ((grid[r][c], n) == {state, count})"
            source = changed(GRID, "n == 3 or (n == 2 and grid[r][c])", flip)
            birth, survival = ({3} ^ {count}, {2, 3}) if state == 0 else ({3}, {2, 3} ^ {count})
            rule = "B{}/S{}".format(*("".join(map(str, sorted(x))) for x in (birth, survival)))
            near_rules[write(f"near_{state}_{count}/life.py", source)] = rule
    no_search = ("--entry", "life:next_gen", "--shape", "grid")
    results = run_json("check", *near_rules, *no_search, status=1)
    assert [each["verdict"] for each in results] == ["failed"] * 18
    for result, rule in zip(results, near_rules.values(), strict=True):
        assert f"rule {rule}:" in result["diagnosis"]["message"]


def test_a_failure_is_one_picture_and_a_diagnosis():
    text = run("check", write("life.py", changed(LIVE, "(1, -1), ", "")), status=1).stdout
    assert text.count("expected") == 1
    assert "misses-neighbours: " in text


@pytest.fixture
def time_runs_out_once_stuck(monkeypatch):
    """The deadline passes when their code makes a file called "stuck", however slow the machine."""
    poll = Child.poll

    def poll_until_stuck(child, seconds):
        message = poll(child, seconds)
        if message is None and any(child.scratch.glob("copy/*/stuck")):
            child.send(where=True)
            while "where" not in (message := poll(child, 0.1) or {}):
                pass
            message["seconds_used"] = math.inf
        return message

    monkeypatch.setattr(Child, "poll", poll_until_stuck)


STUCK = "open('stuck', 'w').close()"
MANY_LINES = "[print('x' * 99) for _ in range(20_000)]"
ACCIDENTS = {
    "import_input": ("x = 1\nwhile True: input()\n" + LIVE, "life.py:2", "input"),
    "step_loop": (STEP + f"while True: {STUCK}", "life.py:2", "time ran out"),
    "input": (STEP + "input()", "life.py:2", "input"),
    "hard_exit": (STEP + "import os; os._exit(0)", "life.py:2", "os._exit"),
    "exit": ("import sys; sys.exit(0)\n" + LIVE, "life.py:1", "exit"),
    "flood": (STEP + f"while True: {MANY_LINES}; {STUCK}", "life.py:2", "flood"),
    "endless": (STEP + "while True: yield 0, 0", "life.py:1", "never end"),
    "syntax": (STEP + "return (", "life.py:2", "SyntaxError"),
    "recursion": (STEP + "return next_generation(live)", "life.py:2", "recursion"),
    "none": (STEP + "len(live)", "life.py:1", "returned None"),
    "words": ("def next_state(a, b): return 'dead' * b", "life.py:1", "for a cell"),
    "skip": (STEP + "import pytest; pytest.skip()", "life.py:2", "Skipped"),
    "interrupt": (STEP + "raise KeyboardInterrupt", "life.py:2", "KeyboardInterrupt"),
}
NEED_A_CHILD = ("step_loop", "input", "hard_exit", "flood")


@pytest.mark.usefixtures("time_runs_out_once_stuck")
@pytest.mark.parametrize("children", [False, True], ids=["to the call", "to the process"])
def test_each_accident_gets_a_short_message_and_the_next_target_still_runs(children):
    accidents = {name: e for name, e in ACCIDENTS.items() if (name in NEED_A_CHILD) == children}
    folders = [write(f"{name}/life.py", each[0]).parent for name, each in accidents.items()]
    *results, last = run_json("check", *folders, write("r.py", RULE), status=1, children=children)
    assert last["verdict"] == "passed"
    for result, (_, line, words) in zip(results, accidents.values(), strict=True):
        assert result["verdict"] == "error", result
        assert line in result["error"]
        assert words in result["error"]
        assert len(result["error"]) < 200


def test_timeout_sets_the_deadline():
    result = checked(write("life.py", LIVE), "--timeout", 0.01, status=1, children=True)
    assert (result["verdict"], "time ran out" in result["error"]) == ("error", True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_memory_is_limited():
    hog = STEP + "kept = []\n    while True: kept.append(bytes(10**8))"
    error = checked(write("life.py", hog), status=1, children=True)["error"]
    assert "life.py:3: the code ran out of memory" in error


def test_deep_recursion_in_a_thread_is_an_error_and_not_a_crash():
    source = """
from concurrent.futures import ThreadPoolExecutor
def deeper(n): return sorted([n], key=lambda each: deeper(each + 1))
def next_state(state, count): return state and count == 2 and in_a_thread(deeper, 0)
def in_a_thread(*job): return ThreadPoolExecutor().submit(*job).result()
"""
    assert "RecursionError" in checked(write("life.py", source), status=1, children=True)["error"]


@pytest.mark.usefixtures("time_runs_out_once_stuck")
def test_right_but_slow_is_neither_wrong_nor_passed():
    slow = changed(LIVE, "new = set()", f"new = set()\n    while len(live) > 150: {STUCK}")
    text = run("check", write("life.py", slow), children=True, status=1).stdout
    assert text.startswith("life.py: no verdict, as a spec did not finish\n")
    assert "life.py:8 running" in text
    assert "may only be slow, or it may be stuck" in text


def test_their_settings_and_packages_change_nothing_and_no_file_is_left():
    wrong = changed(LIVE, "n == 3", "n == 4")
    write("pair/conftest.py", "def pytest_collection_modifyitems(items): items.clear()")
    write("pair/pytest.ini", "[pytest]\naddopts = -k nothing")
    write("pair/katas/__init__.py", "")
    write("pair/katas/rules.py", wrong)
    write("pair/random.py", "ANSWER = 4")
    write("pair/half_written.py", "def oops(:")
    write("pair/data.txt", "x")
    write("pair/life.py", """
        import random, katas.rules
        open("log.txt", "w").write(open("data.txt").read() * random.ANSWER)
        def next_generation(live): return katas.rules.next_generation(live)
    """)  # fmt: skip
    before = set(Path("pair").rglob("*"))
    [result] = run_json("check", ".", cwd="pair", status=1, children=True)
    assert result["diagnosis"]["id"] == "wrong-rule"
    assert set(Path("pair").rglob("*")) == before


@pytest.mark.parametrize("target", ["pair", "pair/src/game", "pair/src/game/main.py"])
def test_modules_of_a_package_import_each_other(target):
    write("pair/src/game/__init__.py", "")
    write("pair/src/game/a.py", RULE.replace("next_state", "rule"))
    write("pair/src/game/b.py", "from game.a import rule")
    write("pair/src/game/main.py", "from .b import rule\nnext_state = rule")
    assert checked(target)["passed"] == 18


def test_a_stale_pyc_is_not_run():
    file = write("pair/life.py", RULE)
    py_compile.compile(file)
    times = file.stat()
    write(file, changed(RULE, "== 3", "== 4"))
    os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert checked("pair", status=1)["verdict"] == "failed"


def test_a_stale_pyc_is_not_run_for_a_module_that_is_imported_late():
    rules = write("pair/rules.py", RULE.replace("next_state", "fate"))
    py_compile.compile(rules, invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
    write(rules, changed(RULE.replace("next_state", "fate"), "== 3", "== 4"))
    write("pair/life.py", "def next_state(alive, n): import rules; return rules.fate(alive, n)")
    assert checked("pair", status=1)["verdict"] == "failed"


def test_a_library_that_their_code_imports_is_left_as_it_was(monkeypatch):
    library = write("site/library.py", RULE).resolve()
    monkeypatch.syspath_prepend(library.parent)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    write("pair/life.py", "import library\ndef next_state(*cell): return library.next_state(*cell)")
    assert checked("pair", children=True)["verdict"] == "passed"
    assert list(library.parent.iterdir()) == [library]


def test_entry_shape_and_edges():
    write("pair/a.py", RULE.replace("next_state", "fate"))
    wrapping = changed(GRID, "0 <= r + dr < len(grid) and 0 <= c + dc < len(grid[0])", "True")
    wrapping = changed(
        wrapping, "[r + dr][c + dc]", "[(r + dr) % len(grid)][(c + dc) % len(grid[0])]"
    )
    write("pair/b.py", wrapping.replace("next_gen", "tick"))
    assert "edges that wrap" in run("check", "pair").stdout
    assert checked("pair", "--entry", "a:fate")["passed"] == 18
    as_grid = ("pair", "--entry", "b:tick", "--shape", "grid")
    assert checked(*as_grid, status=1)["diagnosis"]["id"] == "wraps-around"
    assert checked(*as_grid, "--edges", "wrap")["verdict"] == "passed"
    assert "no function" in checked("pair", "--entry", "a:nope", status=1)["error"]


def test_the_first_function_in_the_table_wins_even_in_a_test_file():
    write("pair/a.py", RULE)
    write("pair/test_life.py", GRID)
    assert checked("pair")["entry"] == "next_gen"


def test_a_broken_constraint_fails_the_command_but_not_the_verdict():
    result = checked(write("life.py", RULE), "--constraint", "no_conditionals", status=1)
    assert (result["verdict"], result["violations"][0]["rule"]) == ("passed", "and-or")


def test_no_grid_needs_the_infinite_plane():
    result = checked(write("life.py", GRID), "--constraint", "live_set", status=1)
    assert "infinite plane" in result["error"]
    assert checked(write("life.py", RULE), "--constraint", "live_set")["verdict"] == "passed"


def test_compare_measures_and_says_what_each_obeys():
    kata, grid = run_json("compare", "no_conditionals", write("life.py", GRID))
    assert kata["obeys"]["no_conditionals"]
    assert not grid["obeys"]["live_set"]
    assert grid["metrics"] == {
        "lines": 15,
        "branches": 1,
        "functions": 2,
        "classes": 0,
        "longest_function": 7,
    }


def test_their_text_stays_text_in_the_terminal():
    write("[red]x/life.py", STEP + r"raise ValueError('\x1b[2J[bold]')")
    for command in ("check", "compare"):
        text = run(command, "[red]x", status=1).stdout
        assert "[red]x" in text
        assert r"\x1b[2J[bold]" in text
        assert "\x1b" not in text


def test_code_with_no_entry_function_is_still_refereed_but_unreadable_code_is_not():
    write("early/life.py", "def tick(live): return live")
    write("early/test_life.py", "from life import next_gen")
    write("broken/life.py", "def next_gen(:")
    early, broken, kata = run_json("compare", "early", "broken", "no_grid", status=1)
    assert (early["entry"], early["obeys"]["no_loops"]) == (None, True)
    assert not any(broken["obeys"].values())
    assert kata["verdict"] == "passed"


def test_their_katas_folder_is_theirs_even_with_no_init():
    write("pair/katas/live_set.py", "def step(live): return {*live}")
    write("pair/life.py", "import katas.live_set\nnext_generation = katas.live_set.step")
    assert checked("pair", status=1, children=True)["verdict"] == "failed"


@pytest.mark.parametrize(
    "source",
    [
        changed(LIVE, "return new", "return {c for c in new if c[0] > -600}"),
        changed(GRID, "n == 3 or", "c < 80 and n == 3 or"),
        changed(
            LIVE,
            "live.intersection(around(*cell))",
            "{x * 1024 + y for x, y in live} & {x * 1024 + y for x, y in around(*cell)}",
        ),
    ],
    ids=["a plane that ends", "a grid that ends", "packed keys"],
)
def test_a_hidden_limit_fails_a_quick_spec(source):
    result = checked(write("life.py", source), status=1)
    assert (result["verdict"], result["too_slow"]) == ("failed", False)
    assert result["skipped"] >= 4  # the long runs


def test_a_guess_never_passes_and_only_a_guess_shows_an_adapter():
    step = changed(LIVE, "def next_generation", "def tick")
    assert "def build" not in run("check", write("life.py", step)).stdout
    write("life.py", changed(step, "return new", "return {(x + 1, y) for x, y in new}"))
    result = checked("life.py", status=1)
    assert (result["verdict"], result["diagnosis"], result["calling"]["sure"]) == (
        "error",
        None,
        False,
    )
    assert "def build" in run("check", "life.py", status=1).stdout
    assert "more than one" in run("check", "life.py", "--entry", "life:tick", status=1).stdout


def test_trying_their_functions_changes_nothing_and_waits_for_nobody():
    traps = """
import os, pathlib, shutil
HERE = pathlib.Path(__file__).parent
def next_save(world):
    for _ in world: (HERE / "saved").write_text("x")
def next_clean(world):
    for _ in world: shutil.rmtree(HERE)
def ask(world):
    for _ in world: input()
def spin(world):
    while True: pass
"""
    write("pair/life.py", changed(LIVE, "def next_generation", "def tick") + traps)
    assert checked("pair", children=True)["entry"] == "tick"
    assert [path.name for path in Path("pair").iterdir()] == ["life.py"]


def test_a_size_tried_as_a_file_name_closes_nothing_of_ours():
    reader = """
class Scene:
    def __init__(self, name):
        with open(name, "r+"): pass
"""
    write("pair/life.py", changed(LIVE, "def next_generation", "def tick") + reader)
    assert checked("pair", children=True)["entry"] == "tick"
    # With no step to be found, every number in the code is tried as a size.
    write("early/life.py", reader + "    def tick(self): return [self.rows[n] for n in (3, 4, 5)]")
    assert checked("early", status=1, children=True)["entry"] == "Scene.tick"


def test_a_syntax_error_is_said_once_and_by_the_name_of_its_file():
    write("pair/life.py", "def tick(:")
    text = run("check", "pair", status=1).stdout
    assert (text.count("SyntaxError"), text.count("  life.py:1:")) == (1, 1)


def test_each_file_with_a_syntax_error_is_named_once():
    write("pair/cells.py", "def around(:")
    write("pair/life.py", "def tick(:")
    text = run("check", "pair", status=1).stdout
    assert (text.count("cells.py:1:"), text.count("life.py:1:")) == (1, 1)


def test_a_fault_in_discovery_is_not_blamed_on_the_pair(monkeypatch):
    monkeypatch.setattr(loading, "Search", lambda *_: 1 / 0)
    write("life.py", RULE)
    assert "The tool failed" in checked("life.py", status=1)["error"]


def test_an_adapter_is_neither_refereed_nor_measured():
    write("pair/life.py", "def fate(alive, n): return (n | alive) == 3")
    write(
        "pair/adapter.py", "import life\ndef next_state(a, n): return 1 if life.fate(a, n) else 0"
    )
    [result] = run_json("compare", "pair")
    assert (result["metrics"]["lines"], result["obeys"]["no_conditionals"]) == (1, True)


def test_the_calling_flags_of_compare_leave_the_katas_alone():
    write("life.py", RULE.replace("next_state", "fate"))
    theirs, ours = run_json("compare", "life.py", "live_set", "--entry", "life:fate")
    assert (theirs["entry"], ours["entry"], ours["skipped"]) == ("fate", "next_generation", 0)
