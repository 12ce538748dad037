"""The referee's remarks on the folder that is being watched."""

from contextlib import suppress
from pathlib import Path

from coderetreat.catalogue.targets import Target
from coderetreat.discovery.reading.entry_point import read_program
from coderetreat.referee.judging import Remarks, referee
from coderetreat.referee.ruleset import Ruleset
from coderetreat.session.settings import ruleset_for
from coderetreat.system.errors import InputError


def remarks_on(folder: Path, as_typed: Path, asked: Ruleset) -> Remarks:
    """Remarks name the folder as the pair typed it, unless that path no longer leads there."""
    with suppress(OSError):
        folder = as_typed if as_typed.samefile(folder) else folder
    if not folder.is_dir():
        return Remarks()
    target = Target(str(folder), folder)
    try:
        ruleset = ruleset_for(target, asked)
    except InputError as error:
        return Remarks(error=str(error))
    return referee(read_program(target), ruleset) if ruleset.constraints else Remarks()
