"""In a child process: loading a target, from a copy if it is a pair's."""

from dataclasses import replace

from coderetreat.calling.calling import CallOptions
from coderetreat.calling.loading import Loaded, load
from coderetreat.catalogue.targets import Target
from coderetreat.checking.scratch import move_into_a_copy
from coderetreat.life.solution import CodeError
from coderetreat.pair.settings import read_settings
from coderetreat.sources.adapters import ADAPTER
from coderetreat.sources.languages import PYTHON
from coderetreat.sources.listing import source_files
from coderetreat.system.errors import InputError
from coderetreat.system.parent import Parent


def load_in_a_child(parent: Parent, target: Target, options: CallOptions) -> Loaded:
    if not target.kata:
        _require_python(target)
        target = replace(target, path=move_into_a_copy(target.path))
    parent.folder = target.folder
    try:
        return load(target, options)
    except (CodeError, InputError):
        raise
    except Exception as error:  # whatever their code raises is a CodeError, so this is our fault
        raise CodeError(
            f"The tool failed while working out how to call this code ({error!r}). That says "
            f"nothing about the code. An {ADAPTER} can say how to call it."
        ) from None


def _require_python(target: Target) -> None:
    files = source_files(target.path)
    is_in_use = files or read_settings(target.folder).test
    if is_in_use and all(file.language is not PYTHON for file in files):
        raise CodeError("There is no Python here, and only Python is run.")
