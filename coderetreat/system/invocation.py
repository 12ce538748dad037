"""How this program was started, and the shortest command that would start it again."""

import os
import shutil
import sys
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WINDOWS = sys.platform == "win32"
WORKSPACE = "CODERETREAT_WORKSPACE"  # how a child process, which runs elsewhere, is told


@cache
def workspace() -> Path:
    """The folder that holds `katas`: the clone that we are run in, or else where we are installed.

    An installed copy must not answer for code that its owner has edited since.
    """
    if told := os.environ.get(WORKSPACE):
        return Path(told)
    with suppress(OSError):  # the current folder may have been deleted
        for folder in (Path.cwd(), *Path.cwd().parents):
            if _is_a_clone(folder) and not (ROOT / "KIT-ID").exists():
                return folder.resolve()
    return ROOT


def _is_a_clone(folder: Path) -> bool:
    parts = ("katas", "coderetreat/catalogue", "tests/life_specs")
    return all(os.path.isdir(folder / part) for part in parts)


def running_kit() -> Path | None:
    """The path of the kit, if we are running from one. It may have been renamed."""
    script = Path(sys.argv[0])
    is_a_kit = (ROOT / "KIT-ID").exists() and zipfile.is_zipfile(script)
    return script.resolve() if is_a_kit else None


def pytest_isolation() -> list[str]:
    """Options that keep a laptop's pytest plugins, which may be too old, from the kit's pytest."""
    return ["--disable-plugin-autoload"] if (ROOT / "KIT-ID").exists() else []


def command(from_folder: Path | None = None) -> str:
    """`from_folder` is where it will be typed, if that is not the current folder."""
    script = Path(sys.argv[0])
    if running_kit():
        return f"{_python(from_folder)} {quoted(_path(script, from_folder))}"
    if script.name == "__main__.py":
        return f"{_python(from_folder)} -m coderetreat"
    if script.stem == "coderetreat":
        script = script.with_suffix(".exe" if WINDOWS else "")
        if not _is_on_path("coderetreat", script):
            return _program(script, from_folder)
    return "coderetreat"


def quoted(text: str) -> str:
    """Double quotes are the one form that every shell understands."""
    return f'"{text}"' if set(text) & set(" \t&();'<>|#") else text


def _python(from_folder: Path | None) -> str:
    """The command for this Python. sys.orig_argv[0] will not do: launchers and venvs change it."""
    python = Path(sys.executable)
    for name in ("python", "python3", "python{}.{}".format(*sys.version_info)):
        if _is_on_path(name, python):
            return name
    return _program(python, from_folder)


def _is_on_path(name: str, program: Path) -> bool:
    """Whether typing `name` starts this program.

    A venv's python is a link to the base one but has other packages, so the folder must match too.
    """
    if (found := shutil.which(name)) is None:
        return False
    folder = Path(found).absolute().parent
    involves_a_venv = sys.prefix != sys.base_prefix or (folder.parent / "pyvenv.cfg").exists()
    try:
        is_bound_to_its_folder = involves_a_venv and name != "coderetreat"
        return program.samefile(found) and (
            folder.samefile(program.parent) or not is_bound_to_its_folder
        )
    except OSError:
        return False


def _program(path: Path, from_folder: Path | None) -> str:
    """The shortest path to a program, with no quotes if possible.

    PowerShell takes a quoted path for a string, and does not run it.
    """
    ways = [_path(path, from_folder)]
    with suppress(ValueError, OSError):  # on another drive
        relative = os.path.relpath(path.absolute(), (from_folder or Path()).resolve())
        ways.append(relative if os.sep in relative else f".{os.sep}{relative}")
    best = min(ways, key=lambda way: (quoted(way) != way, len(way)))
    best = best.removesuffix(".exe") if os.sep in best else f".{os.sep}{best}"
    return quoted(best)


def _path(path: Path, from_folder: Path | None) -> str:
    if from_folder and not path.is_absolute():
        with suppress(ValueError):  # on another drive
            return os.path.relpath(path.absolute(), from_folder.resolve())
        return str(path.absolute())
    return str(path)
