"""What the .gitignore files in a pair's folder leave out."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from coderetreat.system.text import decode

GITIGNORE = ".gitignore"
# A pair may keep these out of their repository, and still expect the tool to read them.
NEVER_IGNORED = re.compile(r"coderetreat\.toml|(.*/)?[Aa]dapter\.\w+")
TRAILING_SPACES = re.compile(r"(?<!\\) +$")
LAST_STARS = re.compile(r"(^!?|/)(\*+)$")
CHARACTER_CLASSES = {
    **{"[:digit:]": "0-9", "[:lower:]": "a-z", "[:upper:]": "A-Z", "[:space:]": " \t"},
    **{"[:alpha:]": "a-zA-Z", "[:alnum:]": "a-zA-Z0-9", "[:xdigit:]": "a-fA-F0-9"},
}

Gitignores = tuple[tuple[str, bytes], ...]  # the folder and content of each, deepest first


class _Line(NamedTuple):
    regex: re.Pattern[str]
    ignores: bool  # False if it begins with !
    is_for_folders: bool


@lru_cache(maxsize=16384)
def is_ignored(name: str, gitignores: Gitignores) -> bool:
    """Whether a file, or a folder whose name ends with a slash, is ignored.

    As in git, the last matching line of the deepest .gitignore that has one decides. The folders
    above it are not considered, since nothing inside an ignored folder is ever asked about.
    """
    is_a_folder = name.endswith("/")
    for prefix, content in gitignores:
        path = name.removeprefix(prefix).removesuffix("/")
        for line in reversed(_parsed(content)):
            if (is_a_folder or not line.is_for_folders) and line.regex.fullmatch(path):
                return line.ignores and not NEVER_IGNORED.fullmatch(name)
    return False


@lru_cache(maxsize=64)
def _parsed(content: bytes) -> list[_Line]:
    """pathspec translates the patterns, but lets a folder's pattern match all that is inside.

    Git does not, and a later `!` line shows the difference. So each pattern is made to spell out
    its last name, and must match the whole path.
    """
    from pathspec.patterns.gitignore.spec import GitIgnoreSpecPattern

    lines = []
    for text in decode(content).splitlines():
        text = TRAILING_SPACES.sub("", text)
        with suppress(ValueError, re.error):  # git too passes over a line that makes no sense
            pattern = GitIgnoreSpecPattern(_plainer(text.removesuffix("/")))
            if pattern.regex:
                lines.append(_Line(pattern.regex, bool(pattern.include), text.endswith("/")))
    return lines


def _plainer(glob: str) -> str:
    for name, characters in CHARACTER_CLASSES.items():
        glob = glob.replace(name, characters)
    glob = re.sub(r"\*{3,}", "**", glob)
    if stars := LAST_STARS.search(glob):
        return glob[: stars.start(2)] + ("?*" if stars[2] == "*" else "**/?*")
    return glob
