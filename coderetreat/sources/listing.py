"""A pair's own files: not hidden ones, build output, libraries or an editor's leavings."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePath

from coderetreat.sources.languages import Language, is_prose_or_settings, language_of
from coderetreat.sources.tests import is_test_file
from coderetreat.system.files import is_link
from coderetreat.system.text import is_binary

ALWAYS_BUILT = re.compile(
    r"node_modules|__pycache__|site-packages|obj|_build|dist-newstyle|CMakeFiles|TestResults"
    r"|cmake-build-.*|.*\.(egg-info|dSYM)"
)
BUILT_UNLESS_IN_SRC = {"target", "build", "dist", "out", "coverage", "htmlcov", "vendor", "deps"}
NOT_WRITTEN_BY_HAND = re.compile(
    r".*\.(class|jar|o|obj|a|so|dll|dylib|exe|pdb|rlib|beam|hi|pyc|pyz|gcda|gcno|tsbuildinfo)"
    r"|.*\.(lock|lockb|min\.js|js\.map)|.*[.-]lock\.(json|yaml)|go\.sum|a\.out"
    r"|.*(~|#|\.sw[a-p]|\.tmp|\.bak|___)|Thumbs\.db|desktop\.ini"
)


@dataclass(frozen=True)
class PairFile:
    path: Path
    name: str  # from the folder, with forward slashes

    @property
    def language(self) -> Language | None:
        return language_of(self.path)

    @property
    def size(self) -> int:
        try:
            return self.path.stat().st_size
        except OSError:
            return 0

    @property
    def is_source(self) -> bool:
        return not is_prose_or_settings(self.path)

    @property
    def is_test(self) -> bool:
        return is_test_file(PurePath(self.name))


def pair_files(path: Path, *, through_links: bool = False) -> list[PairFile]:
    """Those below a folder, shallow ones first; or just the file, if that is what was named."""
    if path.is_file():
        return [PairFile(path, path.name)]
    return list(_below(path, "", {os.path.realpath(path)} if through_links else None))


def source_files(path: Path) -> list[PairFile]:
    return [file for file in pair_files(path) if file.is_source]


def main_language(files: Iterable[PairFile]) -> Language | None:
    """The one that most is written in."""
    sizes = Counter[Language]()
    for file in files:
        if file.language:
            sizes[file.language] += file.size
    return max(sizes, key=sizes.__getitem__, default=None)


def _below(folder: Path, prefix: str, visited: set[str] | None) -> Iterator[PairFile]:
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError:  # it has gone, or is not ours to read
        return
    entries = [entry for entry in entries if not entry.name.startswith(".")]
    for entry in entries:
        if _is_text_file(entry):
            yield PairFile(folder / entry.name, prefix + entry.name)
    for entry in entries:
        inner = folder / entry.name
        if os.path.isdir(entry) and not _is_built(inner, prefix) and _may_enter(inner, visited):
            yield from _below(inner, f"{prefix}{entry.name}/", visited)


def _may_enter(folder: Path, visited: set[str] | None) -> bool:
    if not is_link(folder):
        return True
    real = os.path.realpath(folder)
    if visited is None or any(Path(seen).is_relative_to(real) for seen in visited):
        return False
    visited.add(real)
    return True


def _is_built(folder: Path, prefix: str) -> bool:
    def holds(*names: str) -> bool:
        return any(os.path.exists(folder / name) for name in names)

    if holds("pyvenv.cfg", "conda-meta", "CMakeCache.txt"):
        return True
    if folder.name == "bin":  # Cargo keeps programs in src/bin, and .NET builds beside a project
        is_source = folder.parent.name == "src" and not any(folder.parent.glob("*.*proj"))
        return not (is_source or holds("__init__.py"))
    if folder.name in BUILT_UNLESS_IN_SRC:
        return holds("CACHEDIR.TAG") or not ("src" in prefix.split("/") or holds("__init__.py"))
    return bool(ALWAYS_BUILT.fullmatch(folder.name))


def _is_text_file(entry: os.DirEntry[str]) -> bool:
    try:
        if not entry.is_file() or NOT_WRITTEN_BY_HAND.fullmatch(entry.name):
            return False
        if language_of(PurePath(entry.name)):
            return True
        facts = entry.stat()
        # A linker makes its output empty, and fills it later.
        is_unborn = not facts.st_size and "." not in entry.name
        return not is_unborn and _reads_as_text(entry.path, facts.st_mtime_ns, facts.st_size)
    except OSError:
        return False


@lru_cache(maxsize=4096)
def _reads_as_text(path: str, *_version: int) -> bool:
    with Path(path).open("rb") as file:
        return not is_binary(file.read(4096))
