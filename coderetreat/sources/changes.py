"""The size of a change to a program: its lines, and which definitions and tests it touched."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from coderetreat.drivers.languages import is_an_adapter
from coderetreat.sources.code_lines import code_among_tests, code_lines
from coderetreat.sources.definitions import Definition, code_and_tests, definitions_in
from coderetreat.sources.diffs import Texts, diffs, edits
from coderetreat.sources.languages import PYTHON, language_of
from coderetreat.sources.listing import PairFile
from coderetreat.sources.matching import changed_added_and_removed
from coderetreat.sources.tests import names_of_tests

Names = dict[str, list[str]]  # keyed by "changed", "added" and "removed"; unknown ones are absent


@dataclass(frozen=True)
class Change:
    """The size of one change. The fields are the JSON keys, and None means "not known"."""

    added: int
    removed: int
    code_added: int
    code_removed: int
    definitions_changed: list[str] | None = None
    definitions_added: list[str] | None = None
    definitions_removed: list[str] | None = None
    tests_changed: list[str] | None = None
    tests_added: list[str] | None = None
    tests_removed: list[str] | None = None

    @property
    def code(self) -> str:
        return f"+{self.code_added} -{self.code_removed}"

    @property
    def definitions(self) -> Names:
        return _by_fate(self.definitions_changed, self.definitions_added, self.definitions_removed)

    @property
    def tests(self) -> Names:
        return _by_fate(self.tests_changed, self.tests_added, self.tests_removed)


def tally(names: Names) -> str:
    """Such as '2 changed, 3 added'."""
    said = [f"{len(found)} {fate}" for fate, found in names.items() if found or fate != "removed"]
    if "changed" not in names:
        said.append("others not known" if said else "not known")
    return ", ".join(said)


def _by_fate(*lists: list[str] | None) -> Names:
    fates = zip(("changed", "added", "removed"), lists, strict=True)
    return {fate: names for fate, names in fates if names is not None}


def change_between(before: Texts, after: Texts) -> Change:
    before, after = without_adapters(before), without_adapters(after)
    found = diffs(before, after)
    changed = {diff.file for diff in found if diff.lines}
    test_files_hold_code = any(code_among_tests(_known(texts)) for texts in (before, after))
    signs = Counter[str]()
    for name in changed:
        file = PairFile(Path(name), name)
        if test_files_hold_code or not file.is_test:
            versions = (code_lines(file, texts.get(name) or "") for texts in (before, after))
            signs.update(edit.sign for edit in edits(*versions))
    added = sum(diff.count("+") for diff in found)
    removed = sum(diff.count("-") for diff in found)
    change = Change(added, removed, signs["+"], signs["-"])
    if any(diff.lines is None for diff in found):
        return change
    if not all(map(_is_python, changed)):
        return replace(change, tests_added=_new_test_names(before, after))
    old, new = _definitions(before, changed), _definitions(after, changed)
    if old is None or new is None:
        return change
    old_code, old_tests = code_and_tests(old, test_files_hold_code=test_files_hold_code)
    new_code, new_tests = code_and_tests(new, test_files_hold_code=test_files_hold_code)
    return Change(
        added,
        removed,
        signs["+"],
        signs["-"],
        *changed_added_and_removed(old_code, new_code),
        *changed_added_and_removed(old_tests, new_tests),
    )


def without_adapters(texts: Texts) -> Texts:
    return {name: text for name, text in texts.items() if not is_an_adapter(name, text or "")}


def _known(texts: Texts) -> dict[PairFile, str]:
    return {PairFile(Path(name), name): text for name, text in texts.items() if text is not None}


def _is_python(name: str) -> bool:
    return language_of(Path(name)) is PYTHON


def _definitions(texts: Texts, changed: set[str]) -> list[Definition] | None:
    """All definitions in the files, or None if a changed file cannot be parsed.

    An unchanged file that cannot be parsed is skipped, since it adds nothing to the change.
    """
    found: list[Definition] = []
    for name, text in texts.items():
        if not (text and _is_python(name)):
            continue
        in_the_file = definitions_in(name, text)
        if in_the_file is not None:
            found += in_the_file
        elif name in changed:
            return None
    return found


def _new_test_names(before: Texts, after: Texts) -> list[str] | None:
    """The names of the new tests, in a language whose code we cannot compare.

    None if an old name has gone, because a new name might then be only a renamed test.
    """
    old, new = _test_names(before), _test_names(after)
    if old - new or not new:
        return None
    return list((new - old).elements())


def _test_names(texts: Texts) -> Counter[str]:
    names = Counter[str]()
    for file, text in _known(texts).items():
        names.update(names_of_tests(file, text))
    return names
