"""From a target to a Solution: by their adapter, by one of the three names, or by discovery."""

from collections.abc import Callable
from dataclasses import replace

from coderetreat.calling.adapter_files import from_adapter_file, from_finding
from coderetreat.calling.calling import Calling, CallOptions, UnfinishedError
from coderetreat.calling.contracts import Contract
from coderetreat.calling.entries import ADAPTER, Entry, entry_called, find_adapter, find_entry
from coderetreat.calling.findings import Choice, Grade
from coderetreat.calling.importing import Importer
from coderetreat.calling.named import Named, accepts, named_function
from coderetreat.calling.outline import Definition, Outline
from coderetreat.calling.searching import Search
from coderetreat.calling.stubs import is_empty
from coderetreat.calling.their_code import TheirCode
from coderetreat.catalogue.kata import Kata
from coderetreat.catalogue.targets import Target
from coderetreat.life.solution import CodeError, Solution
from coderetreat.sources.python import read_sources
from coderetreat.system.text import listed

NOTHING_YET = (
    "There is nothing to check yet, and part way through a session that is how it should be. "
    "Once the code can say what becomes of one cell, or of a whole world, check again: the "
    "names are up to you. If it already can, an adapter.py can say how to call it."
)
LEFT_OUT = (
    "The loop at {} runs on import, so it was left out. "
    'Put it under `if __name__ == "__main__":`, and your tests can import the file too.'
)

Loaded = tuple[Solution, Calling]


def load(
    target: Target, options: CallOptions, before_trying: Callable[[], None] = lambda: None
) -> Loaded:
    """`before_trying` is called before any code runs that was not named to be called."""
    if target.kata and not options.entry:
        with TheirCode(target.folder, target.name).running():
            kata = Kata(target.kata)
        adapter = f"from katas.{target.kata} import {Contract.LIVE}\n"
        return kata, Calling(
            Contract.LIVE, "__init__.py", "a set of (x, y)", kata.abilities, adapter
        )
    loader = _Loader(target, options, before_trying)
    solution, calling = loader.load()
    left_out = [LEFT_OUT.format(place) for place in loader.importer.left_out]
    return solution, replace(calling, notes=[*calling.notes, *left_out])


class _Loader:
    def __init__(
        self, target: Target, options: CallOptions, before_trying: Callable[[], None]
    ) -> None:
        self.importer = Importer(target.folder)
        self._options = options
        self._sources = read_sources(target.path)
        self._outline = Outline(self._sources)
        self._search = Search(self._outline, self.importer, before_trying)

    def load(self) -> Loaded:
        if adapter := find_adapter(self._sources, self.importer.folder):
            with self.importer.installed([adapter, *self._sources]):
                solution, calling = from_adapter_file(
                    adapter, self._outline, self.importer, self._options
                )
            unused = [f"{ADAPTER} wins, so --entry was not used."] if self._options.entry else []
            return solution, replace(calling, notes=unused)
        entry = find_entry(self._sources, self._options.entry)
        with self.importer.installed([entry.source, *self._sources] if entry else self._sources):
            if entry and self._options.entry:
                return self._by_flag(entry)
            return self._by_name_or_discovery()

    def _by_flag(self, entry: Entry) -> Loaded:
        definition = self._definition(entry)
        if definition.is_stub and not is_empty(entry.node) and self._takes_two(entry):
            return self._named(entry).loaded
        if definition.is_stub:
            return self._rule_alone(definition)
        named = None if definition.owner and self._needs_an_instance(entry) else self._named(entry)
        if named and named.is_life:
            return named.loaded
        choice = self._search.for_one(definition)
        if named and not (choice and named.yields_to(choice.finding, is_flagged=True)):
            return named.loaded
        if choice is None or choice.finding.grade is Grade.UNCALLED:
            raise CodeError(f"Found no way to call {entry.name}. An {ADAPTER} can say how.")
        return self._found(replace(choice, is_sure=True), named)

    def _by_name_or_discovery(self) -> Loaded:
        entries = [entry_called(name, self._sources) for name in (Contract.LIVE, Contract.GRID)]
        steps = [(entry, self._definition(entry)) for entry in entries if entry]
        written = [(entry, each) for entry, each in steps if not each.is_stub]
        if written and (loaded := self._by_named_step(*written[0])):
            return loaded
        stubs = [each for _, each in steps if each.is_stub]
        choice = self._search.for_a_world(stubs)
        if choice and not choice.finding.definition.is_stub:
            return self._found(choice)
        try:
            return self._rule_alone(choice.finding.definition if choice else None)
        except UnfinishedError:
            if written:
                return self._named(written[0][0]).loaded
            raise

    def _by_named_step(self, entry: Entry, definition: Definition) -> Loaded | None:
        """None if it turns out to be a rule, since there may be a world as well."""
        named = self._named(entry)
        choice = None if named.is_life else self._search.for_one(definition)
        if choice and not choice.finding.abilities.has_world:
            return None
        if choice and named.yields_to(choice.finding):
            return self._found(choice, named)
        solution, calling = named.loaded
        return solution, replace(calling, notes=_of_rivals(self._outline.rivals_of(definition)))

    def _rule_alone(self, stub: Definition | None) -> Loaded:
        self._search.require_no_step_was_missed()
        solution, calling = self._rule(stub)
        return solution, replace(calling, unwritten_step=stub.title if stub else None)

    def _rule(self, stub: Definition | None) -> Loaded:
        entry = entry_called(Contract.RULE, self._sources)
        definition = entry and self._definition(entry)
        if entry and definition and not is_empty(entry.node) and self._takes_two(entry):
            named = self._named(entry, Contract.RULE)
            choice = None if named.is_life else self._search.for_a_rule(definition)
            return (
                self._found(choice) if choice and named.yields_to(choice.finding) else named.loaded
            )
        if choice := self._search.for_a_rule():
            return self._found(choice)
        self._search.require_all_was_imported()
        unwritten = f"{stub.title} is not written yet. " if stub else ""
        raise UnfinishedError(unwritten + NOTHING_YET)

    def _found(self, choice: Choice, named: Named | None = None) -> Loaded:
        finding = choice.finding
        edges = self._options.edges or (named and named.edges)
        if edges and finding.abilities.has_edges:
            finding = replace(finding, abilities=replace(finding.abilities, wraps=edges == "wrap"))
        self.importer.forget()
        solution = from_finding(finding, self._outline, self.importer)
        definition = finding.definition
        calling = Calling(
            definition.title,
            self.importer.name_of(definition.source.path),
            finding.given,
            finding.abilities,
            finding.adapter,
            choice.is_sure,
            _of_rivals(choice.rivals),
        )
        return solution, calling

    def _definition(self, entry: Entry) -> Definition:
        return self._outline.definition(entry.source, entry.name, entry.node)

    def _named(self, entry: Entry, contract: Contract | None = None) -> Named:
        return Named(entry, self.importer, self._options, contract)

    def _takes_two(self, entry: Entry) -> bool:
        return accepts(named_function(entry, self.importer), 2)

    def _needs_an_instance(self, entry: Entry) -> bool:
        named_function(entry, self.importer)
        return self._search.needs_an_instance(self._definition(entry))


def _of_rivals(rivals: list[Definition]) -> list[str]:
    titles = listed(f"{each.title} in {each.source.path.name}" for each in rivals)
    return [f"Not checked: {titles}. To choose, use --entry MODULE:NAME."] if rivals else []
