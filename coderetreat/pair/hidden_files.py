"""A pytest plugin that passes over hidden files, such as the ._life_test.py that macOS leaves."""

from pathlib import Path


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    is_hidden = collection_path.name.startswith(".") and not collection_path.is_dir()
    return is_hidden or None  # False would overrule pytest's own reasons to ignore it
