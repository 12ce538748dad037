"""In a child process: loading a target, from a copy if it is a pair's."""

from dataclasses import replace

from coderetreat.calling.calling import CallOptions
from coderetreat.calling.drivers.remote import load_a_driver
from coderetreat.calling.loading import Loaded, load
from coderetreat.catalogue.targets import Target
from coderetreat.checking.scratch import move_into_a_copy
from coderetreat.life.solution import CodeError
from coderetreat.sources.adapters import ADAPTER
from coderetreat.system.errors import InputError
from coderetreat.system.guards import limit_memory
from coderetreat.system.parent import Parent


def load_in_a_child(parent: Parent, target: Target, options: CallOptions) -> Loaded:
    if options.driver:  # before the limit on memory, under which no virtual machine can start
        return load_a_driver(options.driver, options)
    limit_memory()
    if not target.kata:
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
