"""Ways to call a function as the rule for one cell, and to read the cell's fate from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from numbers import Integral
from typing import Any

from coderetreat.discovery.reading import names
from coderetreat.discovery.reading.outline import is_empty
from coderetreat.discovery.representations.builders import Arguments, Builder, Lines, with_its_side
from coderetreat.discovery.representations.readers import tests_for_life
from coderetreat.discovery.representations.states import NUMBERS, States, points
from coderetreat.discovery.tracing.inventory import Inventory, Routine, fields

NEIGHBOURHOOD = (
    "ring = [(0, 0), (1, 0), (2, 0), (0, 1), (2, 1), (0, 2), (1, 2), (2, 2)]",
    "live = {*ring[:neighbours], *[(1, 1)] * state}",
    "width = height = 3",
)
NOT_WRITTEN = "    raise NotImplementedError"
Aftermath = tuple[Any, Any, Any]  # what one call left behind: its result, the cell and the listener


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
        call = f"result = {routine.call(*self.arguments, on=self.receiver)}"
        if "listener" in self.arguments:
            return (*self.setup, "listener = Mock()", call)
        return (*self.setup, call)

    def gives_the_count_to(self, routine: Routine) -> str:
        if self.count is None:
            return ""
        return _parameter_given(self.count.expression, self.arguments, routine)


def with_a_state_and_a_count(
    routine: Routine, states: States, inventory: Inventory
) -> Iterator[RuleCall]:
    live, dead = states.values(inventory)
    opening: list[str] = []
    if routine.is_method_of(live) and _lacks(dead, routine, inventory):
        opening += ["if not state:", NOT_WRITTEN]
    if states.is_placed:
        opening.append("x = y = 0")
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
    layouts: list[tuple[str, Arguments]] = []
    if routine.is_method_of(builder.example):
        layouts += [("world", place) for place in places]
    if not routine.owner:
        for place in [(), *places]:
            layouts += [("", ("world", *place)), ("", (*place, "world"))]
    for receiver, arguments in dict.fromkeys(layouts):
        if len(arguments) in routine.arity:
            yield RuleCall(setup, receiver, arguments, f"the middle cell of {builder.words}")


def _parameter_given(argument: str, arguments: Arguments, routine: Routine) -> str:
    passed = zip(routine.definition.parameters, arguments, strict=False)
    return next((name for name, value in passed if value == argument), "")


def _lacks(cell: object, routine: Routine, inventory: Inventory) -> bool:
    """Whether this kind of cell has no such method yet."""
    methods = (method for method in inventory.methods_of(cell) if method.ref == routine.ref)
    return all(is_empty(method.definition.node) for method in methods)


def _counts(states: States, inventory: Inventory) -> Iterator[Count]:
    ring = f"[{states.chosen_by('n < neighbours')} for n in range(8)]"
    yield COUNT
    yield Count(ring, "a list of neighbours", shows_states=True)
    yield Count(f"[{states.live} for n in range(neighbours)]", "a list of live neighbours")
    for wrapper in inventory.plain_classes:
        if wrapper.arity.start == 1:
            yield Count(f"{wrapper.ref}(neighbours)", wrapper.name)
            yield Count(f"{wrapper.ref}({ring})", wrapper.name, shows_states=True)
    yield WHOLE_BLOCK


def _layouts(
    routine: Routine, count: str, cell: object, inventory: Inventory
) -> Iterator[tuple[Lines, str, Arguments]]:
    """Ways to call it: the lines to run first, the object to call it on, and the arguments."""
    owner = routine.owner

    def passing(*ours: str) -> Iterator[Arguments]:
        """Our arguments in every order. If it needs one more, that is taken to be a listener."""
        wants_a_listener = len(ours) + 1 == routine.arity.start
        given = (*ours, "listener") if wants_a_listener else ours
        return permutations(given) if len(given) in routine.arity else iter(())

    if owner is None:
        for arguments in passing("cell", count):
            yield (), "", arguments
    elif routine.is_method_of(cell):
        for arguments in passing(count):
            yield (), "cell", arguments
        for lines in _ways_to_tell_a_cell(cell, count, inventory):
            for arguments in passing():
                yield lines, "cell", arguments
    elif count.startswith(f"{owner.ref}("):
        for arguments in passing("cell"):
            yield (), count, arguments
    else:
        if 0 in owner.arity:
            for arguments in passing("cell", count):
                yield (), f"{owner.ref}()", arguments
        if 2 in owner.arity:
            for both in permutations(("cell", count)):
                for arguments in passing():
                    yield (f"cell = {owner.ref}({', '.join(both)})",), "cell", arguments


def _ways_to_tell_a_cell(cell: object, count: str, inventory: Inventory) -> Iterator[Lines]:
    """Ways to let a cell know of its neighbours before it is asked."""
    yield from ((f"cell.{name} = {count}",) for name in fields(cell) if names.means_a_count(name))
    for method in inventory.methods_of(cell):
        if inventory.outline.decides(method.definition):
            continue
        if 1 in method.arity:
            yield (method.call(count, on="cell"),)
            yield f"for other in {count}:", f"    {method.call('other', on='cell')}"
        elif count == COUNT.expression and 0 in method.arity and not method.is_property:
            yield "for n in range(neighbours):", f"    {method.call(on='cell')}"


class RuleReaders:
    def __init__(self, inventory: Inventory, states: list[States]) -> None:
        self._values = {pair: pair.values(inventory) for pair in states}
        self._tests = {
            pair: tests_for_life([live], [dead], inventory)
            for pair, (live, dead) in self._values.items()
        }

    def readings(self, routine: Routine, call: RuleCall, seen: list[Aftermath]) -> Iterator[Lines]:
        """Ways to read the answer, each as lines that return whether the cell lives."""
        tells_of_death = names.means_only_dead(routine.definition.name)
        for subject, values in _subjects(call, seen).items():
            given = [value for value in values if value is not None]
            if not given or any(getattr(value, "ndim", 0) for value in given):
                continue
            if all(map(_is_truth, given)) and not (subject == "result" and self._is_inverted(call)):
                is_opposite = tells_of_death if subject == "result" else names.means_dead(subject)
                yield (f"return not {subject}" if is_opposite else f"return bool({subject})",)
            elif test := self._test_for(given, call.states):
                lines = []
                if subject != "cell":
                    lines.append(f"cell = {subject}")
                if len(given) < len(values):
                    lines += ["if cell is None:", NOT_WRITTEN]
                yield (*lines, f"return {test}")

    def _is_inverted(self, call: RuleCall) -> bool:
        """Whether they have said that a live cell is 0."""
        return repr(self._values.get(call.states)) == repr((0, 1))

    def _test_for(self, values: list[Any], given: States) -> str | None:
        labelled = [states for states in self._values if states.is_labelled]
        for states in (given, *labelled):
            if states not in self._values:
                continue
            live, dead = self._values[states]
            if all(_is_one_of(value, live, dead) for value in values):
                return next(iter(self._tests[states]), None)
        return None


def _subjects(call: RuleCall, seen: list[Aftermath]) -> dict[str, list[Any]]:
    """Expressions that may hold the answer, each with its value after every call."""
    subjects = {"result": [result for result, _, _ in seen]}
    if call.states.is_object or call.receiver == "cell":
        cells = subjects["cell"] = [cell for _, cell, _ in seen]
        for name in fields(cells[-1]):
            subjects[f"cell.{name}"] = [getattr(cell, name, None) for cell in cells]
    heard = [listener.mock_calls for _, _, listener in seen if listener]
    for message in dict.fromkeys(name for calls in heard for name, _, _ in calls):
        told = [_arguments_of(message, calls) for calls in heard]
        ref = f"listener.{message}".removesuffix(".")
        if all(sent and sent[-1] for sent in told):  # it is always called, so read its argument
            subjects[f"{ref}.call_args.args[-1]"] = [sent[-1][-1] for sent in told]
        elif message.isidentifier() or not message:
            subjects[f"{ref}.called"] = [bool(sent) for sent in told]
    return subjects


def _arguments_of(message: str, mock_calls: list[Any]) -> list[tuple[Any, ...]]:
    """What the listener was given, each time that it was sent this message."""
    return [arguments for name, arguments, _ in mock_calls if name == message]


def _is_truth(value: object) -> bool:
    is_a_number = isinstance(value, Integral) or type(value).__module__ == "numpy"
    return is_a_number and value in (0, 1)


def _is_one_of(value: object, live: object, dead: object) -> bool:
    is_alike = type(value) in (type(live), type(dead))
    return is_alike and (not isinstance(live, str | Integral | type) or value in (live, dead))
