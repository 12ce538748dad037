"""Making a pair's folder."""

import sys
from pathlib import Path

import pytest

from coderetreat.session import starting
from coderetreat.session.settings import Settings, read_settings
from coderetreat.system.errors import InputError
from tool.helpers import run, run_json, write


def test_start_makes_the_next_free_folder_with_one_failing_test():
    run("start")
    assert "cd session-2" in run("start").stdout
    pytest_ = [sys.executable, "-m", "pytest"]
    assert "1 failed" in run(command=pytest_, cwd="session-2", status=1).stdout
    assert read_settings(Path("session-2")) == Settings()


def test_sessions_combine_and_the_folder_is_held_to_them():
    run("start", "no_conditionals", "no_grid", "--strict", "--allow", "assert", "--dir", "a b")
    write("a b/life.py", "assert [0] * size\nx = 1 < y < 3")
    [result] = run_json("referee", cwd="a b", status=1)
    assert [each["rule"] for each in result["violations"]] == ["grid", "chained-comparison"]
    readme = Path("a b/README.md").read_text(encoding="utf-8")
    assert "python" in readme
    assert "live_set" not in readme + Path("a b/coderetreat.toml").read_text(encoding="utf-8")
    assert "(`assert`)" not in readme
    assert run("hint", 2, cwd="a b").stdout.count("hint 2 of 3") == 2


def test_start_never_writes_among_files():
    write("mine/.keep", "")
    assert "already has files" in run("start", "--dir", "mine", status=2).stderr
    refusal = run("start", "imutable", status=2).stderr
    assert "Did you mean immutable" in refusal
    assert "live_set" not in refusal
    assert [path.name for path in Path().rglob("*")] == ["mine", ".keep"]


def test_a_start_that_fails_leaves_nothing(monkeypatch):
    monkeypatch.setattr(starting, "FILE", "x" * 999)
    with pytest.raises(InputError, match="Cannot make"):
        starting.start(Path("deep/session"), Settings())
    assert list(Path().iterdir()) == []


def test_start_remembers_the_last_project_here_even_after_delete():
    write("mine/life.js", "")
    run("start", "--from", "mine", "--test", "node --test")
    run("delete", "--yes", cwd="session-1")
    assert "add --python" in run("start", cwd="session-1").stdout
    assert read_settings(Path("session-1")).test == "node --test"
    run("start", "--dir", "named")
    run("start", "--python")
    run("start")
    for folder in ("named", "session-2", "session-3"):
        assert Path(folder, "life.py").exists()


def test_a_remembered_project_of_version_1_opens_and_may_be_gone():
    stored = '{"version": 1, "project": "no-such-project", "test": null}'
    write(starting._memory_for(Path("session-1")), stored)
    assert "no-such-project, is gone" in run("start", status=2).stderr


def test_help_lists_the_sessions_and_gives_no_answer_away():
    said = run("start", "--help").stdout
    assert all(name in said for name in ("no_grid", "sabotage"))
    assert "live_set" not in said
