"""The constraints. Each is a file of text in the catalogue, and has a module here if it has rules.

Its rules are the Rule objects in that module, in order.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from coderetreat.referee.rules import Rule

TEXTS = Path(__file__).resolve().parents[2] / "catalogue" / "texts"
NO_CONSTRAINT = "no_constraint"
BUILT_IN = (  # in the order in which they are shown; any that the owner adds come after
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
_ON_DISK = {text.stem for text in TEXTS.glob("*.toml") if text.stem.isidentifier()}
NAMES = (*BUILT_IN, *sorted(_ON_DISK - {*BUILT_IN, NO_CONSTRAINT}))
ALIASES = {"no_grid": "live_set"}  # a name to tell the room, which does not give the answer away


def display_name(name: str) -> str:
    """The name to show to a pair: the constraint's alias, if it has one."""
    return next((alias for alias, meant in ALIASES.items() if meant == name), name)


@cache
def rules_of(constraint: str) -> list[Rule]:
    """The constraint's rules. One that no tool can referee has no module, and an empty list."""
    if not find_spec(f"{__name__}.{constraint}"):
        return []
    module = import_module(f"{__name__}.{constraint}")
    return [value for value in vars(module).values() if isinstance(value, Rule)]
