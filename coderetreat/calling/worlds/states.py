"""The ways in which a pair may be writing "live" and "dead", each as two expressions."""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import islice, permutations, product
from typing import Any

from coderetreat.calling.observing.inventory import Inventory, TheirClass, fields
from coderetreat.calling.reading import names
from coderetreat.calling.worlds.readers import tests_for_life
from coderetreat.calling.wrapping.attempts import Failure

LIVE_MARKS, DEAD_MARKS = "*#OoXx1@+█■●A", ". _-0□·D"
MOST_MARKS, MOST_KINDS_OF_OBJECT = 6, 24


@dataclass(frozen=True)
class States:
    live: str
    dead: str
    words: str  # "0 and 1"
    is_labelled: bool = True  # whether we know which is which
    is_placed: bool = False  # whether the expressions use x and y
    is_object: bool = False
    is_far_fetched: bool = False  # it is tried only when the likelier ones have got nowhere

    def chosen_by(self, condition: str) -> str:
        if (self.live, self.dead) == ("1", "0"):
            return f"int({condition})"
        if (self.live, self.dead) == ("True", "False"):
            return condition if " " in condition else f"bool({condition})"
        return f"{self.live} if {condition} else {self.dead}"

    def as_given_to(self, name: str) -> "States":
        """A parameter or a field such as `is_dead` wants them the other way round."""
        is_reversed = self in (NUMBERS, BOOLEANS) and names.means_only_dead(name)
        return replace(self, live=self.dead, dead=self.live) if is_reversed else self

    def values(self, inventory: Inventory) -> Any:
        """A live one and a dead one, or a Failure."""
        return inventory.value_of(f"{self.live}, {self.dead}", x=0, y=0)

    def are_like(self, value: object, inventory: Inventory) -> bool:
        return type(value) in map(type, self.values(inventory))


NUMBERS, BOOLEANS = States("1", "0", "0 and 1"), States("True", "False", "booleans")


def possible_states(inventory: Inventory) -> list[States]:
    """Every way to try. Their constants, enums and classes come first, so that they win a tie."""
    values = [
        *_named_constants(inventory),
        *_enums(inventory),
        *_classes(inventory),
        NUMBERS,
        BOOLEANS,
    ]
    values = _distinct([*values, *_strings(inventory)], inventory)
    cells = sorted(
        inventory.plain_classes, key=lambda each: not names.sounds_like_a_cell(each.name)
    )
    objects = (
        replace(states, is_far_fetched=not names.sounds_like_a_cell(each.name))
        for each in cells
        for states in _objects(each, values[:8], inventory)
    )
    distinct = (states for states in objects if _can_be_told_apart(states, inventory))
    return [*values, *islice(distinct, MOST_KINDS_OF_OBJECT)]


def _distinct(candidates: list[States], inventory: Inventory) -> list[States]:
    """Drops repeats and contradictions: if they wrote ALIVE = 0, then 1 is not tried as live."""
    found: dict[str, States] = {}
    for states in candidates:
        pair, reverse = (
            inventory.value_of(f"repr(({one}, {other}))")
            for one, other in permutations((states.live, states.dead))
        )
        is_contradicted = reverse in found and found[reverse].is_labelled
        if not (isinstance(pair, Failure) or is_contradicted):
            found.setdefault(pair, states)
    if repr((0, 1)) in found:
        found.pop(repr((True, False)), None)
    return list(found.values())


def _can_be_told_apart(states: States, inventory: Inventory) -> bool:
    """Whether live can be told from dead. (0, 0) is tried too, as a constructor may refuse it."""
    pairs = (inventory.value_of(f"{states.live}, {states.dead}", x=n, y=2 * n) for n in (0, 1))
    return all(
        not isinstance(pair, Failure) and tests_for_life([pair[0]], [pair[1]], inventory)
        for pair in pairs
    )


def _named_constants(inventory: Inventory) -> Iterator[States]:
    holders = {**inventory.modules, **{each.ref: each.value for each in inventory.classes}}
    for ref, holder in holders.items():
        constants = [
            name
            for name, value in vars(holder).items()
            if name.isidentifier() and name[0] != "_" and _may_be_a_state(value)
        ]
        for live, dead in product(
            filter(names.means_live, constants), filter(names.means_dead, constants)
        ):
            is_object = hasattr(getattr(holder, live), "__dict__")
            yield States(
                f"{ref}.{live}", f"{ref}.{dead}", f"{dead} and {live}", is_object=is_object
            )


def _may_be_a_state(value: object) -> bool:
    is_code = callable(value) or isinstance(value, property | classmethod)
    return not is_code and not isinstance(value, list | set | dict | tuple | frozenset | range)


def _enums(inventory: Inventory) -> Iterator[States]:
    for each in inventory.classes:
        members = list(each.value.__members__) if issubclass(each.value, Enum) else []
        if any(map(names.means_live, members)):
            pairs = product(filter(names.means_live, members), filter(names.means_dead, members))
            is_labelled = True
        else:
            pairs, is_labelled = product(members[:2], members[:2]), False
        for live, dead in pairs:
            if live != dead:
                refs = f"{each.ref}.{live}", f"{each.ref}.{dead}"
                yield States(*refs, each.name, is_labelled, is_object=True)


