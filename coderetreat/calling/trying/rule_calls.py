"""Ways to call a function of theirs as the rule for one cell, each as lines of a `next_state`."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

from coderetreat.calling.observing.fragments import Lines, with_its_side
from coderetreat.calling.observing.inventory import Inventory, Routine, fields
from coderetreat.calling.reading import names
from coderetreat.calling.reading.stubs import is_empty
from coderetreat.calling.worlds.arguments import Arguments
from coderetreat.calling.worlds.builders import Builder
from coderetreat.calling.worlds.containers import points
from coderetreat.calling.worlds.states import NUMBERS, States

NEIGHBOURHOOD = (
    "ring = [(0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2)]",
    "live = {*ring[:neighbours], *[(1, 1)] * state}",
    "width = height = 3",
)
NOT_WRITTEN = "    raise NotImplementedError"


@dataclass(frozen=True)
class Count:
    """One way to tell their code of a cell's neighbours."""

    expression: str
    words: str
    shows_states: bool = False  # their code has to tell our live cells from our dead ones


COUNT = Count("neighbours", "a count")
WHOLE_BLOCK = Count("neighbours + state", "a count that includes the cell itself")


@dataclass(frozen=True)
class RuleCall:
    setup: Lines  # in `state` and `neighbours`
    receiver: str  # what it is called on, if it is a method
    arguments: Arguments
    words: str
    states: States = NUMBERS
    count: Count | None = None  # None if it counts for itself
    has_no_state: bool = False  # it is not told whether the cell is alive

    def lines(self, routine: Routine) -> Lines:
        listener = ("listener = Mock()",) * ("listener" in self.arguments)
        return (
            *self.setup,
            *listener,
            f"result = {routine.call(*self.arguments, on=self.receiver)}",
        )

    def gives_the_count_to(self, routine: Routine) -> str:
        return (
            _parameter_given(self.count.expression, self.arguments, routine) if self.count else ""
        )


def with_a_state_and_a_count(
    routine: Routine, states: States, inventory: Inventory
) -> Iterator[RuleCall]:
    live, dead = states.values(inventory)
    lacks_the_dead = routine.is_method_of(live) and _lacks(dead, routine, inventory)
    opening = (*("if not state:", NOT_WRITTEN) * lacks_the_dead, *["x = y = 0"] * states.is_placed)
    for count in _counts(states, inventory):
        for lines, receiver, arguments in _layouts(routine, count.expression, live, inventory):
            given = states.as_given_to(_parameter_given("cell", arguments, routine))
            setup = (*opening, f"cell = {given.chosen_by('state')}", *lines)
            words = f"{states.words}, with {count.words}"
            yield RuleCall(setup, receiver, arguments, words, states, count)


def with_only_a_count(routine: Routine) -> Iterator[RuleCall]:
    """For half of the rules, such as `survives(neighbours)`."""
    if 1 in routine.arity and (not routine.owner or 0 in routine.owner.arity):
        receiver = f"{routine.owner.ref}()" if routine.owner else ""
        yield RuleCall((), receiver, ("neighbours",), "a count", count=COUNT, has_no_state=True)


def with_a_world_and_a_place(
    routine: Routine, builder: Builder, inventory: Inventory
) -> Iterator[RuleCall]:
    """For a function that counts for itself, in the middle of a world of three by three."""
    setup = (*NEIGHBOURHOOD, *with_its_side(builder.lines), "x = y = 1")
    places: list[Arguments] = [("x", "y"), *((point,) for point, _ in points(inventory))]
    layouts = [("world", at) for at in places] if routine.is_method_of(builder.example) else []
    if not routine.owner:
        layouts += [("", each) for at in [(), *places] for each in (("world", *at), (*at, "world"))]
    for receiver, arguments in dict.fromkeys(layouts):
        if len(arguments) in routine.arity:
            yield RuleCall(setup, receiver, arguments, f"the middle cell of {builder.words}")


def _parameter_given(argument: str, arguments: Arguments, routine: Routine) -> str:
    passed = zip(routine.definition.parameters, arguments, strict=False)
    return next((name for name, each in passed if each == argument), "")


def _lacks(cell: object, routine: Routine, inventory: Inventory) -> bool:
    """Whether this kind of cell has no such method yet."""
    methods = (each for each in inventory.methods_of(cell) if each.ref == routine.ref)
    return all(is_empty(each.definition.node) for each in methods)


def _counts(states: States, inventory: Inventory) -> Iterator[Count]:
    ring = f"[{states.chosen_by('n < neighbours')} for n in range(8)]"
    yield COUNT
    yield Count(ring, "a list of neighbours", shows_states=True)
    yield Count(f"[{states.live} for n in range(neighbours)]", "a list of live neighbours")
    for each in inventory.plain_classes:
        if each.arity.start == 1:
            yield Count(f"{each.ref}(neighbours)", each.name)
            yield Count(f"{each.ref}({ring})", each.name, shows_states=True)
    yield WHOLE_BLOCK


def _layouts(
    routine: Routine, count: str, cell: object, inventory: Inventory
) -> Iterator[tuple[Lines, str, Arguments]]:
    """Ways to call it: the lines to run first, the object to call it on, and the arguments."""
    owner = routine.owner

    def passing(*ours: str) -> Iterator[Arguments]:
        """Our arguments in every order. If it needs one more, that is taken to be a listener."""
        wants_a_listener = len(ours) + 1 == routine.arity.start
        given = (*ours, *["listener"] * wants_a_listener)
        return permutations(given) if len(given) in routine.arity else iter(())

    if owner is None:
        yield from (((), "", each) for each in passing("cell", count))
    elif routine.is_method_of(cell):
        yield from (((), "cell", each) for each in passing(count))
        for lines in _tellings(cell, count, inventory):
            yield from ((lines, "cell", each) for each in passing())
    elif count.startswith(f"{owner.ref}("):
        yield from (((), count, each) for each in passing("cell"))
    else:
        yield from (((), f"{owner.ref}()", e) for e in passing("cell", count) if 0 in owner.arity)
        for both in permutations(("cell", count)) if 2 in owner.arity else ():
            made = f"cell = {owner.ref}({', '.join(both)})"
            yield from (((made,), "cell", each) for each in passing())


def _tellings(cell: object, count: str, inventory: Inventory) -> Iterator[Lines]:
    """Ways to let a cell know of its neighbours before it is asked."""
    yield from ((f"cell.{name} = {count}",) for name in fields(cell) if names.means_a_count(name))
    for each in inventory.methods_of(cell):
        if inventory.outline.decides(each.definition):
            continue
        if 1 in each.arity:
            yield (each.call(count, on="cell"),)
            yield f"for other in {count}:", f"    {each.call('other', on='cell')}"
        elif count == COUNT.expression and 0 in each.arity and not each.is_property:
            yield "for n in range(neighbours):", f"    {each.call(on='cell')}"
