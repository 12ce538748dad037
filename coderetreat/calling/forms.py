"""The plain data in which a pair may expect to be handed a world."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from coderetreat.calling.catalog import Catalog
from coderetreat.calling.states import BOOLEANS, NUMBERS, States

# The input of the well-known kata, and the two ways of writing a position as a key.
HEADERS = (r'f"{height} {width}\n"', r'f"Generation 1:\n{height} {width}\n"')
KEYS = ('f"{x},{y}"', 'f"{x}, {y}"')
EVERY_PLACE = "for y in range(height) for x in range(width)"


@dataclass(frozen=True)
class Form:
    expression: str  # in live, width and height
    words: str  # "rows of 0 and 1"


def possible_forms(states: list[States], catalog: Catalog) -> list[Form]:
    rows = [form for each in states for form in _rows(each, catalog)]
    maps = [form for each in states if each.is_labelled for form in _maps(each, catalog)]
    cells = list(_collections(states, catalog))
    return [*rows, *cells, *maps] if _indexes_twice(catalog) else [*cells, *rows, *maps]


def points(catalog: Catalog) -> list[tuple[str, str]]:
    """Each way to write the position x, y, and words for it."""
    found = [("(x, y)", "(x, y)")]
    for each in catalog.plain_classes:
        if 2 in each.arity:
            found.append((f"{each.ref}(x, y)", each.name))
        if 1 in each.arity and each.arity.least:
            found.append((f"{each.ref}((x, y))", each.name))
    return found


def _indexes_twice(catalog: Catalog) -> bool:
    nodes = (node for each in catalog.outline.definitions for node in each.nodes)
    return catalog.uses_numpy or any(
        isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript) for node in nodes
    )


def _rows(states: States, catalog: Catalog) -> Iterator[Form]:
    cell = states.chosen_by("(x, y) in live")
    rows = f"[[{cell} for x in range(width)] for y in range(height)]"
    value = catalog.value_of(states.live, x=0, y=0)
    if catalog.uses_numpy and isinstance(value, int | float | str):
        yield Form(f"numpy.array({rows})", f"a NumPy array of {states.words}")
    yield Form(rows, f"rows of {states.words}")
    if isinstance(value, str) and len(value) == 1:
        lines = f'["".join({cell} for x in range(width)) for y in range(height)]'
        yield Form(lines, f"strings of {states.words}")
        yield Form(text := f'"\\n".join({lines})', f"a text of {states.words}")
        for header in HEADERS if states.is_labelled else ():
            yield Form(f"{header} + {text}", f"a text of {states.words} under its size")
    if states in (NUMBERS, BOOLEANS):
        yield Form(f"tuple(map(tuple, {rows}))", f"tuples of {states.words}")


def _collections(states: list[States], catalog: Catalog) -> Iterator[Form]:
    yield Form("set(live)", "a set of (x, y)")
    yield Form("frozenset(live)", "a frozenset of (x, y)")
    yield Form("sorted(live)", "a list of (x, y)")
    yield Form("[[x, y] for x, y in sorted(live)]", "a list of [x, y]")
    yield Form("Counter(live)", "a Counter of positions")
    placed = [(each.live, each.words) for each in states if each.is_placed]
    others = [("complex(x, y)", "complex numbers"), *((key, "strings") for key in KEYS)]
    for point, words in [*points(catalog)[1:], *placed, *others]:
        yield Form(f"{{{point} for x, y in live}}", f"a set of {words}")
        yield Form(f"[{point} for x, y in sorted(live)]", f"a list of {words}")
    for each in states:
        if each.is_placed:
            every = f"[{each.chosen_by('(x, y) in live')} {EVERY_PLACE}]"
            yield Form(every, f"a list of live and dead {each.words}")


def _maps(states: States, catalog: Catalog) -> Iterator[Form]:
    if states is BOOLEANS:
        yield Form("defaultdict(bool, dict.fromkeys(live, True))", "a defaultdict of booleans")
    for point, _ in points(catalog)[:3]:
        yield Form(f"{{{point}: {states.live} for x, y in live}}", "a dict of the live cells")
        every = f"{{{point}: {states.chosen_by('(x, y) in live')} {EVERY_PLACE}}}"
        yield Form(every, f"a dict of {states.words}")
