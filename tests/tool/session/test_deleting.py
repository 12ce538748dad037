"""Ending a session."""

import shutil
import sys
from pathlib import Path

import pytest

from coderetreat.session import deleting, starting
from coderetreat.session.settings import Settings, read_settings
from coderetreat.system.errors import InputError
from tool.helpers import environment, run, write
from tool.session.test_settings import VERSION_1

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="links need privileges on Windows")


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
