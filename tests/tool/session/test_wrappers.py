"""A session that a pair has zipped, as the facilitator receives it."""

from pathlib import Path

import pytest

from coderetreat.session.story import Record, Run
from tool.helpers import run, run_json, write
from tool.pairs import GRID


@pytest.fixture(params=["volunteer/session-1", "volunteer/volunteer/session-1"])
def session(request):
    folder = Path(request.param)
    folder.parent.mkdir(parents=True)
    run("start", "no_loops", "--dir", folder)
    write(folder / "life.py", GRID)
    Record(folder).add(Run(0, "green", 1, 0, ["test_lonely"], [], {}))
    write("volunteer/__MACOSX/session-1/._life.py", "\0\5\26\7")
    write("volunteer/.DS_Store", "\0")
    return folder


def test_a_wrapper_is_its_session_to_compare_and_retro(session):
    text = run("compare", "volunteer", "--no-run", "--output", "page.html").stdout
    assert ("volunteer" in text, "none set" in text) == (True, False)
    assert "Run 1 of 1" in Path("page.html").read_text(encoding="utf-8")
    assert run_json("retro", "volunteer")["runs"][0]["new_tests"] == ["test_lonely"]


def test_delete_names_the_session_and_leaves_the_wrapper(session):
    asked = run("delete", "volunteer", stdin="n\n", status=1).stdout
    assert str(session.resolve()) in asked
    assert (session / "life.py").exists()
    run("delete", "volunteer", "--yes")
    assert (session.parent.exists(), session.exists()) == (True, False)


def test_delete_keeps_the_wrapper_that_the_shell_is_in(session):
    run("delete", "--yes", cwd="volunteer")
    assert (Path("volunteer").exists(), session.exists()) == (True, False)


@pytest.mark.parametrize("other", ["notes.txt", ".git/HEAD", "more/life.py"])
def test_a_folder_that_holds_anything_else_is_no_wrapper(session, other):
    write(f"volunteer/{other}", "mine")
    assert "not made by `start`" in run("delete", "volunteer", "--yes", status=2).stderr
    assert "no story" in run("retro", "volunteer", status=2).stderr
    assert (session / "life.py").exists()
