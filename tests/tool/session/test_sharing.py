"""A session as one zip file."""

import sys
import zipfile
from pathlib import Path

import pytest

from coderetreat.session import sharing
from tool.helpers import run, run_json, write
from tool.pairs import LIVE

SECRET = "hunter2"


@pytest.fixture
def shared():
    run("start", "no_conditionals")
    write("session-1/life.py", LIVE)
    write("session-1/test_life.py", "def test_mine(): assert True")
    for name in (".env", "gradle.properties", "vite.config.ts", "node_modules/a/a.js", "keys.py"):
        write(f"session-1/{name}", f"A = '{SECRET}'")
    write("session-1/package.json", f'{{"type": "module", "token": "{SECRET}"}}')
    if sys.platform != "win32":
        Path("session-1/linked.py").symlink_to(write("outside.py", f"A = '{SECRET}'").resolve())
    run("watch", "--once", cwd="session-1")
    write("session-1/.gitignore", "keys.py")
    assert "life.py" in run("share", "ours", cwd="session-1").stdout
    return Path("ours.zip")


def test_it_holds_the_code_and_story_and_no_secret(shared):
    with zipfile.ZipFile(shared) as archive:
        everything = b"".join(archive.read(name) for name in archive.namelist())
        assert archive.comment == b"coderetreat share, version 1"
    assert SECRET.encode() not in everything
    assert shared.stat().st_size < 5000
    assert run_json("retro", shared)["runs"] == run_json("retro", "session-1")["runs"]


def test_commands_take_it_under_its_name_and_leave_nothing(shared, tmp_path_factory, monkeypatch):
    temporary = tmp_path_factory.mktemp("temporary")
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    assert run("check", shared, status=1).stdout.startswith("ours: passed")
    assert run("referee", shared, status=1).stdout.startswith(str(shared / "life.py"))
    run("compare", shared, "--output", "a.html", status=1)
    assert "life.py:" in Path("a.html").read_text(encoding="utf-8")
    run("retro", shared, "--run", 1, "--restore", status=2)
    assert list(temporary.iterdir()) == []


def test_it_replaces_only_what_it_wrote(shared):
    run("share", "ours", cwd="session-1")
    theirs = write("session-1.zip", "mine")
    assert "left alone" in run("share", cwd="session-1", status=2).stderr
    assert theirs.read_text(encoding="utf-8") == "mine"
    run("share", "../up", cwd="session-1", status=2)
    run("share", status=2)


def zipped(files):
    with zipfile.ZipFile("pair.zip", "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return Path("pair.zip")


def test_version_1_and_any_other_zip_of_a_session_open():
    story = '{"version": 1, "run": {"time": 1.0, "light": "red", "passed": 0, "failed": 1, '
    story += '"new_tests": ["test_a"], "remarks": [], "files": {}, "reverted": false, '
    story += '"build_files": null, "executables": [], "left_out": null, "why": null, '
    story += '"command": null}}\n'
    files = {"coderetreat.toml": "version = 2", "life.py": LIVE, ".coderetreat/story.jsonl": story}
    for folder in ("", "session-1/", "session-1\\"):
        archive = zipped({folder + name: text for name, text in files.items()})
        assert run("check", archive).stdout.startswith("pair: passed")
        assert "test_a" in run("retro", archive).stdout


@pytest.mark.parametrize("name", ["../life.py", "a/../../life.py", "/life.py", "C:\\life.py"])
def test_a_name_that_climbs_out_is_refused(name):
    assert "climbs out" in run("check", zipped({name: LIVE}), status=2).stderr


@pytest.mark.parametrize("limit", ["MOST_FILES", "MOST_BYTES"])
def test_an_archive_past_a_limit_is_refused(limit, monkeypatch):
    monkeypatch.setattr(sharing, limit, 1)
    assert "too large" in run("check", zipped({"a.py": "a", "b.py": "b"}), status=2).stderr


def test_a_damaged_archive_is_refused():
    archive = zipped({"life.py": LIVE})
    whole = archive.read_bytes()
    for damaged in (b"", whole[:50], whole.replace(b"return", b"retire")):
        archive.write_bytes(damaged)
        assert "is damaged" in run("compare", archive, status=2).stderr


def test_what_a_build_tool_echoes_stays_out_of_the_story():
    run("start", "--test", f'"{sys.executable}" build.config.py')
    write("session-1/build.config.py", f"raise SystemExit('{SECRET}')")
    assert SECRET in run("watch", "--once", cwd="session-1", status=1).stdout
    run("share", cwd="session-1")
    with zipfile.ZipFile("session-1.zip") as archive:
        assert SECRET.encode() not in b"".join(map(archive.read, archive.namelist()))
