"""The size of a change to a program: its lines, and which definitions and tests it touched."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from coderetreat.sources.definitions import (
    Definition,
    code_and_tests,
    definitions_in,
    is_all_in_test_files,
)
from coderetreat.sources.diffs import Texts, diffs
from coderetreat.sources.languages import PYTHON, language_of
from coderetreat.sources.listing import PairFile
from coderetreat.sources.tests import names_of_tests

ALIKE = 0.6  # the share of its words that a test must keep, to be the same one renamed
WORDS = re.compile(r"[^\W_]+")
IN_EVERY_TEST = {"def", "self", "test", "assert"}

Names = dict[str, list[str]]  # keyed by "changed", "added" and "removed"; unknown ones are absent


@dataclass(frozen=True)
class Change:
    """The size of one change. The fields are the JSON keys, and None means "not known"."""

    added: int
    removed: int
    definitions_changed: list[str] | None = None
    definitions_added: list[str] | None = None
    definitions_removed: list[str] | None = None
    tests_changed: list[str] | None = None
    tests_added: list[str] | None = None
    tests_removed: list[str] | None = None

    @property
    def lines(self) -> str:
        return f"+{self.added} -{self.removed}"

    @property
    def definitions(self) -> Names:
        return _by_fate(self.definitions_changed, self.definitions_added, self.definitions_removed)

    @property
    def tests(self) -> Names:
        return _by_fate(self.tests_changed, self.tests_added, self.tests_removed)


def tally(names: Names) -> str:
    """Such as '2 changed, 3 added'."""
    said = [f"{len(each)} {fate}" for fate, each in names.items() if each or fate != "removed"]
    if "changed" not in names:
        return "".join(f"{each}, " for each in said) + ("others " if said else "") + "not known"
    return ", ".join(said)


def _by_fate(*lists: list[str] | None) -> Names:
    fates = zip(("changed", "added", "removed"), lists, strict=True)
    return {fate: names for fate, names in fates if names is not None}


def change_between(before: Texts, after: Texts) -> Change:
    found = diffs(before, after)
    lines = sum(each.count("+") for each in found), sum(each.count("-") for each in found)
    if any(each.lines is None for each in found):
        return Change(*lines)
    changed = {each.file for each in found}
    if not all(map(_is_python, changed)):
        return Change(*lines, tests_added=_new_test_names(before, after))
    old, new = _definitions(before, changed), _definitions(after, changed)
    if old is None or new is None:
        return Change(*lines)
    is_all_in_tests = is_all_in_test_files(old) or is_all_in_test_files(new)
    old_code, old_tests = code_and_tests(old, test_files_hold_code=is_all_in_tests)
    new_code, new_tests = code_and_tests(new, test_files_hold_code=is_all_in_tests)
    return Change(*lines, *_compared(old_code, new_code), *_compared(old_tests, new_tests))


def _is_python(name: str) -> bool:
    return language_of(Path(name)) is PYTHON


def _definitions(texts: Texts, changed: set[str]) -> list[Definition] | None:
    """All definitions in the files, or None if a changed file cannot be parsed.

    An unchanged file that cannot be parsed is skipped, since it adds nothing to the change.
    """
    found: list[Definition] = []
    for name, text in texts.items():
        in_the_file = definitions_in(name, text) if text and _is_python(name) else []
        if in_the_file is None and name in changed:
            return None
        found += in_the_file or []
    return found


def _new_test_names(before: Texts, after: Texts) -> list[str] | None:
    """The names of the new tests, in a language whose code we cannot compare.

    None if an old name has gone, because a new name might then be only a renamed test.
    """
    old, new = (
        [
            test
            for name, text in texts.items()
            for test in names_of_tests(PairFile(Path(name), name), text or "")
        ]
        for texts in (before, after)
    )
    for name in old:
        if name not in new:
            return None
        new.remove(name)
    return new if old or new else None


def _compared(
    before: list[Definition], after: list[Definition]
) -> tuple[list[str], list[str], list[str]]:
    """The names of the definitions changed, added and removed. A moved one is in no list."""
    old, new = list(before), list(after)

    def take(likeness: Callable[[Definition, Definition], float]) -> list[Definition]:
        """Removes matching definitions from `old` and `new`, the best matches first.

        Returns those that it removed from `new`.
        """
        pairs = [(score, was, now) for was in old for now in new if (score := likeness(was, now))]
        taken = []
        for _, was, now in sorted(pairs, key=lambda pair: -pair[0]):
            if was in old and now in new:
                old.remove(was)
                new.remove(now)
                taken.append(now)
        return taken

    take(lambda a, b: (a.name, a.code, a.support) == (b.name, b.code, b.support))
    changed = take(lambda a, b: a.name == b.name and 1 + (a.file == b.file))
    changed += take(lambda a, b: a.is_test and _likeness(a, b))
    changed.sort(key=after.index)
    return [each.name for each in changed], [each.name for each in new], [each.name for each in old]


def _likeness(old: Definition, new: Definition) -> float:
    first, second = (
        [word for word in WORDS.findall(each.code) if word not in IN_EVERY_TEST]
        for each in (old, new)
    )
    share = SequenceMatcher(None, first, second).ratio()
    return share if share >= ALIKE else 0
