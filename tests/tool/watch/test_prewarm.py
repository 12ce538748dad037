"""pytest is started before the save, and must still see everything as it is after the save."""

import os
import time
from contextlib import closing
from pathlib import Path

import pytest

from coderetreat.session.settings import Settings
from coderetreat.session.starting import start
from coderetreat.system.children import Child, Timeout
from coderetreat.watch import saves
from coderetreat.watch.prewarm import is_plain
from tool.helpers import write

TEST = "from life import N\ndef test_three(): assert N == 3\n"
FIXTURE = "import pytest\n@pytest.fixture(autouse=True)\ndef a():\n  import life\n  life.N = 4\n"


def result_after_saving(files):
    start(Path(), Settings())
    write("life.py", "N = 3")
    write("test_life.py", TEST)
    assert is_plain(Path.cwd())
    with closing(Child("coderetreat.watch.pytest_process")) as child:
        child.send(folder=str(Path.cwd()))
        assert Timeout(child, 60).receive() == {"ready": True}
        for name, text in files.items():
            write(name, text)
        child.send(saved=True)
        while not (message := Timeout(child, 60).receive())["done"]:
            pass
    return message["result"]


def test_changed_code_new_files_and_a_namesake_of_a_library_are_all_seen():
    more = "from queue import MINE\ndef test_mine(): assert MINE\n"
    result = result_after_saving({"life.py": "N = 4", "queue.py": "MINE = 1", "testmore.py": more})
    assert (result["passed"], result["failed"], result["trouble"]) == (1, 1, None)


@pytest.mark.parametrize(
    "files",
    [
        {"conftest.py": FIXTURE},
        {"pytest.ini": "[pytest]\naddopts = -p helping", "helping.py": FIXTURE},
    ],
)
def test_new_settings_count_at_once(files):
    result = result_after_saving(
        files | {"test_life.py": "import life\ndef test(): 1 / (life.N - 4)"}
    )
    assert (result["passed"], result["failed"], result["trouble"]) == (0, 1, None)


@pytest.mark.parametrize(
    "name", ["pair/conftest.py", "pair/tests/conftest.py", "pair/pytest.ini", "pyproject.toml"]
)
def test_there_is_no_head_start_where_the_pair_has_a_say_in_how_pytest_starts(name):
    write("pair/life.py", "")
    write(name, "[pytest]\naddopts = -x")
    assert not is_plain(Path("pair").resolve())


@pytest.mark.parametrize(
    ("text", "age", "wait"),
    [("x", 0.004, 0.006), ("x", 0.015, 0), ("", 0.015, 0.01), ("x", 2, 0.01), ("x", -2, 0.01)],
)
def test_the_wait_for_a_save_to_finish_counts_from_the_files_time(monkeypatch, text, age, wait):
    saved, waits = 10**18, []
    os.utime(write("life.py", text), ns=(saved, saved))
    monkeypatch.setattr(time, "time_ns", lambda: saved + int(age * 1e9))
    monkeypatch.setattr(time, "sleep", waits.append)
    saves.settled(Path(), saves.snapshot(Path()))
    assert waits == [pytest.approx(wait)]
