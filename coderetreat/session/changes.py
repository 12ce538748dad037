"""The size of a change to a program: its lines, and which definitions and tests it touched."""

import ast
import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from copy import copy
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path

from coderetreat.drivers.languages import is_an_adapter
from coderetreat.sources.code_lines import code_among_tests, code_lines
from coderetreat.sources.diffs import Texts, diffs, edits
from coderetreat.sources.languages import PYTHON, language_of
from coderetreat.sources.listing import PairFile
from coderetreat.sources.syntax import Function, names_defined_by, parsed
from coderetreat.sources.tests import count_tests, is_test_code, names_of_tests

SET_UP = ("setUp", "setUpClass", "setup_method", "setup_class", "setup_function", "setup_module")

ALIKE = 0.6  # the share of its words that a test must keep, to be the same one renamed
NEARBY = 5  # a test that is both renamed and edited is sought this many places to either side
WORDS = re.compile(r"[^\W_]+")
IN_EVERY_TEST = {"def", "self", "test", "assert"}

Names = dict[str, list[str]]  # keyed by "changed", "added" and "removed"; unknown ones are absent


@dataclass(frozen=True)
class Declaration:
    """A function, a class, a method or an assignment. A class does not include its methods."""

    file: PairFile
    name: str  # "Cell.fate" for a method
    code: str  # with no comments or docstrings, and in a standard layout
    mentions: frozenset[str]
    is_test: bool
    serves_tests: bool  # it is a fixture or a class of tests, or lies in one
    support: frozenset[str] = frozenset()  # the code of the helpers that a test uses


Helpers = defaultdict[str, dict[PairFile, Declaration]]  # by name, and then by file


def definitions_in(name: str, text: str) -> list[Declaration] | None:
    """None if the file cannot be parsed."""
    file, tree = PairFile(Path(name), name), parsed(text)
    if tree is None:
        return None
    _remove_docstrings(tree)
    by_name: dict[str, Declaration] = {}
    try:
        for part in _defined(tree.body, file, set(names_of_tests(file, text))):
            if earlier := by_name.get(part.name):  # as when a table is filled in row by row
                code, mentions = f"{earlier.code}\n{part.code}", earlier.mentions | part.mentions
                part = replace(earlier, code=code, mentions=mentions)
            by_name[part.name] = part
    except RecursionError:
        return None
    return list(by_name.values())


def code_and_tests(
    definitions: list[Declaration], *, test_files_hold_code: bool
) -> tuple[list[Declaration], list[Declaration]]:
    """Splits the definitions into the program's code and its tests.

    A helper of the tests is in neither list. Its code goes into the `support` of each test that
    uses it, so that a change to the helper counts as a change to those tests.
    """
    code, tests = [], []
    helpers: Helpers = defaultdict(dict)
    for definition in definitions:
        if definition.is_test:
            tests.append(definition)
        elif definition.serves_tests or (definition.file.is_test and not test_files_hold_code):
            helpers[definition.name][definition.file] = definition
        else:
            code.append(definition)
    return code, [replace(test, support=_support(test, helpers)) for test in tests]


def _support(test: Declaration, helpers: Helpers) -> frozenset[str]:
    """The code of every helper that the test uses, directly or through other helpers.

    If two helpers have the same name, the one in the test's own file is used.
    """
    owner = test.name.rpartition(".")[0]
    used: set[str] = set()
    wanted = {*test.mentions, owner, *SET_UP}
    seen = set(wanted)
    while wanted:
        name = wanted.pop()
        namesakes = (helpers[name], helpers[f"{owner}.{name}"])
        found = [by_file[test.file] for by_file in namesakes if test.file in by_file]
        if not found and name not in SET_UP:
            found = list(helpers[name].values())
        for helper in found:
            used.add(helper.code)
            wanted |= helper.mentions - seen
            seen |= helper.mentions
    return frozenset(used)


def _remove_docstrings(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if isinstance(node, Function | ast.ClassDef) and ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.Pass()]


def _defined(
    body: list[ast.stmt], file: PairFile, tests: set[str], owner: str = "", in_tests: bool = False
) -> Iterator[Declaration]:
    for node in body:
        serves_tests = in_tests or (bool(tests or file.is_test) and is_test_code(node))
        own = _without_its_methods(node) if isinstance(node, ast.ClassDef) else node
        is_a_field = bool(owner) and not isinstance(node, Function | ast.ClassDef)
        if is_a_field:
            continue
        for name in names_defined_by(node):
            is_test = isinstance(node, Function) and name in tests
            code, mentions = ast.unparse(own), _mentions(own)
            yield Declaration(file, owner + name, code, mentions, is_test, serves_tests)
        if isinstance(node, ast.ClassDef):
            yield from _defined(node.body, file, tests, f"{owner}{node.name}.", serves_tests)


