"""A function with one of the three names, or given by --entry, called as its contract says."""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

from coderetreat.calling.attempts import Failure, attempt
from coderetreat.calling.calling import Calling, CallOptions
from coderetreat.calling.contracts import Contract, by_contract
from coderetreat.calling.entries import Entry
from coderetreat.calling.findings import Finding, Grade
from coderetreat.calling.importing import Importer
from coderetreat.calling.their_code import TheirCode
from coderetreat.diagnosis.probes import Probe, ask
from coderetreat.life.boards import Board
from coderetreat.life.cells import moved
from coderetreat.life.reference import CASES, lives, next_world
from coderetreat.life.solution import CodeError
from coderetreat.life.soups import seeded_soup

GIVEN = {
    Contract.LIVE: "a set of (x, y)",
    Contract.GRID: "rows of booleans",
    Contract.RULE: "0 and 1, with a count",
}
SHAPES = {"live": Contract.LIVE, "grid": Contract.GRID}


class Named:
    def __init__(
        self,
        entry: Entry,
        importer: Importer,
        options: CallOptions,
        contract: Contract | None = None,
    ) -> None:
        function = named_function(entry, importer)
        self._contract = contract = contract or _contract_of(entry, function, options)
        file = importer.name_of(entry.source.path)
        line = f":{entry.node.lineno}" if entry.node else ""
        code = TheirCode(importer.folder, f"{file}{line}: {entry.name}")
        self._solution = by_contract(contract, function, code, wraps=options.edges == "wrap")
        abilities = self._solution.abilities
        calling = Calling(
            entry.name, file, GIVEN[contract], abilities, _adapter(entry, contract, importer)
        )
        self.loaded = self._solution, calling
        # Whatever cells it takes, a next_gen has dead edges unless it is said to wrap.
        self.edges = "dead" if contract is Contract.GRID else None

    @property
    def is_life(self) -> bool:
        """On a first look. The specs have the last word."""
        if self._contract is Contract.RULE:
            return self._rule == [lives(*case) for case in CASES]
        return self._is_endless or all(probe.is_right for probe in self._probes)

    def yields_to(self, other: Finding, *, is_flagged: bool = False) -> bool:
        """Only to another kind of argument or cell, or to one fixed size."""
        if self._contract is Contract.LIVE and other.given.endswith("of (x, y)"):
            is_another_kind = self._means_nothing and not other.abilities.size
        else:
            is_another_kind = not self._wraps
        if other.grade is Grade.EXACT:
            return is_another_kind
        # Both ways fail, but only one of them can say truly why.
        is_informative = other.grade is Grade.KNOWN_BUG or is_flagged
        return is_another_kind and is_informative and self._means_nothing

    @property
    def _wraps(self) -> bool:
        return self._contract is Contract.GRID and all(
            each.board and each.answered(next_world(each.given, replace(each.board, wraps=True)))
            for each in self._probes
        )

    @property
    def _means_nothing(self) -> bool:
        """It crashes, or ignores what it is given, as code does that is called wrongly."""
        if self._contract is Contract.RULE:
            return self._rule[:9] == self._rule[9:]
        return all(probe.got in (probe.given, frozenset()) for probe in self._probes)

    @cached_property
    def _rule(self) -> list[bool | None]:
        first = attempt(self._solution.lives, True, 2)
        if isinstance(first, Failure) and first.took_too_long:
            return [lives(*case) for case in CASES]  # left to the specs, which give the line
        answers = (attempt(self._solution.lives, *case) for case in CASES)
        return [None if isinstance(answer, Failure) else answer for answer in answers]

    @property
    def _is_endless(self) -> bool:
        return not self._probes

    @cached_property
    def _probes(self) -> list[Probe]:
        abilities = self._solution.abilities
        probes = []
        for seed, side in enumerate((6, 7)):
            board = abilities.board_like(side, side) if abilities.has_edges else None
            soup = moved(seeded_soup(Board(side, side), seed), 0 if board else 1, 0 if board else 1)
            probe = attempt(ask, self._solution, soup, board)
            if isinstance(probe, Failure):
                return []
            probes.append(probe)
        return probes


def named_function(entry: Entry, importer: Importer) -> Callable[..., Any]:
    found: Any = importer.module(entry.source)
    for name in entry.name.split("."):
        found = getattr(found, name, None)
    if not (callable(found) or isinstance(found, property)):
        raise CodeError(f"{entry.source.path.name} has no function called {entry.name}.")
    return found  # type: ignore[no-any-return]


def accepts(function: Callable[..., Any], arguments: int) -> bool:
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError:
        return False
    except ValueError:  # it has no signature to ask
        return True
    return True


def _contract_of(entry: Entry, function: Callable[..., Any], options: CallOptions) -> Contract:
    if options.entry and not accepts(function, 1) and accepts(function, 2):
        return Contract.RULE
    if options.shape:
        return SHAPES[options.shape]
    return next((each for each in Contract if each == entry.name), Contract.LIVE)


def _adapter(entry: Entry, contract: Contract, importer: Importer) -> str:
    module = importer.module_name(entry.source)
    if not all(map(str.isidentifier, module.split("."))) or "." in entry.source.path.stem:
        imported = f"import_module({module!r}).{entry.name}"
        return f"from importlib import import_module\n\n{contract} = {imported}\n"
    line = f"from {module} import {entry.name.partition('.')[0]}\n"
    return line if entry.name == contract else f"{line}\n{contract} = {entry.name}\n"
