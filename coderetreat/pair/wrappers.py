"""Unzipping often leaves a session inside a folder that holds nothing else: a wrapper."""

from pathlib import Path

from coderetreat.pair.settings import has_settings
from coderetreat.sources.vendored import FILE_MANAGERS_NOTES
from coderetreat.system.files import is_link


def unwrapped(folder: Path) -> Path:
    """The session's folder inside any wrappers. If there is none, it is the folder as given."""
    inner = folder
    try:
        while not has_settings(inner):
            entries = [entry for entry in inner.iterdir() if not is_clutter(entry)]
            if len(entries) != 1 or is_link(entries[0]):
                return folder
            inner = entries[0]
    except OSError:  # a file, or a folder that cannot be read
        return folder
    return inner


def is_clutter(path: Path) -> bool:
    """Whether a file manager or an archiver left it, and it holds nothing of anybody's."""
    if path.name == "__MACOSX" and path.is_dir() and not is_link(path):
        return all(inner.is_dir() or is_clutter(inner) for inner in path.rglob("*"))
    return path.is_file() and (path.name in FILE_MANAGERS_NOTES or path.name.startswith("._"))
