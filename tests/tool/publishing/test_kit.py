import ast
import os
import shutil
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from coderetreat import kit_main
from tool.helpers import ROOT, run, run_json, write
from tool.pairs import GRID

BARE_PYTHON = [getattr(sys, "_base_executable", sys.executable), "-I", "-S"]


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    path = tmp_path_factory.mktemp("clé usb") / "coderetreat.pyz"
    run("kit", "--output", path)
    return path


@pytest.fixture
def laptop(kit):
    """An environment whose cache the tests share, since compiling the unpacked kit is slow."""
    cache = dict.fromkeys(("XDG_CACHE_HOME", "LOCALAPPDATA"), str(kit.with_name("cache")))
    return os.environ | cache | {"PYTHONDONTWRITEBYTECODE": ""}


def test_it_is_small_with_licences_and_no_answers_or_compiled_code(kit):
    assert kit.stat().st_size < 5_000_000
    with zipfile.ZipFile(kit) as archive:
        names = archive.namelist()
        assert not any(b"def one_more_neighbour" in archive.read(name) for name in names)
        ours = b"".join(archive.read(name) for name in names if name.startswith("coderetreat/"))
    assert b"class Grave" not in ours
    assert not [name for name in names if name.endswith((".diff", "steps.md"))]
    assert {"colorama/__init__.py", "chardet/__init__.py", "pathspec/__init__.py"} <= set(names)
    assert not [
        name for name in names if name.startswith("katas") or name.endswith((".so", ".pyc"))
    ]
    for library in {name.split("/")[0] for name in names if ".dist-info/" in name}:
        assert any(name.startswith(library) and "LICEN" in name.upper() for name in names), library


def test_a_whole_session_with_only_python(kit, laptop):
    shutil.rmtree(cache := Path(laptop["XDG_CACHE_HOME"], "coderetreat"), ignore_errors=True)
    tool = {"command": [*BARE_PYTHON, kit], "env": laptop}
    with ThreadPoolExecutor() as pool:  # both find the cache empty
        list(pool.map(lambda name: run("start", "immutable", "--dir", name, **tool), "ab"))
    assert f'"{kit}" watch' in Path("a/README.md").read_text(encoding="utf-8")
    write("a/life.py", GRID)
    write("a/test_life.py", "import pytest, life\ndef test(): assert life.next_gen([[1]]) == [[0]]")
    assert run_json("watch", "--once", cwd="a", **tool)["light"] == "green"
    assert "coderetreat.pyz" in run("hint", cwd="a", **tool).stdout
    assert "store" in run("referee", "a", status=1, **tool).stdout
    assert run_json("check", "a", status=1, **tool)[0]["verdict"] == "passed"
    run("compare", "a", "--output", "report.html", status=1, **tool)
    assert "never dies" in run("twist", "zombies", cwd="a", **tool).stdout
    assert run_json("retro", cwd="a", **tool)["twist"]["change"]["added"] == 0
    assert "hexagonal" not in run("compare", "a", "--twist", "x", status=2, **tool).stderr
    assert "no model answers" in run("retro", "polymorphic", status=2, **tool).stderr
    assert run_json("play", "glider", "--kata", "a", **tool)["repeat"]["period"] == 4
    for needs_a_kata in ("play glider", "compare", "check live_set", "handouts --answers"):
        assert "no model answers" in run(*needs_a_kata.split(), status=2, **tool).stderr
    assert run_json("play", "glider", cwd="a", **tool)["repeat"]["period"] == 4
    assert "1 passed" in run("test", cwd="a", **tool).stdout
    run("kit", "--output", "copy.pyz", **tool)
    run("delete", "a", "--yes", **tool)
    assert [each.name[:4] for each in cache.iterdir()] == ["kit-"]


def test_a_library_that_needs_a_newer_python_is_refused(monkeypatch):
    write("site/click-99.dist-info/METADATA", "Name: click\nVersion: 99\nRequires-Python: >=3.12")
    monkeypatch.syspath_prepend(Path("site").resolve())
    assert "click 99 installed here needs Python >=3.12" in run("kit", status=2).stderr
    assert not Path("coderetreat.pyz").exists()


def test_an_older_python_gets_one_sentence():
    launcher = ROOT / "coderetreat" / "kit_main.py"
    source = launcher.read_text(encoding="utf-8")
    ast.parse(source, feature_version=(3, 4))
    pretend = f"import sys; sys.version_info = (3, 8, 0); exec({source!r})"
    done = subprocess.run([sys.executable, "-c", pretend], capture_output=True, text=True)
    assert done.stderr == "coderetreat needs Python 3.11 or newer, but this is Python 3.8.\n"


def test_it_loads_no_plugin_from_the_laptop_and_never_deletes_itself(kit, laptop):
    write("site/old.py", "raise ImportError('too old for this pytest')")
    write("site/old-1.dist-info/METADATA", "Name: old\nVersion: 1")
    write("site/old-1.dist-info/entry_points.txt", "[pytest11]\nold = old")
    run("start", "--dir", "pair")
    shutil.copy(kit, "pair")
    env = laptop | {"PYTHONPATH": str(Path("site").resolve())}
    tool = {"command": [BARE_PYTHON[0], "-S", kit.name], "env": env, "cwd": "pair"}
    assert run_json("watch", "--once", status=1, **tool)["light"] == "red"
    run("delete", "--yes", **tool)
    assert [path.name for path in Path("pair").iterdir()] == [kit.name]
    assert "cd " not in run("start", **tool).stdout


def test_it_mends_its_cache_and_can_do_without_one(kit, laptop):
    tool = {"command": [*BARE_PYTHON, kit], "env": laptop}
    run("--help", **tool)
    shutil.rmtree(next(Path(laptop["XDG_CACHE_HOME"]).glob("*/kit-*/click")))
    run("kit", "--help", **tool)
    laptop |= dict.fromkeys(("XDG_CACHE_HOME", "LOCALAPPDATA"), str(write("a-file", "")))
    assert "Usage" in run("kit", "--help", **tool).stdout


@pytest.mark.parametrize("refusals", [3, 1000])
def test_it_waits_a_while_for_a_virus_scanner_to_let_go(monkeypatch, refusals):
    rename, pauses = Path.rename, []

    def held_by_a_scanner(folder, target):
        if len(pauses) < refusals:
            raise PermissionError("Access is denied")
        return rename(folder, target)

    monkeypatch.setattr(Path, "rename", held_by_a_scanner)
    monkeypatch.setattr(kit_main.time, "sleep", pauses.append)
    with zipfile.ZipFile("kit.zip", "w") as archive:
        archive.writestr("KIT-ID", "1")
        if refusals == 3:
            assert (kit_main.unpacked(archive, Path("cache")) / "KIT-ID").exists()
        else:
            with pytest.raises(PermissionError):
                kit_main.unpacked(archive, Path("cache"))
            assert 2 < sum(pauses) < 10
            assert list(Path("cache").iterdir()) == []
