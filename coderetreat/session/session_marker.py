"""Recognising a session's folder: whether `start` made it, and finding it inside an unzipped one.

Anyone may copy a settings file, so that alone proves nothing.
"""

from pathlib import Path

from coderetreat.session.settings import has_settings, names_start_as_maker
from coderetreat.sources.vendored import FILE_MANAGERS_NOTES
from coderetreat.system.files import bytes_in, is_link
from coderetreat.system.text import decode

# What every release has written. A pair may edit either file, so one of them is enough.
SIGNATURES = {
    "README.md": "Game of Life, test first. You will not finish, and you are not meant to.",
    "pytest.ini": "# Keeps pytest from using the settings of a folder above this one.",
}
MARK = Path(".coderetreat", "made-by-start")
MARK_TEXT = "`coderetreat start` made this folder, and `coderetreat delete` may remove it.\n"


def was_made_by_start(folder: Path) -> bool:
    if not names_start_as_maker(folder):
        return False
    if _holds(folder / MARK, MARK_TEXT.strip()) or _is_signed(folder, "README.md"):
        return True
    # A project with a README of its own may have borrowed both our settings files.
    is_a_project = (folder / "README.md").exists() or (folder / ".git").exists()
    return _is_signed(folder, "pytest.ini") and not (is_a_project and _lacks_our_module(folder))


def started_at(folder: Path) -> int | None:
    try:
        return (folder / MARK).stat().st_mtime_ns
    except OSError:
        return None


def _is_signed(folder: Path, name: str) -> bool:
    return _holds(folder / name, SIGNATURES[name])


def _lacks_our_module(folder: Path) -> bool:
    return not _holds(folder / "life.py", "Conway's Game of Life. The design is yours.")


def _holds(file: Path, sentence: str) -> bool:
    text = decode(bytes_in(file, 100_000))
    return sentence in " ".join(text.split()) and not file.is_symlink()


def unwrapped(folder: Path) -> Path:
    """The session's folder inside any wrappers. If there is none, it is the folder as given."""
    inner = folder
    try:
        while not has_settings(inner):
            entries = [entry for entry in inner.iterdir() if not _is_clutter(entry.name)]
            if len(entries) != 1 or is_link(entries[0]):
                return folder
            inner = entries[0]
    except OSError:  # a file, or a folder that cannot be read
        return folder
    return inner


def _is_clutter(name: str) -> bool:
    """Whether a file manager or an archiver left it."""
    return name in ("__MACOSX", *FILE_MANAGERS_NOTES) or name.startswith("._")
