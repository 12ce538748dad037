import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from coderetreat.watch.saves import snapshot
from tool.helpers import COMMAND, ROOT, environment, run, run_json, write

TEST = "import life\ndef test_it(): assert life.N == 3\n"
HANG = """\
import os, pathlib, subprocess, sys
def test_it():
    sleeper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"])
    pathlib.Path("../pids.new").write_text(f"{os.getpid()} {sleeper.pid}")
    os.replace("../pids.new", "../pids")
    while True: pass
"""


@pytest.mark.parametrize(
    ("source", "light", "passed", "failed"),
    [
        ("def test_a(): pass", "green", 1, 0),
        ("def test_a(): pass\ndef test_b(): assert 0", "red", 1, 1),
        (
            "import unittest\nclass A(unittest.TestCase):\n  def test(self): self.fail()",
            "red",
            0,
            1,
        ),
        ("", "amber", 0, 0),
        ("def test_a(:", "amber", 0, 0),
        ("import pytest\ndef test_a(): pytest.skip()", "amber", 0, 0),
        ("def test_a(): pass\ndef test_b(no_such_fixture): pass", "amber", 1, 0),
        ("import os\ndef test_a(): pass\ndef test_b(): os._exit(0)", "amber", 1, 0),
        ("import pytest\ndef test_a(): pass\ndef test_b(): pytest.exit('', 0)", "amber", 1, 0),
        ("def test_a(): pass\ndef test_b():\n  while True: print(1)", "amber", 1, 0),
        ("def test_a(): pass\ndef test_b():\n  while True: pass", "amber", 1, 0),
    ],
)
def test_the_light(source, light, passed, failed):
    write("test_life.py", source)
    timeout = 1.5 if "while True" in source else 30
    options = {"status": int(light != "green"), "children": "while" in source or "exit" in source}
    result = run_json("watch", "--once", "--timeout", timeout, **options)
    assert (result["light"], result["passed"], result["failed"]) == (light, passed, failed)


FINE = "def test_fine(): pass\n"
UNITTEST = "import unittest\nclass A(unittest.TestCase):\n  def test_a(self): self.fail()\n"
THREAD = "import threading\ndef test_a(): threading.Thread(target=lambda: 1 / 0).start()"
SKIPS = "import pytest\ndef test_a(): pytest.skip()\ndef test_b(): pytest.xfail()\n"
PICTURE = "import time\ndef test_a(): open(f'board-{time.time()}.pbm', 'w').write('P1')"
ROWS = str([[n] * 9 for n in range(9)])
NOT_PLAINLY_GREEN = {
    "a comparison": ("test_a.py", "def test_a():\n  return 1 == 2", "AMBER", "test_a.py:2"),
    "a value": ("test_a.py", "\ndef test_a():\n  return bool(0)", "AMBER", "test_a.py:1"),
    "a tuple": ("test_a.py", "def test_a():\n  assert (1 == 2, 'why')", "AMBER", "test_a.py:2"),
    "a thread": ("test_a.py", THREAD, "RED", "test_a.py:2"),
    "one name": ("test_a.py", "def test_a(): assert 0\ndef test_a(): pass", "AMBER", "test_a.py:2"),
    "an init": (
        "test_a.py",
        "class TestA:\n  def __init__(self): ...\n  def test_a(self): ...",
        "AMBER",
        "__init__",
    ),
    "a suffix": ("test_a.py", "class CellTest:\n  def test_a(self): ...", "AMBER", "test_a.py:1"),
    "testlife.py": ("testlife.py", UNITTEST, "RED", "testlife.py:3"),
    "life.py": ("life.py", UNITTEST, "RED", "life.py:3"),
    "unittest.main": ("test_a.py", UNITTEST + "unittest.main()", "AMBER", "test_a.py:4"),
    "skips": ("test_a.py", SKIPS, "GREEN", "1 skipped, 1 expected to fail"),
    "long values": (
        "test_a.py",
        f"def test_a():\n  rows = {ROWS}\n  assert rows == []",
        "RED",
        ROWS,
    ),
    "writes settings": (
        "test_a.py",
        "def test_a(): open('a.toml', 'w').write('x')",
        "GREEN",
        "2 passed",
    ),
    "writes code": (
        "test_a.py",
        "def test_a(): open('made.py', 'a').write('#')",
        "AMBER",
        "will not hold still",
    ),
    "generates code": (
        "test_a.py",
        "def test_a(): open('made.py', 'w').write('#')",
        "GREEN",
        "2 passed",
    ),
    "writes pictures": ("test_a.py", PICTURE, "GREEN", "2 passed"),
    "prints": ("test_a.py", "def test_a(): print('a clue')", "GREEN", "printed:\na clue\n"),
    "a breakpoint": ("test_a.py", "def test_a(): breakpoint()", "AMBER", "coderetreat test"),
    "a unittest value": (
        "test_a.py",
        UNITTEST.replace("self.fail()", "return 1"),
        "AMBER",
        "returns a value",
    ),
    "a file of macOS": (
        "._life_test.py",
        "\0\5",
        "GREEN",
        "1 passed",
    ),
    "a mixin": (
        "test_a.py",
        "class Base:\n  def test_a(self): ...\nclass TestA(Base): ...",
        "GREEN",
        "2 passed",
    ),
}


