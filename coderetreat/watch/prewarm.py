"""Starting pytest before a save, and holding it just short of reading any of the pair's code.

Most of a short run is pytest setting itself up. That can be done early only if nothing of the
pair's has a say in it, so there is no prewarming with a conftest.py, or with their own settings.
"""

import gc
import os
import site
from collections.abc import Callable, Generator
from pathlib import Path

import pytest

SETTINGS_FILES = (
    *("pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini"),
    *("pyproject.toml", "tox.ini", "setup.cfg", "setup.py"),
)
PLAIN_SETTINGS = ["[pytest]", "pythonpath = ."]  # as `start` writes them


class Prewarm:
    """A pytest plugin. If it has not `carried_on`, no test was collected: start pytest afresh."""

    def __init__(self, folder: Path, wait_for_a_save: Callable[[], None]) -> None:
        self._folder, self._wait_for_a_save = folder, wait_for_a_save
        self._installed = _times_of_last_install()
        self.carried_on = False

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection(self) -> Generator[None, object, object]:
        gc.freeze()
        self._wait_for_a_save()
        if not is_plain(self._folder) or self._installed != _times_of_last_install():
            pytest.exit("pytest must be set up again")
        self.carried_on = True
        return (yield)


def is_plain(folder: Path) -> bool:
    """Whether pytest would set itself up here just as it does in a new session's folder."""
    try:
        if (folder / "conftest.py").exists() or any(folder.glob("test*/conftest.py")):
            return False
        for place in (folder, *folder.parents):
            if found := [place / name for name in SETTINGS_FILES if os.path.exists(place / name)]:
                return found == [folder / "pytest.ini"] and _says_nothing_more(found[0])
    except (OSError, UnicodeError):
        return False
    return folder.is_dir()


def _says_nothing_more(settings: Path) -> bool:
    lines = settings.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")] == PLAIN_SETTINGS


def _times_of_last_install() -> list[int]:
    """These change when a package is installed, and it may be a plugin."""
    places = map(Path, [*site.getsitepackages(), site.getusersitepackages()])
    return [place.stat().st_mtime_ns for place in places if os.path.isdir(place)]
