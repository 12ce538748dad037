"""Reading a target for the referee, which must be told where the outside world calls in."""

from coderetreat.calling.entries import find_adapter, find_entry
from coderetreat.catalogue.targets import Target
from coderetreat.life.solution import CodeError
from coderetreat.referee.code import Door, Program
from coderetreat.referee.judging import program_in
from coderetreat.sources.python import read_sources


def read_program(target: Target, entry_name: str | None = None) -> Program:
    sources = [each for each in read_sources(target.path) if not target.leaves_out(each.path)]
    if target.path.is_dir() and (adapter := find_adapter(sources, target.folder)):
        sources.remove(adapter)
    try:
        entry = find_entry(sources, entry_name)
    except CodeError:  # half-finished code is refereed too
        entry = None
    door = Door(entry.source, entry.name, entry.node) if entry else None
    return program_in(target.path, sources, door)