def _without_its_methods(node: ast.ClassDef) -> ast.ClassDef:
    bare = copy(node)
    bare.body = [
        member for member in node.body if not isinstance(member, Function | ast.ClassDef | ast.Pass)
    ]
    return bare


def _mentions(node: ast.stmt) -> frozenset[str]:
    """The names that a statement uses, including parameters, which is how tests name fixtures."""
    names = set()
    for inner in ast.walk(node):
        match inner:
            case ast.Name(id=name) | ast.Attribute(attr=name) | ast.arg(arg=name):
                names.add(name)
    return frozenset(names)


Unmatched = dict[Declaration, None]  # a set that keeps its order


def changed_added_and_removed(
    before: list[Declaration], after: list[Declaration]
) -> tuple[list[str], list[str], list[str]]:
    """The names in each case. A definition that only moved is in no list."""
    old, new = dict.fromkeys(before), dict.fromkeys(after)
    _match(old, new, lambda same: (same.name, same.code, same.support))
    differing = list(new)
    _match(old, new, lambda edited: (edited.name, edited.file))
    _match(old, new, lambda moved: moved.name)
    if any(definition.is_test for definition in new):
        _match(old, new, lambda renamed: renamed.code.replace(_own_name(renamed), "", 1))
        _match_alike(old, new)
    return (
        [definition.name for definition in differing if definition not in new],
        [definition.name for definition in new],
        [definition.name for definition in old],
    )


def _match(old: Unmatched, new: Unmatched, key: Callable[[Declaration], Hashable]) -> None:
    """Takes each pair that has the same key out of `old` and `new`."""
    waiting: dict[Hashable, deque[Declaration]] = defaultdict(deque)
    for definition in old:
        waiting[key(definition)].append(definition)
    for definition in list(new):
        if partners := waiting[key(definition)]:
            del old[partners.popleft()], new[definition]


def _match_alike(old: Unmatched, new: Unmatched) -> None:
    """Takes out the pairs that share most of their words, the most alike first."""
    earlier, pairs = list(old), []
    for place, now in enumerate(new):
        middle = place * len(old) // len(new)
        for was in earlier[max(0, middle - NEARBY) : middle + NEARBY + 1]:
            pairs.append((SequenceMatcher(None, _words(was), _words(now)).ratio(), was, now))
    for share, was, now in sorted(pairs, key=lambda pair: -pair[0]):
        if share >= ALIKE and was in old and now in new:
            del old[was], new[now]


def _own_name(definition: Declaration) -> str:
    return definition.name.rpartition(".")[2]


def _words(definition: Declaration) -> list[str]:
    return [word for word in WORDS.findall(definition.code) if word not in IN_EVERY_TEST]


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
    sizes = added, removed, signs["+"], signs["-"]
    if any(diff.lines is None for diff in found):
        return Change(*sizes)
    if not all(map(_is_python, changed)):
        return Change(*sizes, tests_added=_new_test_names(before, after))
    old, new = _definitions(before, changed), _definitions(after, changed)
    if old is None or new is None:
        return Change(*sizes)
    old_code, old_tests = code_and_tests(old, test_files_hold_code=test_files_hold_code)
    new_code, new_tests = code_and_tests(new, test_files_hold_code=test_files_hold_code)
    return Change(
        *sizes,
        *changed_added_and_removed(old_code, new_code),
        *changed_added_and_removed(old_tests, new_tests),
    )


def without_adapters(texts: Texts) -> Texts:
    return {name: text for name, text in texts.items() if not is_an_adapter(name, text or "")}


def _known(texts: Texts) -> dict[PairFile, str]:
    return {PairFile(Path(name), name): text for name, text in texts.items() if text is not None}


def _is_python(name: str) -> bool:
    return language_of(Path(name)) is PYTHON


def _definitions(texts: Texts, changed: set[str]) -> list[Declaration] | None:
    """All definitions in the files, or None if a changed file cannot be parsed.

    An unchanged file that cannot be parsed is skipped, since it adds nothing to the change.
    """
    found: list[Declaration] = []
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
    old, new = count_tests(before), count_tests(after)
    if old - new or not new:
        return None
    return list((new - old).elements())
