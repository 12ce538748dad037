"""Ways to put one cell's case to a function of theirs, as lines of a `next_state`."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from coderetreat.calling import names
from coderetreat.calling.builders import Builder, uses
from coderetreat.calling.catalog import Catalog, Routine, fields
from coderetreat.calling.forms import points
from coderetreat.calling.states import NUMBERS, States

Lines = tuple[str, ...]
NEIGHBOURHOOD = (
    "ring = [(0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2)]",
    "live = {*ring[:neighbours], *[(1, 1)] * state}",
    "width = height = 3",
)


@dataclass(frozen=True)
class RuleCall:
    lines: Lines  # in `state` and `neighbours`; they leave `result`, and perhaps `cell`
    words: str
    states: States = NUMBERS
    proves_the_states: bool = False  # it counted neighbours that we made


def with_a_state_and_a_count(
    routine: Routine, states: States, catalog: Catalog
) -> Iterator[RuleCall]:
    position = ("x = y = 0",) if states.is_placed else ()
    cell = (*position, f"cell = {states.chosen_by('state')}")
    example = catalog.value_of(states.live, x=0, y=0)
    for count, words, is_list in _counts(states, catalog):
        for lines in _layouts(routine, count, example, catalog):
            yield RuleCall((*cell, *lines), f"{states.words}, with {words}", states, is_list)


def with_a_world_and_a_place(
    routine: Routine, builder: Builder, catalog: Catalog
) -> Iterator[RuleCall]:
    """For a function that counts for itself, in the middle of a world of three by three."""
    places = [("x", "y"), *((point,) for point, _ in points(catalog))]
    if routine.is_method_of(builder.example):
        layouts = places
    else:
        layouts = [
            ("world",),
            *(("world", *at) for at in places),
            *((*at, "world") for at in places),
        ]
    side = ("side = 3",) if uses("side", builder.lines) else ()
    for layout in layouts if routine.is_method_of(builder.example) or not routine.owner else ():
        if len(layout) in routine.arity:
            call = "x = y = 1", f"result = {routine.call(*layout, on='world')}"
            lines = (*NEIGHBOURHOOD, *side, *builder.lines, *call)
            yield RuleCall(lines, f"the middle cell of {builder.words}")


def in_two_halves(routines: list[Routine]) -> Iterator[tuple[Routine, RuleCall]]:
    """One function for a live cell and another for a dead one, with nothing yet to join them."""
    halves = [
        each for each in routines if 1 in each.arity and (not each.owner or 0 in each.owner.arity)
    ]
    rows = "[[int((x, y) in live) for x in range(3)] for y in range(3)]"
    for live, dead in permutations(halves[:12], 2):
        for setup, argument, words in [
            ((), "neighbours", "a count"),
            (NEIGHBOURHOOD[:2], rows, "rows"),
        ]:
            calls = [
                each.call(argument, on=f"{each.owner.ref}()" if each.owner else "")
                for each in (live, dead)
            ]
            lines = (*setup, "result = {} if state else {}".format(*calls))
            yield live, RuleCall(lines, f"{words}, with {dead.definition.title} for a dead cell")


def _counts(states: States, catalog: Catalog) -> Iterator[tuple[str, str, bool]]:
    yield "neighbours", "a count", False
    ring = f"[{states.chosen_by('n < neighbours')} for n in range(8)]"
    yield ring, "a list of neighbours", True
    yield f"[{states.live} for n in range(neighbours)]", "a list of live neighbours", False
    for each in catalog.plain_classes:
        if 1 in each.arity and not names.sounds_like_a_cell(each.name):
            yield f"{each.ref}(neighbours)", each.name, False
            yield f"{each.ref}({ring})", each.name, True


def _layouts(routine: Routine, count: str, cell: object, catalog: Catalog) -> Iterator[Lines]:
    owner, arity = routine.owner, routine.arity
    both = [("cell", count), (count, "cell")]
    if isinstance(cell, type) and cell.__name__ == routine.definition.owner and not owner:
        yield (f"result = cell.{routine.definition.name}({count})",)
    if owner is None or (0 in owner.arity and not routine.is_method_of(cell)):
        on = f"{owner.ref}()" if owner else ""
        yield from ((f"result = {routine.call(*each, on=on)}",) for each in both if 2 in arity)
    if owner is None:
        return
    call = f"result = {routine.call(on='cell')}"
    if routine.is_method_of(cell):
        if 1 in arity:
            yield (f"result = {routine.call(count, on='cell')}",)
        if 0 in arity:
            yield from ((*lines, call) for lines in _tellings(cell, count, catalog))
        return
    if 0 in arity and 2 in owner.arity:
        yield from ((f"cell = {owner.ref}({', '.join(each)})", call) for each in both)
    if 1 in arity and count.startswith(f"{owner.ref}("):
        yield (f"result = {routine.call('cell', on=count)}",)


def _tellings(cell: object, count: str, catalog: Catalog) -> Iterator[Lines]:
    """Ways to let a cell know of its neighbours before it is asked."""
    for name in fields(cell):
        if "neighb" in name.lower() or "count" in name.lower():
            yield (f"cell.{name} = {count}",)
    for each in catalog.routines:
        if each.is_method_of(cell) and 1 in each.arity and "neighb" in each.ref.lower():
            yield (each.call(count, on="cell"),)
            yield f"for other in {count}:", f"    {each.call('other', on='cell')}"
