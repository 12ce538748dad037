"""The source files at one step of a story, with each line told apart as test or code."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from markupsafe import Markup

from coderetreat.drivers.languages import is_an_adapter, may_be_an_adapter
from coderetreat.publishing.pages.listings import LARGEST_FILE
from coderetreat.publishing.pages.rendering import highlighted
from coderetreat.sources.diffs import Edit, edits, headings
from coderetreat.sources.listing import PairFile
from coderetreat.sources.tests import names_of_tests


@dataclass(frozen=True)
class Version:
    """One file, as it was. Its lines are known by their places, counted from 0."""

    name: str
    text: str

    @cached_property
    def file(self) -> PairFile:
        return PairFile(Path(self.name), self.name)

    @property
    def can_be_shown(self) -> bool:
        if may_be_an_adapter(self.name) and is_an_adapter(self.name, self.text):
            return False
        return len(self.text) <= LARGEST_FILE and "\0" not in self.text

    @cached_property
    def lines(self) -> list[str]:
        return self.text.rstrip().splitlines()

    @cached_property
    def html(self) -> list[Markup]:
        lexer = self.file.language.lexer if self.file.language else "text"
        return highlighted("\n".join(self.lines), lexer)

    @cached_property
    def headings(self) -> list[str]:
        return headings(self.name, self.lines)

    @cached_property
    def tests(self) -> dict[str, list[int]]:
        """The places of each test's lines. A test of one line may lie under no heading."""
        names = names_of_tests(self.file, self.text)
        under_headings = _places_naming(names, self.headings)
        on_lines = _places_naming(names, self.lines)
        return {name: under_headings[name] or on_lines[name][:1] for name in names}

    @cached_property
    def code(self) -> list[int]:
        """The places of the lines that are in no test."""
        in_tests = {place for places in self.tests.values() for place in places}
        return [place for place in range(len(self.lines)) if place not in in_tests]

    def used_by(self, places: list[int]) -> list[int]:
        """The places of this file's helpers and constants that those lines name."""
        words = {word for place in places for word in re.findall(r"\w+", self.lines[place])}
        return [place for place in self.code if words & set(self.headings[place].split(", "))]


Snapshot = dict[str, Version]  # by file name


def changes(name: str, before: Snapshot, after: Snapshot) -> list[Edit]:
    """The lines of one file that were added or removed, apart from blank ones."""
    old, new = (files[name].lines if name in files else [] for files in (before, after))
    if old == new:
        return []
    return [
        edit
        for edit in edits(old, new)
        if edit.sign != " " and (new[edit.new] if edit.sign == "+" else old[edit.old]).strip()
    ]


def added(name: str, before: Snapshot, after: Snapshot) -> set[int]:
    return {edit.new for edit in changes(name, before, after) if edit.sign == "+"}


def mentioned(names: Iterable[str], text: str) -> list[str]:
    """The names that the text holds whole, in its order. Where two overlap, the longer wins."""
    longest_first = sorted((name for name in names if name in text), key=len, reverse=True)
    if not longest_first:
        return []
    any_name = "|".join(map(re.escape, longest_first))
    return list(dict.fromkeys(re.findall(rf"(?<!\w)(?:{any_name})(?!\w)", text)))


def _places_naming(names: list[str], texts: list[str]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {name: [] for name in names}
    for place, text in enumerate(texts):
        for name in mentioned(names, text)[:1]:
            places[name].append(place)
    return places
