"""Reads a target for the referee, and finds its door: the step that outside code calls."""

from contextlib import suppress

from coderetreat.calling.reading.entries import entry_called, find_entry
from coderetreat.calling.reading.outline import Definition, Outline
from coderetreat.calling.wrapping.contracts import Contract
from coderetreat.catalogue.targets import Target
from coderetreat.life.solution import CodeError
from coderetreat.referee.code import Door, Program
from coderetreat.referee.judging import program_in
from coderetreat.sources.adapters import is_an_adapter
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
    with suppress(CodeError):  # half-finished code is refereed too
        flagged = [find_entry(sources, entry_name)] if entry_name else []
        for entry in (
            *flagged,
            *(entry_called(n, sources) for n in (Contract.LIVE, Contract.GRID)),
        ):
            named = entry and outline.definition(entry.source, entry.name, entry.node)
            if named and not _is_a_rule(named, outline):
                return named
    steps = [
        e for e in outline.definitions if outline.may_be_a_step(e) and not _is_a_rule(e, outline)
    ]
    # A `run` that calls `tick` in a loop is not the door: `tick` is.
    named_so = [each for each in steps if each.sounds_like_a_step]
    steps = [one for one in steps if not any(one.repeats(e) for e in named_so if e is not one)]
    outermost = [one for one in steps if not any(outline.wraps(each, one) for each in steps)]
    return max(outermost, key=lambda e: (outline.is_tested(e), e.sounds_like_a_step), default=None)


def _is_a_rule(definition: Definition, outline: Outline) -> bool:
    takes_a_state_and_a_count = len(definition.parameters) == 2 and not outline.iterates(definition)
    return definition.is_about_one_cell or takes_a_state_and_a_count
