"""Finding a pair's entry point by reading, so that no module has to run."""

import ast
import re
from contextlib import suppress
from pathlib import Path

from coderetreat.adapters.solutions import THREE_FUNCTIONS, Contract
from coderetreat.catalogue.targets import Target
from coderetreat.discovery.reading import names
from coderetreat.discovery.reading.outline import Definition, Outline
from coderetreat.drivers.languages import ADAPTER, is_an_adapter
from coderetreat.life.errors import CodeError
from coderetreat.referee.code import EntryPoint, Program
from coderetreat.referee.judging import program_in
from coderetreat.sources.python import Source
from coderetreat.sources.syntax import binding


def find_adapter(sources: list[Source], folder: Path) -> Source | None:
    """The folder's adapter.py, if it has any of an adapter's functions."""
    for source in sources:
        if source.path == folder / ADAPTER:
            entries = (entry_in(source, name) for name in (*THREE_FUNCTIONS, *Contract))
            return source if source.error or any(entry.node for entry in entries) else None
    return None


def find_entry(sources: list[Source], named: str | None = None) -> EntryPoint | None:
    """The function that `named` gives as MODULE:FUNCTION, or else one of the three names."""
    if named:
        return _named_entry(sources, *named.rsplit(":", 1))
    entries = (entry_called(name, sources) for name in Contract)
    return next(filter(None, entries), None)


def entry_called(name: str, sources: list[Source]) -> EntryPoint | None:
    entries = [entry_in(source, name) for source in sources]
    found = [entry for entry in entries if _is_theirs(entry) or _is_in_a_broken_file(entry)]
    return min(found, key=_preference, default=None)


def entry_in(source: Source, name: str) -> EntryPoint:
    return EntryPoint(source, str(name), binding(source.tree, name))


def _named_entry(sources: list[Source], module: str, function: str) -> EntryPoint:
    wanted = tuple(re.findall(r"[^./\\]+", module.removesuffix(".py")))
    found = [
        entry_in(source, function)
        for source in sources
        if _module_parts(source.path)[-len(wanted) :] == wanted
    ]
    if not found:
        raise CodeError(f"--entry names the module {module}, which is not there.")
    return min(found, key=_preference)


def _module_parts(path: Path) -> tuple[str, ...]:
    full = path.absolute()
    return full.parent.parts if full.stem == "__init__" else full.with_suffix("").parts


def _is_theirs(entry: EntryPoint) -> bool:
    """A test may import a function that is yet to be written."""
    is_wished_for = entry.source.is_test and isinstance(entry.node, ast.ImportFrom)
    return entry.node is not None and not is_wished_for


def _is_in_a_broken_file(entry: EntryPoint) -> bool:
    definition = rf"^def\s+{entry.name}\b"
    return bool(entry.source.error and re.search(definition, entry.source.text, re.MULTILINE))


def _preference(entry: EntryPoint) -> tuple[bool, bool, bool, int, bool]:
    """Lowest for one that is defined and not imported, outside the tests and near the top."""
    path = entry.source.path
    is_imported = isinstance(entry.node, ast.ImportFrom)
    is_old = names.sounds_set_aside(path.stem)
    return is_old, is_imported, entry.source.is_test, len(path.parts), path.name != "life.py"


def read_program(target: Target, entry_name: str | None = None) -> Program:
    """The entry point is the step that --entry or a contract names, or else the outermost."""
    sources = target.python_sources()
    for source in sources:
        if source.path.parent == target.path and is_an_adapter(source.path.name, source.text):
            sources.remove(source)
            break
    outline = Outline(sources)
    step = _named_step(outline, entry_name) or _outermost_step(outline)
    entry_point = EntryPoint(step.source, step.title, step.node) if step else None
    return program_in(target.path, sources, entry_point)


def _named_step(outline: Outline, entry_name: str | None) -> Definition | None:
    with suppress(CodeError):  # half-finished code is refereed too
        entries = [find_entry(outline.sources, entry_name)] if entry_name else []
        entries += [entry_called(name, outline.sources) for name in (Contract.LIVE, Contract.GRID)]
        for entry in filter(None, entries):
            named = outline.definition(entry)
            if not _is_a_rule(named, outline):
                return named
    return None


def _outermost_step(outline: Outline) -> Definition | None:
    steps = [
        definition
        for definition in outline.definitions
        if outline.may_be_a_step(definition) and not _is_a_rule(definition, outline)
    ]
    named_as_steps = [step for step in steps if step.sounds_like_a_step]

    def repeats_a_step(outer: Definition) -> bool:
        """A `run` that calls `tick` in a loop is not the entry point: `tick` is."""
        return any(outer.repeats(inner) for inner in named_as_steps if inner is not outer)

    steps = [step for step in steps if not repeats_a_step(step)]
    outermost = [step for step in steps if not any(outline.wraps(outer, step) for outer in steps)]
    return max(
        outermost, key=lambda step: (outline.is_tested(step), step.sounds_like_a_step), default=None
    )


def _is_a_rule(definition: Definition, outline: Outline) -> bool:
    takes_a_state_and_a_count = len(definition.parameters) == 2 and not outline.iterates(definition)
    return definition.is_about_one_cell or takes_a_state_and_a_count
