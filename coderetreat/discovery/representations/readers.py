"""Finding where a world of theirs keeps its live cells, by looking at one whose cells we know."""

from collections.abc import Iterable, Iterator, Mapping
from enum import Enum
from itertools import islice, permutations
from numbers import Integral, Real
from types import ModuleType
from typing import Any

from coderetreat.adapters.attempts import Failure
from coderetreat.discovery.reading import names
from coderetreat.discovery.tracing.inventory import Inventory, fields
from coderetreat.life.worlds import World

LIBRARIES = ("builtins", "numpy", "collections", "random", "logging", "typing")
ON_ROWS = ("(x, y)", "(y, x)", "(x - 1, y - 1)", "(y - 1, x - 1)")  # the last two skip a border


def readings(world: object, live: World, inventory: Inventory) -> list[str]:
    """Expressions in `world` that give exactly these cells. Two fields may both hold them."""
    found: list[str] = []
    for path, value in list(_places("world", world, depth=3)):
        found += _readings(path, value, world, live, inventory)
    calls = []
    if fields(world):
        calls = list(_getters(world, inventory))
        if not found:
            calls.append("str(world)")
    for call in calls:
        answer = inventory.value_of(call, world=world)
        if told := next(_readings(call, answer, world, live, inventory), None):
            return [*found[:6], told]
    return found[:6] or list(_by_asking(world, live, inventory))


def tests_for_life(live: list[Any], dead: list[Any], inventory: Inventory) -> list[str]:
    """Conditions on `cell` that hold for all the live cells and for none of the dead."""

    def separates(test: str) -> bool:
        expression = f"all({test} for cell in live) and not any({test} for cell in dead)"
        return inventory.value_of(expression, live=live, dead=dead) is True

    return list(islice(filter(separates, _possible_tests("cell", live[0], depth=2)), 2))


def _possible_tests(path: str, value: object, depth: int) -> Iterator[str]:
    if isinstance(value, Enum):
        yield f"{path}.name == {value.name!r}"
    elif isinstance(value, type):
        yield f"{path}.__name__ == {value.__name__!r}"
    elif isinstance(value, str):
        yield f"{path} == {str(value)!r}"
    elif isinstance(value, Real) or type(value).__module__ == "numpy":
        if getattr(value, "ndim", 0) == 0:
            yield path if value else f"not {path}"
            yield f"{path} == {value}"
    elif depth:
        by_name = sorted(fields(value).items(), key=lambda item: not names.means_live(item[0]))
        for name, inner in by_name:
            if name.strip("_") not in ("x", "y", "row", "col", "column"):
                yield from _possible_tests(f"{path}.{name}", inner, depth - 1)
        if type(value).__module__ != "builtins":
            yield f"type({path}).__name__ == {type(value).__name__!r}"


def _places(path: str, value: object, depth: int) -> Iterator[tuple[str, object]]:
    if isinstance(value, Iterable) and not isinstance(value, Iterator):  # that may step, for ever
        yield path, value
    if depth and (isinstance(value, ModuleType) or type(value).__module__ not in LIBRARIES):
        for name, inner in fields(value).items():
            yield from _places(f"{path}.{name}", inner, depth - 1)


def _getters(world: object, inventory: Inventory) -> Iterator[str]:
    """Calls that may tell of the cells, and that change nothing."""
    for method in inventory.methods_of(world):
        if 0 in method.arity and inventory.outline.only_answers(method.definition):
            yield method.call(on="world")


def _readings(
    path: str, value: object, world: object, live: World, inventory: Inventory
) -> Iterator[str]:
    for position, loops in _layouts(path, value, world, inventory):
        entries = inventory.value_of(f"{{{position}: cell {loops}}}", world=world)
        if isinstance(entries, Failure) or not live <= entries.keys():
            continue
        dead = [cell for place, cell in entries.items() if place not in live]
        if not dead:
            yield f"{{{position} {loops}}}"
        for test in tests_for_life([entries[place] for place in live], dead, inventory):
            yield f"{{{position} {loops} if {test}}}"


def _layouts(
    path: str, value: Any, world: object, inventory: Inventory
) -> Iterator[tuple[str, str]]:
    """Ways to go through the cells: an expression for a position, and the `for` clauses for it."""
    if isinstance(value, str):
        for header in ("", "[1:]", "[2:]"):
            yield from _on_rows(f"{path}.splitlines(){header}", "row")
        yield from _on_rows(f"{path}.splitlines()", "row.split()")
        return
    first = inventory.value_of("next(iter(value))", value=value)
    if isinstance(first, Failure):
        return
    if isinstance(value, Mapping):
        for position in _points("key", first):
            yield position, f"for key, cell in {path}.items()"
        if isinstance(value[first], Mapping):
            loops = f"for y, row in {path}.items() for x, cell in row.items()"
            yield from ((position, loops) for position in ON_ROWS[:2])
        return
    yield from ((position, f"for cell in {path}") for position in _points("cell", first))
    if isinstance(first, Iterable):
        yield from _on_rows(path, "row")
        return
    for name, number in fields(world).items():
        if type(number) is int and number > 1:
            yield f"divmod(n, world.{name})[::-1]", f"for n, cell in enumerate({path})"
            yield f"divmod(n, world.{name})", f"for n, cell in enumerate({path})"


def _on_rows(rows: str, row: str) -> Iterator[tuple[str, str]]:
    loops = f"for y, row in enumerate({rows}) for x, cell in enumerate({row})"
    return ((position, loops) for position in ON_ROWS)


def _points(path: str, value: Any, depth: int = 1) -> Iterator[str]:
    if isinstance(value, tuple | list) and len(value) == 2:
        yield from (f"({path}[0], {path}[1])", f"({path}[1], {path}[0])")
    elif isinstance(value, complex):
        yield f"({path}.real, {path}.imag)"
    elif isinstance(value, str):
        if separator := value.strip("-0123456789"):
            yield f"tuple(map(int, {path}.split({separator!r})))"
    else:
        held = fields(value)
        numbers = [
            name
            for name, inner in held.items()
            if not isinstance(inner, bool) and isinstance(inner, Integral)
        ]
        yield from (f"({path}.{x}, {path}.{y})" for x, y in permutations(numbers[:4], 2))
        if depth:
            for name, inner in held.items():
                yield from _points(f"{path}.{name}", inner, depth - 1)


def _by_asking(world: object, live: World, inventory: Inventory) -> Iterator[str]:
    """For a world that keeps its cells in a form of its own, such as the bits of a number."""
    sides = [
        name for name, value in fields(world).items() if type(value) is int and 2 < value < 300
    ]
    askers = [method for method in inventory.methods_of(world) if 2 in method.arity]
    sizes = [*permutations(sides, 2), *((side, side) for side in sides)]
    for asker in askers:
        for width, height in sizes[:6]:
            columns, rows = f"range(world.{width})", f"range(world.{height})"
            test = asker.call("x", "y", on="world")
            reading = f"{{(x, y) for x in {columns} for y in {rows} if {test}}}"
            if inventory.value_of(reading, world=world) == live:
                yield reading
