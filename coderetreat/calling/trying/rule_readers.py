"""Finding a cell's fate in what a rule of theirs returned, changed or told a listener."""

from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from coderetreat.calling.observing.fragments import Lines
from coderetreat.calling.observing.inventory import Inventory, Routine, fields
from coderetreat.calling.reading import names
from coderetreat.calling.trying.rule_calls import NOT_WRITTEN, RuleCall
from coderetreat.calling.worlds.readers import tests_for_life
from coderetreat.calling.worlds.states import States


@dataclass(frozen=True)
class Aftermath:
    """What one call left behind."""

    result: Any
    cell: Any
    listener: Any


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
    subjects = {"result": [aftermath.result for aftermath in seen]}
    if call.states.is_object or call.receiver == "cell":
        cells = subjects["cell"] = [aftermath.cell for aftermath in seen]
        for name in fields(cells[-1]):
            subjects[f"cell.{name}"] = [getattr(cell, name, None) for cell in cells]
    heard = [aftermath.listener.mock_calls for aftermath in seen if aftermath.listener]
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
    return is_alike and (value in (live, dead) or not isinstance(live, str | Integral | type))