@pytest.mark.parametrize("name", NOT_PLAINLY_GREEN)
def test_green_means_green(name):
    file, source, light, words = NOT_PLAINLY_GREEN[name]
    write("test_fine.py", FINE)
    write(file, source)
    text = run("watch", "--once", status=int(light != "GREEN")).stdout
    assert text.split()[0] == light
    assert words in text


def test_their_modules_win_over_the_ones_that_we_have_loaded():
    write("code.py", "N = 3")
    write("coderetreat/__init__.py", "")
    write("coderetreat/cli.py", "N = 4")
    write("test_a.py", "import code, coderetreat.cli as c\ndef test(): assert code.N + 1 == c.N")
    run("watch", Path.cwd(), "--once", cwd=ROOT, children=True)


def test_utf_16_gets_a_plain_message():
    Path("test_a.py").write_text(FINE, encoding="utf-16")
    assert "test_a.py is saved as UTF-16" in run("watch", "--once", status=1).stdout


def test_rules_can_be_given_without_a_settings_file():
    write("life.py", "N = 3 or 4")
    write("test_life.py", TEST)
    assert run_json("watch", "--once", "--constraint", "no_conditionals")["violations"]


def test_plain_pytest_takes_its_arguments_and_a_breakpoint():
    write("test_a.py", FINE + "def test_stop():\n  secret = 6 * 7\n  breakpoint()\n  assert 0")
    assert "1 passed, 1 deselected" in run("test", "-k", "fine", command=COMMAND).stdout
    assert "42" in run("test", command=COMMAND, stdin="p secret\nc\n", status=1).stdout


PYTHON = f'"{sys.executable}" -c'


@pytest.mark.parametrize(
    ("command", "light", "words"),
    [
        (f'{PYTHON} "print(6 * 7)"', "AMBER", "42"),
        (f"{PYTHON} \"print('a; b | c'); exit(3)\"", "RED", "a; b | c"),
        (f'{PYTHON} "while True: print(1)"', "AMBER", "Time ran out"),
        ("no-such-program --test", "AMBER", "Cannot start no-such-program"),
    ],
)
def test_any_command_can_run_the_tests(command, light, words):
    run("start", "immutable", "--test", command, "--dir", ".")
    assert not list(Path().glob("*.py"))
    assert run_json("watch", "--once", status=1)["light"] == "amber"
    write("life.js", "test('a lone cell dies', () => {});")
    timeout = 0.3 if "while True" in command else 30
    text = run("watch", "--once", "--timeout", timeout, status=int(light != "GREEN")).stdout
    assert text.split()[0] == light
    assert words in text
    assert "immutable cannot be refereed in JavaScript" in text
    last = run_json("retro")["runs"][-1]
    assert (last["passed"], last["failed"], last["new_tests"]) == (None, None, ["a lone cell dies"])


