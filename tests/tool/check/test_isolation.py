"""What a pair's code may do to files while it is checked."""

import sys
from pathlib import Path

import pytest

from tool.helpers import changed, checked, run, write
from tool.loading import forgetting_their_modules, loaded  # noqa: F401
from tool.pairs import LIVE


@pytest.mark.parametrize("name", ["next_generation", "tick"])
def test_code_may_keep_a_log_and_use_asyncio_and_their_folder_is_unchanged(name):
    log = write("pair/logs/log.txt", "mine")
    opening = "import asyncio, pathlib\nasyncio.run(asyncio.sleep(0))\n"
    opening += "(pathlib.Path(__file__).parent / 'logs/log.txt').write_text('started')\n"
    write("pair/life.py", opening + LIVE.replace("next_generation", name))
    assert checked("pair", children=True)["verdict"] == "passed"
    assert log.read_text(encoding="utf-8") == "mine"


def test_their_folder_is_safe_even_from_its_own_full_path():
    notes = write("pair/notes.txt", "mine").resolve()
    write("pair/life.py", f"open({str(notes)!r}, 'w')\n" + LIVE)
    assert checked("pair", children=True)["verdict"] == "passed"
    assert notes.read_text(encoding="utf-8") == "mine"


@pytest.mark.parametrize(
    "accident",
    ["os.remove(kept)", "os.rename(kept, kept + '2')", "shutil.rmtree(os.path.dirname(kept))"],
)
def test_code_cannot_delete_a_file_outside_its_copy(accident):
    kept = write("elsewhere/kept.txt", "precious").resolve()
    step = f"    import os, shutil; kept = {str(kept)!r}; {accident}\n    new = set()"
    write("pair/life.py", changed(LIVE, "    new = set()", step))
    refusal = checked("pair", children=True, status=int("rmtree" in accident))["error"]
    assert refusal is None or "may change only its own copy" in refusal
    assert kept.read_text(encoding="utf-8") == "precious"


@pytest.mark.parametrize(
    "writing",
    [
        "open(kept, 'w').write('x')",
        "kept.write_text('x'); kept.touch()",
        "(kept.parent / 'a/b').mkdir(parents=True); open(kept.parent / 'a/b/log', 'x')",
        "import logging; logging.basicConfig(filename=kept, force=True); logging.error('x')",
    ],
)
def test_a_write_elsewhere_goes_nowhere_and_fails_no_right_code(writing):
    kept = write("home/kept.txt", "precious").resolve()
    write("pair/life.py", f"import pathlib\nkept = pathlib.Path({str(kept)!r})\n{writing}\n{LIVE}")
    assert checked("pair", children=True)["verdict"] == "passed"
    assert [path.read_text(encoding="utf-8") for path in kept.parent.iterdir()] == ["precious"]


def test_discovery_may_call_a_save_that_nothing_of_theirs_calls():
    kept = write("home/kept.txt", "precious").resolve()
    save = f"def save(world):\n  f = open({str(kept)!r}, 'w')\n  for c in world: f.write(c)"
    write("pair/life.py", f"def fate(alive, n): return n == 3 or (alive and n == 2)\n{save}")
    assert checked("pair", children=True)["verdict"] == "passed"
    assert kept.read_text(encoding="utf-8") == "precious"


@pytest.mark.skipif(sys.platform == "win32", reason="links need privileges on Windows")
def test_the_page_does_not_show_what_a_link_leads_out_to():
    write("pair/life.py", LIVE)
    Path("pair/notes.py").symlink_to(write("secret.py", "PASSWORD = 1").resolve())
    run("compare", "pair", "--output", "a.html")
    page = Path("a.html").read_text(encoding="utf-8")
    assert "PASSWORD" not in page
    assert "links out of the folder" in page


def test_no_run_shows_the_command_that_a_run_would_start():
    write("pair/life.go", "package main")
    write("pair/coderetreat.toml", 'version = 2\nadapter = "sh mine.sh"')
    assert "sh mine.sh" in run("compare", "pair", "--no-run", "--output", "a.html").stdout
    assert "sh mine.sh" in Path("a.html").read_text(encoding="utf-8")
