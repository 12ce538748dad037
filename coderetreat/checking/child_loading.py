"""In a child process: loading a target, from a guarded copy if it is a pair's."""

from dataclasses import replace

from coderetreat.adapters.calls import CallOptions
from coderetreat.catalogue.katas import FOLDER
from coderetreat.catalogue.targets import Target
from coderetreat.checking.file_guard import protect_files_outside
from coderetreat.checking.scratch import move_into_a_copy
from coderetreat.discovery.loading import Loaded, load
from coderetreat.drivers.protocol import load_a_driver
from coderetreat.system.children import Parent
from coderetreat.system.guards import limit_memory


def load_in_a_child(parent: Parent, target: Target, options: CallOptions) -> Loaded:
    """What follows has the whole time limit, however long this took."""
    try:
        if options.driver:  # with no limit on memory, under which no virtual machine can start
            return load_a_driver(options.driver, options)
        limit_memory()
        if not target.kata:
            copy = move_into_a_copy(target.path)
            protect_files_outside(copy)
            target = replace(target, path=copy.target)
        parent.folder = FOLDER if target.kata else target.folder
        return load(target, options)
    finally:
        parent.restart_the_clock()
