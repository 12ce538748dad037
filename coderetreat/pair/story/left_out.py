"""What was on disk at a run but is not in the story, so that a restore never takes it for new."""

import os
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path, PurePosixPath

from coderetreat.sources.vendored import NEVER_THEIRS
from coderetreat.system.files import is_link

MOST_ENTRIES = 50  # a folder with more, and with nothing recorded, is named as a whole


def left_out_of(folder: Path, recorded: Collection[str]) -> list[str]:
    """The names of the other files. A name that ends with a slash stands for a whole folder."""
    homes = {str(home) for name in recorded for home in PurePosixPath(name).parents} | {"."}
    names = []
    for home in sorted(homes):
        for name in _entries(folder, home):
            if name not in homes and name not in recorded:
                names += _files_or_whole_folder(folder, name)
    return names


def is_among(name: str, left_out: list[str]) -> bool:
    """Case is ignored, as it is by the disks of most laptops."""
    path = PurePosixPath(name.casefold())
    places = {str(path), *(f"{parent}/" for parent in path.parents)}
    return any(entry.casefold() in places for entry in left_out)


def _files_or_whole_folder(folder: Path, name: str) -> list[str]:
    found = list(islice(_walk(folder, name), MOST_ENTRIES + 1))
    if len(found) > MOST_ENTRIES:
        return [f"{name}/"]
    return [entry for entry in found if entry is not None]


def _walk(folder: Path, name: str) -> Iterator[str | None]:
    """Yields None for a folder that it enters, so that empty folders count towards the limit."""
    path = folder / name
    if name.endswith("/") or not os.path.isdir(path):
        yield name
    elif is_link(path) or NEVER_THEIRS.fullmatch(path.name):
        yield f"{name}/"
    else:
        yield None
        for inner in _entries(folder, name):
            yield from _walk(folder, inner)


def _entries(folder: Path, home: str) -> list[str]:
    """Hidden files are passed over, because no story ever holds them."""
    try:
        names = sorted(path.name for path in (folder / home).iterdir())
    except OSError:
        return [f"{home}/"]
    return [str(PurePosixPath(home, name)) for name in names if not name.startswith(".")]