def test_a_command_for_a_shell_is_refused_and_check_needs_code():
    assert "Makefile" in run("start", "--test", "gcc a.c && ./a.out", status=2).stderr
    run("start", "--test", "node --test", "--dir", "early")
    assert "no code here yet" in run("check", "early", status=1).stdout
    write("life.js", "const a = 1;")
    assert "Save this as adapter.js" in run("check", ".", status=1).stdout


def test_build_output_is_not_theirs():
    theirs = ["Makefile", "life.c", "src/bin/main.rs"]
    for name in [*theirs, "node_modules/a/b.js", "target/c.rs", "obj/d.cs", "bin/e.cs", "F.class"]:
        write(name, "x")
    Path("life").write_bytes(b"\x7fELF\0")
    assert [file.name for file in snapshot(Path())] == theirs


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges on Windows")
def test_an_edit_in_a_linked_folder_is_seen_and_a_loop_of_links_is_not_followed():
    write("shared/rules.py", "N = 3")
    write("pair/life.py", "")
    Path("pair/linked").symlink_to(Path("shared").resolve())
    Path("shared/back").symlink_to(Path.cwd())
    assert [file.name for file in snapshot(Path("pair"))] == ["life.py", "linked/rules.py"]


def test_remarks_never_change_the_light():
    run("start", "no_conditionals", "--dir", ".")
    write("life.py", "N = 3 or 4")
    write("test_life.py", TEST)
    result = run_json("watch", "--once")
    assert (result["light"], result["violations"][0]["rule"]) == ("green", "and-or")


def test_the_first_failure_is_shown_with_what_it_printed():
    write(
        "tests.py", "def test_a():\n  print('clue')\n  assert 1 == 2\ndef test_b(): assert 3 == 4"
    )
    text = run("watch", "--once", status=1).stdout
    assert "1 == 2" in text
    assert "clue" in text
    assert "3 == 4" not in text


@contextmanager
def watching():
    command = [*COMMAND, "watch", "pair", "--json", "--timeout", "99"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment()) as process:
        lines = queue.Queue()
        threading.Thread(target=lambda: list(map(lines.put, process.stdout)), daemon=True).start()
        try:
            yield process, lambda: json.loads(lines.get(timeout=30))["light"]
        finally:
            process.terminate()


def soon(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def test_every_kind_of_save_is_seen():
    write("pair/life.py", "N = 3")
    write("pair/test_life.py", TEST + "open('log.txt', 'a').write('x')")
    with watching() as (_, light):
        assert light() == "green"
        write("draft", "N = 4").replace("pair/life.py")
        assert light() == "red"
        Path("pair/life.py").rename("pair/other.py")
        assert light() == "amber"
        write("draft", "N = 3").replace("pair/life.py")
        assert light() == "green"
        write("draft", HANG).replace("pair/test_hang.py")
        assert soon(Path("pids").exists)
        Path("pair/test_hang.py").unlink()
        assert light() == "green"
        if sys.platform != "win32":
            Path("pair").rename("gone")
            assert light() == "amber"


def is_running(pid):
    status = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True)
    return status.stdout.strip()[:1] not in ("", "Z")


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals and ps")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_stopping_leaves_no_process_behind(name):
    write("pair/test_hang.py", HANG)
    with watching() as (process, _):
        assert soon(Path("pids").exists)
        pids = Path("pids").read_text(encoding="utf-8").split()
        assert all(map(is_running, pids))
        os.kill(process.pid, getattr(signal, name))
        assert soon(lambda: not any(map(is_running, pids)))


def test_forgetting_to_go_into_the_folder_is_pointed_out():
    run("start")
    assert "session-1" in run("watch", "--once", status=2).stderr