def _classes(inventory: Inventory) -> Iterator[States]:
    """States that have a class each, such as `Alive` and `Dead`."""
    cells = [each for each in inventory.plain_classes if 0 in each.arity]
    live = [each for each in cells if names.means_live(each.name)]
    dead = [each for each in cells if names.means_dead(each.name)]
    pairs = list(product(live, dead))
    siblings = [] if pairs else [(a, b) for a, b in permutations(cells, 2) if _are_alike(a, b)]
    for one, other in pairs or siblings[:4]:
        words = f"{other.name} and {one.name}"
        yield States(f"{one.ref}()", f"{other.ref}()", words, bool(pairs), is_object=True)
        yield States(one.ref, other.ref, words, bool(pairs))


def _are_alike(one: TheirClass, other: TheirClass) -> bool:
    return any(name[0] != "_" for name in vars(one.value).keys() & vars(other.value).keys())


def _strings(inventory: Inventory) -> Iterator[States]:
    texts = Counter(text for source in inventory.outline.sources for text in _texts(source.tree))
    words = [text for text in texts if text.isalpha() and len(text) > 1]
    for live, dead in product(filter(names.means_live, words), filter(names.means_dead, words)):
        yield States(repr(live), repr(dead), f"{dead!r} and {live!r}")
    marks = [text for text, _ in texts.most_common() if text not in words]
    marks = list(dict.fromkeys([*marks[:MOST_MARKS], "."])) if marks else []

    def oddness(pair: tuple[str, ...]) -> int:
        return (pair[0] not in LIVE_MARKS) + (pair[1] not in DEAD_MARKS)

    for live, dead in sorted(
        permutations(marks, 2), key=lambda pair: (not set(pair) <= texts.keys(), oddness(pair))
    ):
        is_usual = not oddness((live, dead))
        yield States(
            repr(live), repr(dead), f"{dead!r} and {live!r}", is_usual, is_far_fetched=not is_usual
        )


def _texts(tree: ast.Module) -> Iterator[str]:
    """Short strings, with weight given to those that something is compared with."""
    for parent in ast.walk(tree):
        if isinstance(parent, ast.JoinedStr | ast.Attribute | ast.Expr):
            continue
        for node in ast.iter_child_nodes(parent):
            text = node.value if isinstance(node, ast.Constant) else None
            if isinstance(text, str) and 0 < len(text) <= 7 and text.isprintable():
                is_compared = isinstance(parent, ast.Compare | ast.MatchValue)
                yield from [text] * (9 * is_compared + 3 * (len(text) == 1) + 1)


def _objects(cell: TheirClass, values: list[States], inventory: Inventory) -> Iterator[States]:
    """Instances of one class that hold a state, and perhaps a position."""
    words = f"{cell.name} objects"
    for position in ([], ["x", "y"], ["y", "x"], ["(x, y)"], ["(y, x)"]):
        is_placed = bool(position)
        if is_placed and _has_a_step(cell, inventory):
            break
        for value in values if len(position) + 1 in cell.arity else ():
            for layout in dict.fromkeys([(*position, "{}"), ("{}", *position)]):
                call = f"{cell.ref}({', '.join(layout)})"
                given = value.as_given_to("".join(cell.parameters[layout.index("{}") :][:1]))
                pair = (call.replace("{}", each) for each in (given.live, given.dead))
                yield States(next(pair), next(pair), words, value.is_labelled, is_placed, True)
        if len(position) in cell.arity and not _has_a_step(cell, inventory):
            blank = f"{cell.ref}({', '.join(position)})"
            for lines in _settings(blank, values, inventory):
                parameters = "alive, x, y" if is_placed else "alive"
                maker = inventory.add_helper(parameters, [f"cell = {blank}", lines, "return cell"])
                call = f"{maker}({parameters})"
                live, dead = call.replace("alive", "True"), call.replace("alive", "False")
                yield States(live, dead, words, True, is_placed, True)
    factories = [each for each in inventory.routines if each.definition.owner == cell.name]
    factories = [each for each in factories if not each.owner and 0 in each.arity]
    for one, other in product(factories, factories):
        if names.means_live(one.definition.name) and names.means_dead(other.definition.name):
            yield States(one.call(), other.call(), words, is_object=True)


def _has_a_step(owner: TheirClass, inventory: Inventory) -> bool:
    methods = (each.definition for each in inventory.routines if each.owner is owner)
    return any(map(inventory.outline.may_be_a_step, methods))


def _settings(blank: str, values: list[States], inventory: Inventory) -> Iterator[str]:
    """Statements that give a state to a cell whose constructor takes none."""
    here, there = (inventory.value_of(blank, x=n, y=n + 1) for n in (2, 5))
    if isinstance(here, Failure) or isinstance(there, Failure):
        return
    for name, present in fields(here).items():
        is_its_position = type(present) is int and present != getattr(there, name)
        for value in values if not is_its_position else ():
            if value.is_labelled and value.are_like(present, inventory):
                yield f"cell.{name} = {value.as_given_to(name).chosen_by('alive')}"
