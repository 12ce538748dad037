"""Each constraint has a module here. Its rules are the Rule objects in that module, in order."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from coderetreat.referee.rules import Rule

NAMES = (
    "no_conditionals",
    "polymorphic",
    "immutable",
    "live_set",
    "no_loops",
    "short_functions",
    "no_primitives",
    "tell_dont_ask",
    "whole_board",
)
ALIASES = {"no_grid": "live_set"}  # a name to tell the room, which does not give the answer away


def spoken(name: str) -> str:
    """The name to show to a pair: the constraint's alias, if it has one."""
    return next((alias for alias, meant in ALIASES.items() if meant == name), name)


@cache
def rules_of(constraint: str) -> list[Rule]:
    """The constraint's rules. One that no tool can referee has no module, and an empty list."""
    if not find_spec(f"{__name__}.{constraint}"):
        return []
    module = import_module(f"{__name__}.{constraint}")
    return [value for value in vars(module).values() if isinstance(value, Rule)]
