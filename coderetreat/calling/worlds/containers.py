"""The plain data in which a pair may expect to be handed a world."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from coderetreat.calling.observing.inventory import Inventory
from coderetreat.calling.worlds.states import BOOLEANS, NUMBERS, States

# The input of the well-known kata, and the two ways of writing a position as a key.
HEADERS = (r'f"{height} {width}\n"', r'f"Generation 1:\n{height} {width}\n"')
KEYS = ('f"{x},{y}"', 'f"{x}, {y}"')
EVERY_PLACE = "for y in range(height) for x in range(width)"


@dataclass(frozen=True)
class Container:
    expression: str  # in live, width and height
    words: str  # "rows of 0 and 1"
    lists_positions: bool = False  # whether it is only the (x, y) that are alive


def possible_containers(states: list[States], inventory: Inventory) -> list[Container]:
    labelled = [pair for pair in states if pair.is_labelled]
    rows = [container for pair in states for container in _rows(pair, inventory)]
    maps = [container for pair in labelled for container in _maps(pair, inventory)]
    cells = list(_collections(states, inventory))
    # The order matters only where nothing answers, and the first way is offered as a guess.
    return [*rows, *cells, *maps] if _indexes_twice(inventory) else [*cells, *rows, *maps]


def points(inventory: Inventory) -> list[tuple[str, str]]:
    """Each way to write the position x, y, and words for it."""
    found = [("(x, y)", "(x, y)")]
    for point in inventory.plain_classes:
        if 2 in point.arity:
            found.append((f"{point.ref}(x, y)", point.name))
        if point.arity.start == 1:
            found.append((f"{point.ref}((x, y))", point.name))
    return found


def _indexes_twice(inventory: Inventory) -> bool:
    nodes = (node for definition in inventory.outline.definitions for node in definition.nodes)
    return inventory.uses_numpy or any(
        isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript) for node in nodes
    )


def _rows(states: States, inventory: Inventory) -> Iterator[Container]:
    cell = states.chosen_by("(x, y) in live")
    rows = f"[[{cell} for x in range(width)] for y in range(height)]"
    value = inventory.value_of(states.live, x=0, y=0)
    if inventory.uses_numpy and isinstance(value, int | float | str):
        yield Container(f"numpy.array({rows})", f"a NumPy array of {states.words}")
    yield Container(rows, f"rows of {states.words}")
    if isinstance(value, str) and len(value) == 1:
        lines = f'["".join({cell} for x in range(width)) for y in range(height)]'
        yield Container(lines, f"strings of {states.words}")
        text = f'"\\n".join({lines})'
        yield Container(text, f"a text of {states.words}")
        if states.is_labelled:
            for header in HEADERS:
                yield Container(f"{header} + {text}", f"a text of {states.words} under its size")
    if states in (NUMBERS, BOOLEANS):
        yield Container(f"tuple(map(tuple, {rows}))", f"tuples of {states.words}")


def _collections(states: list[States], inventory: Inventory) -> Iterator[Container]:
    yield Container("set(live)", "a set of (x, y)", lists_positions=True)
    yield Container("frozenset(live)", "a frozenset of (x, y)", lists_positions=True)
    yield Container("sorted(live)", "a list of (x, y)", lists_positions=True)
    yield Container("[[x, y] for x, y in sorted(live)]", "a list of [x, y]")
    placed = [(pair.live, pair.words) for pair in states if pair.is_placed]
    others = [("complex(x, y)", "complex numbers"), *((key, "strings") for key in KEYS)]
    for point, words in [*points(inventory)[1:], *placed, *others]:
        yield Container(f"{{{point} for x, y in live}}", f"a set of {words}")
        yield Container(f"frozenset({point} for x, y in live)", f"a frozenset of {words}")
        yield Container(f"[{point} for x, y in sorted(live)]", f"a list of {words}")
    for pair in states:
        if pair.is_placed:
            every = f"[{pair.chosen_by('(x, y) in live')} {EVERY_PLACE}]"
            yield Container(every, f"a list of live and dead {pair.words}")


def _maps(states: States, inventory: Inventory) -> Iterator[Container]:
    if states is BOOLEANS:
        yield Container("defaultdict(bool, dict.fromkeys(live, True))", "a defaultdict of booleans")
    for point, words in points(inventory)[:3]:
        if states is NUMBERS:
            yield Container(f"Counter({point} for x, y in live)", f"a Counter of {words}")
        yield Container(f"{{{point}: {states.live} for x, y in live}}", "a dict of the live cells")
        every = f"{{{point}: {states.chosen_by('(x, y) in live')} {EVERY_PLACE}}}"
        yield Container(every, f"a dict of {states.words}")
