"""A pair's own files: not hidden or ignored ones, build output or libraries."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path, PurePath

from coderetreat.sources import languages, vendored
from coderetreat.sources.ignoring import GITIGNORE, Gitignores, is_ignored
from coderetreat.sources.languages import CPP, Language, is_test_file, is_unknown, language_of
from coderetreat.system.files import bytes_in, is_link
from coderetreat.system.text import decode, is_binary

OPENING = 4096  # bytes of a file that are enough to tell what it is
ONLY_IN_CPP = re.compile(rb"(?m)^\s*(class \w|namespace\b|template ?<|#include <\w+>)|\bstd::")

BUILD_FILE = re.compile(
    r"(GNUm|[Mm])akefile|CMakeLists\.txt|meson\.build|Gemfile|Rakefile|Cargo\.toml|go\.mod|pom\.xml"
    r"|(package|composer|deno|elm|jasmine|tsconfig.*|.*\.config)\.json|(package|stack|pubspec)\.yaml"
    r"|(pytest|tox)\.ini|pyproject\.toml|setup\.cfg|deps\.edn|gradle\.properties|phpunit\.xml"
    r"|.*\.(gradle(\.kts)?|versions\.toml|(cs|fs|vb)proj|slnx?|props|cabal|gemspec|rake|mk|config)"
)


@dataclass(frozen=True)
class PairFile:
    path: Path
    name: str  # its path from the pair's folder, with forward slashes
    # Set when the language is known from something other than the suffix.
    inferred_language: Language | None = field(default=None, compare=False)

    @cached_property
    def language(self) -> Language | None:
        return self.inferred_language or language_of(self.path)

    @property
    def size(self) -> int:
        try:
            return self.path.stat().st_size
        except OSError:
            return 0

    def text(self) -> str:
        """It is empty if the file cannot be read."""
        return decode(bytes_in(self.path))

    @property
    def is_source(self) -> bool:
        return self.language is not None

    @cached_property
    def is_test(self) -> bool:
        return is_test_file(PurePath(self.name))


def pair_files(path: Path, *, through_links: bool = False) -> list[PairFile]:
    """The pair's files in a folder, followed by those in its subfolders.

    Given a file and not a folder, it returns just that file.
    """
    if path.is_file():
        return _with_headers_told_apart([PairFile(path, path.name)])
    files = _files_in(path, through_links, gitignores=())
    if not any(file.is_source for file in files):
        # A .gitignore that hides all the code only keeps it out of git. It is still theirs.
        unfiltered = _files_in(path, through_links, gitignores=None)
        return unfiltered if any(file.is_source for file in unfiltered) else files
    return files


def files_despite_gitignore(folder: Path) -> list[PairFile]:
    return _files_in(folder, through_links=True, gitignores=None)


def source_files(path: Path) -> list[PairFile]:
    return [file for file in pair_files(path) if file.is_source]


def main_language(files: Iterable[PairFile]) -> Language | None:
    """The language with the most bytes of source. A shell counts only if there is no other."""
    sizes = Counter[Language]()
    for file in files:
        if file.language:
            sizes[file.language] += file.size
    programs = [language for language in sizes if language.name not in languages.SHELLS]
    return max(programs or sizes, key=lambda language: sizes[language], default=None)


def _files_in(folder: Path, through_links: bool, gitignores: Gitignores | None) -> list[PairFile]:
    visited = {os.path.realpath(folder)} if through_links else None
    files = list(_below(folder, "", visited, gitignores))
    compiled = vendored.compiled_javascript([file.name for file in files])
    files = [file for file in files if file.name not in compiled]
    return _with_unknown_languages(_with_headers_told_apart(files))


def _with_headers_told_apart(files: list[PairFile]) -> list[PairFile]:
    """A .h file is C++ if all the code around it is, or if it has something that C lacks."""
    headers = {file.name for file in files if file.name.endswith(".h")}
    around = {file.language for file in files if file.name not in headers}

    def is_cpp(header: PairFile) -> bool:
        if CPP in around and languages.C not in around:
            return True
        return bool(ONLY_IN_CPP.search(bytes_in(header.path, OPENING)))

    return [
        replace(file, inferred_language=CPP) if file.name in headers and is_cpp(file) else file
        for file in files
    ]


def _with_unknown_languages(files: list[PairFile]) -> list[PairFile]:
    """Treats files with an unknown suffix as source, if they seem to be the pair's code.

    They do if the folder has no other source but shell scripts, or if both a test file and another
    file have the suffix, as life_test.roc and life.roc do.
    """
    unknown = [file for file in files if not file.language and is_unknown(file.path)]
    suffixes = {file.path.suffix for file in unknown}
    if any(file.language and file.language.name not in languages.SHELLS for file in files):
        suffixes = {file.path.suffix for file in unknown if is_test_file(PurePath(file.path.name))}
        suffixes &= {file.path.suffix for file in unknown if not file.is_test}

    def with_its_language(file: PairFile) -> PairFile:
        suffix = file.path.suffix
        if suffix in suffixes and is_unknown(file.path):
            return replace(file, inferred_language=Language(f"{suffix} files", "text"))
        return file

    return [with_its_language(file) for file in files] if suffixes else files


def _below(
    folder: Path, prefix: str, visited: set[str] | None, gitignores: Gitignores | None
) -> Iterator[PairFile]:
    """The pair's files in this folder and below. If `gitignores` is None, none is obeyed."""
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError:  # it has gone, or is not ours to read
        return
    if gitignores is not None and any(entry.name == GITIGNORE for entry in entries):
        # It is read every time, so that an edit counts at once.
        gitignores = ((prefix, bytes_in(folder / GITIGNORE)), *gitignores)
    folders = []
    for entry in entries:
        is_folder = os.path.isdir(entry)
        name = prefix + entry.name + ("/" if is_folder else "")
        if entry.name.startswith(".") or (gitignores and is_ignored(name, gitignores)):
            continue
        if is_folder:
            folders.append((folder / entry.name, name))
        elif _is_their_file(entry):
            path = folder / entry.name
            is_a_script = "." not in entry.name and bytes_in(path, OPENING).startswith(b"#!")
            yield PairFile(path, name, languages.SCRIPT if is_a_script else None)
    for inner, name in folders:
        if not vendored.is_vendored_folder(inner, prefix) and _may_enter(inner, visited):
            yield from _below(inner, name, visited, gitignores)


