"""Reads a target for the referee, and finds its door: the step that outside code calls."""

from contextlib import suppress

from coderetreat.adapters.solutions import Contract
from coderetreat.calling.reading.entries import entry_called, find_entry
from coderetreat.calling.reading.outline import Definition, Outline
from coderetreat.catalogue.targets import Target
from coderetreat.drivers.languages import is_an_adapter
from coderetreat.life.solution import CodeError
from coderetreat.referee.code import Door, Program
from coderetreat.referee.judging import program_in
from coderetreat.sources.python import Source


def read_program(target: Target, entry_name: str | None = None) -> Program:
    sources = target.python_sources()
    for source in sources:
        if source.path.parent == target.path and is_an_adapter(source.path.name, source.text):
            sources.remove(source)
            break
    step = _their_step(sources, entry_name)
    door = Door(step.source, step.title, step.node) if step else None
    return program_in(target.path, sources, door)


def _their_step(sources: list[Source], entry_name: str | None) -> Definition | None:
    """The step that --entry or a contract names, or else the outermost. It is never a rule."""
    outline = Outline(sources)
    return _named_step(outline, entry_name) or _outermost_step(outline)


def _named_step(outline: Outline, entry_name: str | None) -> Definition | None:
    with suppress(CodeError):  # half-finished code is refereed too
        entries = [find_entry(outline.sources, entry_name)] if entry_name else []
        entries += [entry_called(name, outline.sources) for name in (Contract.LIVE, Contract.GRID)]
        for entry in entries:
            if entry:
                named = outline.definition(entry.source, entry.name, entry.node)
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
        """A `run` that calls `tick` in a loop is not the door: `tick` is."""
        return any(outer.repeats(inner) for inner in named_as_steps if inner is not outer)

    steps = [step for step in steps if not repeats_a_step(step)]
    outermost = [step for step in steps if not any(outline.wraps(outer, step) for outer in steps)]
    return max(
        outermost, key=lambda step: (outline.is_tested(step), step.sounds_like_a_step), default=None
    )


def _is_a_rule(definition: Definition, outline: Outline) -> bool:
    takes_a_state_and_a_count = len(definition.parameters) == 2 and not outline.iterates(definition)
    return definition.is_about_one_cell or takes_a_state_and_a_count
