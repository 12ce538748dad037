import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest

from coderetreat.referee.ruleset import Ruleset
from coderetreat.watch import pytest_process
from coderetreat.watch.loop import Finished, Options, Watcher
from coderetreat.watch.runners import CommandRunner
from coderetreat.watch.saves import Saves
from tool.helpers import run, run_json, write

PYTHON = f'"{sys.executable}"'
SCRIPT = f"{PYTHON} life.py"


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def result_of(command):
    return CommandRunner(command, 60, has_been_red=True).run(Path.cwd(), lambda: False)


def test_an_exit_status_gives_green_only_once_it_alone_has_given_red():
    steps = [
        ("pass", "amber"),
        ("print('1 example, 1 failure'); exit(1)", "red"),
        ("pass", "amber"),
        ("exit(1)", "red"),
        ("pass", "green"),
    ]
    with closing(Watcher(Path(), Options(Ruleset(), SCRIPT)).events()) as events:
        lights = (event.result.light for event in events if isinstance(event, Finished))
        for code, light in steps:
            write("life.py", code)
            assert next(lights) == light


def test_the_story_remembers_which_command_has_been_red():
    run("start", "--test", SCRIPT, "--dir", ".")
    write("life.py", "exit(1)")
    run("watch", "--once", status=1)
    write("life.py", "pass")
    run("watch", "--once")
    other = run("watch", "--once", "--test", f"{PYTHON} -c pass", status=1).stdout
    assert "one failing test" in other


NODE_TESTS = """
const test = require("node:test");
test("one", () => {});
test("two", async () => { await new Promise(done => setTimeout(done, 50)); %s });
"""


@needs("node")
@pytest.mark.parametrize(
    ("command", "code", "light"),
    [
        ("node --test", "process.exit(0)", "amber"),
        ("node a.test.js", "process.exit(0)", "amber"),
        ("node a.test.js b.test.js", "", "amber"),
        ("node --test a.test.js b.test.js", "", "green"),
        ("node --test --test-force-exit", "", "green"),
        ('node -e "process.exit(0)"', "", "green"),
    ],
)
def test_node_must_run_every_test(command, code, light):
    write("a.test.js", NODE_TESTS % code)
    write("b.test.js", NODE_TESTS % "")
    assert result_of(command).light == light


@needs("rspec")
@pytest.mark.parametrize(("code", "light"), [("exit", "amber"), ("helper", "green")])
def test_rspec_must_run_every_example(code, light):
    write(".rspec", "--require spec_helper")
    write("spec/spec_helper.rb", "def helper; end")
    write("spec/life_spec.rb", f"describe('life') {{ it('a') {{ }}; it('b') {{ {code} }} }}")
    assert result_of("rspec").light == light


def test_a_focused_example_is_mentioned():
    write("spec/life_spec.rb", "# fit 'dies' do\n  fit 'is born' do")
    assert "life_spec.rb:2 has fit" in result_of(f"{PYTHON} -c pass").aside


def test_vitest_need_not_end_once_it_has_passed():
    lines = "      Tests  1 passed (1)\n PASS  Waiting for file changes..."
    write("life.py", f"import time\nprint({lines!r}, flush=True)\ntime.sleep(99)")
    assert result_of(SCRIPT).light == "green"


@pytest.mark.parametrize("options", [[], ["--test", f"{PYTHON} -m pytest"]])
def test_the_code_in_src_wins_over_an_installed_copy(options):
    original = write("original/life/__init__.py", "N = 3").resolve().parents[1]
    write("pair/src/life/__init__.py", "N = 4")
    test = "import life\ndef test_it(): assert life.N == 3"
    write("pair/tests/test_life.py", f"import sys\nsys.path.append({str(original)!r})\n{test}")
    assert run_json("watch", "pair", "--once", *options, status=1, children=True)["failed"] == 1


def test_the_kit_says_that_it_loads_no_plugins(monkeypatch):
    monkeypatch.setattr(pytest_process, "pytest_isolation", lambda: ["--disable-plugin-autoload"])
    write("test_life.py", "def test_it(mocker): pass")
    assert "loads no pytest plugins" in run("watch", "--once", status=1).stdout


def test_what_pytest_prints_for_a_subtest_is_not_shown():
    body = "  def test_it(self):\n    for n in (1, 2):\n      with self.subTest(n): pass"
    write("test_life.py", f"import unittest\nclass A(unittest.TestCase):\n{body}")
    assert "printed" not in run("watch", "--once", children=True).stdout


def test_ignored_code_starts_a_run_but_a_build_that_rewrites_it_comes_to_rest():
    write(".gitignore", "lib/")
    write("life.test.js", "1")
    saves, due = Saves(Path.cwd()), []
    saves.look()
    for text in ("a", "a", "b", "c", "d"):
        saves.begin_run()
        write("lib/life.js", text)
        saves.end_run()
        assert not saves.changed_in_run
        saves.look()
        due.append(saves.is_a_run_due())
    assert due == [True, False, True, True, False]
