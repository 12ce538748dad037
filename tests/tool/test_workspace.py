import shutil
import sys
from pathlib import Path

import pytest

from coderetreat.catalogue.sessions import session
from coderetreat.referee.constraints import BUILT_IN, NO_CONSTRAINT
from coderetreat.referee.ruleset import Ruleset
from coderetreat.session import deleting, starting
from coderetreat.session.settings import Settings, names_start_as_maker, read_settings
from coderetreat.system.errors import InputError
from tool.helpers import environment, run, run_json, write

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="links need privileges on Windows")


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


@pytest.mark.parametrize("name", [*BUILT_IN, NO_CONSTRAINT])
def test_a_session_has_three_hints_that_begin_with_a_question(name):
    first, *rest = session(name).hints
    assert first.endswith("?")
    assert len(rest) == 2


def test_hint_needs_a_session():
    assert session("immutable").hints[0] in run("hint", "immutable").stdout
    run("hint", status=2)
    run("hint", "immutable", "--number", 4, status=2)


VERSION_1 = """\
# The rules in force in this folder.
version = 1
made_by = "coderetreat start"  # lets `delete` remove this folder
constraints = ["immutable", "no_loops"]
strict = true
allow = ["del"]
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_of_version_1_still_open(encoding):
    Path("coderetreat.toml").write_text(VERSION_1, encoding=encoding, newline="\r\n")
    assert read_settings(Path()).ruleset == Ruleset(("immutable", "no_loops"), True, ("del",))
    assert names_start_as_maker(Path())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = 3", "newer"),
        ("version = 2\nbaby_steps = 0", "more than 0"),
        ("version = 0", "version = 1"),
        ("version = 1\nstirct = true", "Did you mean strict"),
        ("version = 1\nconstraints = 'immutable'", "list of names"),
        ("version = 1\nallow = [1]", "list of names"),
        ("version = 1\nconstraints = ['x']", "Unknown session"),
        ("version = ", "not valid TOML"),
    ],
)
def test_bad_settings_name_their_cause(text, cause):
    write("coderetreat.toml", text)
    with pytest.raises(InputError, match=f"coderetreat.toml.*{cause}"):
        read_settings(Path())


def test_delete_asks_first():
    run("start")
    run("delete", "session-1", stdin="n\n", status=1)
    run("delete", "session-1", status=1)
    assert Path("session-1/life.py").exists()
    run("delete", "session-1", stdin="y\n")
    assert not Path("session-1").exists()


def test_delete_removes_only_what_start_made():
    settings = write("project/coderetreat.toml", "version = 1")
    run("delete", "project", "--yes", status=2)
    run("delete", "--yes", status=2)
    assert settings.exists()


@needs_links
def test_delete_follows_no_link():
    run("start")
    precious = write("outside/precious.txt", "x")
    Path("session-1/link").symlink_to(precious.parent.resolve())
    Path("shortcut").symlink_to("session-1")
    run("delete", "shortcut", "--yes", status=2)
    run("delete", "session-1", "--yes")
    assert precious.exists()


def test_the_current_folder_is_emptied_and_start_reuses_it():
    run("start", "--dir", "ours")
    run("start", cwd="ours", status=2)
    run("delete", "--yes", cwd="ours")
    assert list(Path("ours").iterdir()) == []
    assert "cd " not in run("start", "immutable", cwd="ours").stdout
    assert read_settings(Path("ours")).ruleset.constraints == ("immutable",)


def test_settings_of_version_2_still_open():
    newer = 'activities = ["baby_steps"]\nbaby_steps = 2\ntest = "node --test"\n'
    write("coderetreat.toml", VERSION_1.replace("version = 1", "version = 2") + newer)
    ruleset = Ruleset(("immutable", "no_loops"), True, ("del",))
    assert read_settings(Path()) == Settings(ruleset, ("baby_steps",), 2, "node --test")


def test_copied_settings_do_not_make_a_project_deletable():
    starting.start(Path("session"), Settings())
    for name in ("README.md", "life.py", "test_life.py", ".git/HEAD"):
        write(f"project/{name}", "mine")
    for name in ("coderetreat.toml", "pytest.ini"):
        shutil.copy(f"session/{name}", "project")
        with pytest.raises(InputError, match="left alone"):
            deleting.deletable(Path("project"))


def test_a_folder_from_release_1_is_deleted_even_as_a_copy():
    opening = (
        "Write Conway's Game of Life, test first. You will not finish, and you are not meant to."
    )
    write("volunteer/README.md", f"# No loops\n\n{opening}\n")
    write("volunteer/coderetreat.toml", VERSION_1)
    write("volunteer/thesis/chapter.tex", "")
    question = run("delete", "volunteer", stdin="y\n").stdout
    assert "3 files" in question
    assert "thesis/" in question
    assert not Path("volunteer").exists()


def test_a_home_folder_is_never_deleted():
    starting.start(Path("home"), Settings())
    env = environment(**dict.fromkeys(("HOME", "USERPROFILE"), str(Path("home").resolve())))
    assert "home folder" in run("delete", "home", "--yes", env=env, status=2).stderr


@pytest.mark.parametrize("locked", ["life.py", "made-by-start", "pytest.ini", "coderetreat.toml"])
def test_a_delete_that_fails_half_way_can_be_run_again(locked, monkeypatch):
    def unlink(path, missing_ok=False, real=Path.unlink):
        if path.name == locked:
            raise OSError(13, "In use", str(path))
        real(path)

    starting.start(Path("session"), Settings())
    with monkeypatch.context() as patched:
        patched.setattr(Path, "unlink", unlink)
        with pytest.raises(InputError, match=f"{locked}: In use"):
            deleting.delete(deleting.deletable(Path("session")))
    deleting.delete(deleting.deletable(Path("session")))
    assert not Path("session").exists()


def test_a_start_that_fails_leaves_nothing(monkeypatch):
    monkeypatch.setattr(starting, "FILE", "x" * 999)
    with pytest.raises(InputError, match="Cannot make"):
        starting.start(Path("deep/session"), Settings())
    assert list(Path().iterdir()) == []