def _may_enter(folder: Path, visited: set[str] | None) -> bool:
    """A linked folder is entered only if links are being followed, and it would make no loop."""
    if not is_link(folder):
        return True
    real = os.path.realpath(folder)
    if visited is None or any(Path(seen).is_relative_to(real) for seen in visited):
        return False
    visited.add(real)
    return True


def _is_their_file(entry: os.DirEntry[str]) -> bool:
    try:
        if entry.name in vendored.FILE_MANAGERS_NOTES:
            return False
        if not entry.is_file() or vendored.NOT_WRITTEN_BY_HAND.fullmatch(entry.name):
            return False
        facts = entry.stat()
    except OSError:
        return False
    return _reads_as_theirs(entry.path, facts.st_size, facts.st_mtime_ns)


@lru_cache(maxsize=4096)
def _reads_as_theirs(place: str, size: int, _version: int) -> bool:
    path = Path(place)
    if language := language_of(path):
        # Python is always listed, because to miss the pair's own module would change a verdict.
        if language is languages.PYTHON:
            return True
        return not vendored.says_it_is_vendored(path.name, bytes_in(path, OPENING), size)
    is_unborn = not size and "." not in path.name  # a linker makes its output empty, then fills it
    return not (is_unborn or is_binary(bytes_in(path, OPENING)))


def is_source_or_build_file(file: PairFile) -> bool:
    return file.is_source or bool(BUILD_FILE.fullmatch(file.path.name))


class IgnoreHiddenFiles:
    """A pytest plugin, for such as the ._life_test.py that macOS leaves."""

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        is_hidden = collection_path.name.startswith(".") and not collection_path.is_dir()
        return is_hidden or None  # False would overrule pytest's own reasons to ignore it
