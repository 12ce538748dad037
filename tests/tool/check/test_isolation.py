"""What a pair's code may do to files while it is checked."""

import tempfile
from pathlib import Path

import pytest

from tool.helpers import COMMAND, changed, checked, environment, run, write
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
    assert "only its own copy" in checked("pair", status=1, children=True)["error"]
    assert notes.read_text(encoding="utf-8") == "mine"


@pytest.mark.parametrize(
    "accident",
    ["os.remove(kept)", "os.rename(kept, kept + '2')", "shutil.rmtree(os.path.dirname(kept))"],
)
def test_code_cannot_delete_a_file_outside_its_copy(accident):
    kept = write("elsewhere/kept.txt", "precious").resolve()
    step = f"    import os, shutil; kept = {str(kept)!r}; {accident}\n    new = set()"
    write("pair/life.py", changed(LIVE, "    new = set()", step))
    scratch = tempfile.mkdtemp(dir=Path.cwd())  # or this test's own folder would be a temporary one
    env = environment(TMPDIR=scratch, TEMP=scratch, TMP=scratch)
    assert (
        "may change only its own copy"
        in run("check", "pair", command=COMMAND, env=env, status=1).stdout
    )
    assert kept.read_text(encoding="utf-8") == "precious"
