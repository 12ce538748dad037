"""What the .gitignore files in a pair's folder leave out."""

import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from coderetreat.system.text import decode

if TYPE_CHECKING:
    from pathspec import PathSpec

GITIGNORE = ".gitignore"
# A pair may keep these out of their repository, and still expect the tool to read them.
NEVER_IGNORED = re.compile(r"coderetreat\.toml|(.*/)?[Aa]dapter\.(py|[cm]?[jt]s|java|cs|rb)")

Gitignores = tuple[tuple[str, bytes], ...]  # the folder and content of each, deepest first


def gitignore_in(folder: Path, prefix: str) -> Gitignores:
    """The folder's .gitignore, if any. It is read every time, so that an edit counts at once."""
    try:
        return ((prefix, (folder / GITIGNORE).read_bytes()),)
    except OSError:
        return ()


@lru_cache(maxsize=16384)
def is_ignored(name: str, gitignores: Gitignores) -> bool:
    """Whether a file, or a folder whose name ends with a slash, is ignored.

    As in git, the deepest .gitignore that has a matching line decides.
    """
    for prefix, content in gitignores:
        verdict = _parsed(content, name.endswith("/")).check_file(name.removeprefix(prefix)).include
        if verdict is not None:
            return verdict and not NEVER_IGNORED.fullmatch(name)
    return False


@lru_cache(maxsize=64)
def _parsed(content: bytes, is_for_folders: bool) -> "PathSpec[Any]":
    from pathspec import GitIgnoreSpec, PathSpec

    lines = []
    for line in decode(content).splitlines():
        with suppress(ValueError, re.error):  # git too passes over a line that makes no sense
            GitIgnoreSpec.from_lines([line])
            lines.append(line)
    spec = GitIgnoreSpec.from_lines(lines)
    # GitIgnoreSpec expects files: asked about a folder, it lets `*` win over a later `!src/`.
    return PathSpec(spec.patterns) if is_for_folders else spec
