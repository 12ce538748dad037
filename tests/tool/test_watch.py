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

from tool.helpers import COMMAND, environment, run, run_json, write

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
    result = run_json("watch", "--once", "--timeout", 3, status=int(light != "green"))
    assert result == {"light": light, "passed": passed, "failed": failed, "violations": []}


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
