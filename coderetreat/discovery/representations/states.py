"""The ways in which a pair may write live and dead, and the plain data that may hold them."""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum
from itertools import islice, permutations, product
from typing import Any

from coderetreat.adapters.attempts import Failure
from coderetreat.discovery.reading import names
from coderetreat.discovery.representations.readers import tests_for_life
from coderetreat.discovery.tracing.inventory import Inventory, TheirClass, fields

LIVE_MARKS, DEAD_MARKS = "*#OoXx1@+█■●A", ". _-0□·D"
MOST_MARKS, MOST_KINDS_OF_OBJECT = 6, 24

# The input of the well-known kata, and the two ways of writing a position as a key.
HEADERS = (r'f"{height} {width}\n"', r'f"Generation 1:\n{height} {width}\n"')
KEYS = ('f"{x},{y}"', 'f"{x}, {y}"')
EVERY_PLACE = "for y in range(height) for x in range(width)"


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
    objects = _cell_objects(values[:8], inventory)
    return [*values, *islice(objects, MOST_KINDS_OF_OBJECT)]


def _cell_objects(values: list[States], inventory: Inventory) -> Iterator[States]:
    """Objects of any class of theirs. Classes that are named like a cell come first."""
    classes = inventory.plain_classes
    for cell in sorted(classes, key=lambda cell: not names.sounds_like_a_cell(cell.name)):
        for states in _objects(cell, values, inventory):
            if _can_be_told_apart(states, inventory):
                yield replace(states, is_far_fetched=not names.sounds_like_a_cell(cell.name))


def _distinct(candidates: list[States], inventory: Inventory) -> list[States]:
    """Drops repeats and contradictions: if they wrote ALIVE = 0, then 1 is not tried as live."""
    found: dict[str, States] = {}
    for states in candidates:
        pair = inventory.value_of(f"repr(({states.live}, {states.dead}))")
        reverse = inventory.value_of(f"repr(({states.dead}, {states.live}))")
        is_contradicted = reverse in found and found[reverse].is_labelled
        if not (isinstance(pair, Failure) or is_contradicted):
            found.setdefault(pair, states)
    if repr((0, 1)) in found:
        found.pop(repr((True, False)), None)
    return list(found.values())


def _can_be_told_apart(states: States, inventory: Inventory) -> bool:
    """Whether live can be told from dead. (0, 0) is tried too, as a constructor may refuse it."""
    for x, y in ((0, 0), (1, 2)):
        pair = inventory.value_of(f"{states.live}, {states.dead}", x=x, y=y)
        if isinstance(pair, Failure) or not tests_for_life([pair[0]], [pair[1]], inventory):
            return False
    return True


def _live_and_dead_among(words: list[str]) -> list[tuple[str, str]]:
    return list(product(filter(names.means_live, words), filter(names.means_dead, words)))


def _named_constants(inventory: Inventory) -> Iterator[States]:
    for ref, holder in inventory.holders().items():
        constants = [
            name
            for name, value in vars(holder).items()
            if name.isidentifier() and name[0] != "_" and _may_be_a_state(value)
        ]
        for live, dead in _live_and_dead_among(constants):
            is_object = hasattr(getattr(holder, live), "__dict__")
            yield States(
                f"{ref}.{live}", f"{ref}.{dead}", f"{dead} and {live}", is_object=is_object
            )


def _may_be_a_state(value: object) -> bool:
    is_code = callable(value) or isinstance(value, property | classmethod)
    return not is_code and not isinstance(value, list | set | dict | tuple | frozenset | range)


def _enums(inventory: Inventory) -> Iterator[States]:
    for enum in inventory.classes:
        members = list(enum.value.__members__) if issubclass(enum.value, Enum) else []
        is_labelled = any(map(names.means_live, members))
        pairs = _live_and_dead_among(members) if is_labelled else permutations(members[:2], 2)
        for live, dead in pairs:
            refs = f"{enum.ref}.{live}", f"{enum.ref}.{dead}"
            yield States(*refs, enum.name, is_labelled, is_object=True)


def _classes(inventory: Inventory) -> Iterator[States]:
    """States that have a class each, such as `Alive` and `Dead`."""
    cells = [cell for cell in inventory.plain_classes if 0 in cell.arity]
    live = [cell for cell in cells if names.means_live(cell.name)]
    dead = [cell for cell in cells if names.means_dead(cell.name)]
    pairs = list(product(live, dead))
    is_labelled = bool(pairs)
    if not is_labelled:
        siblings = [pair for pair in permutations(cells, 2) if _are_alike(*pair)]
        pairs = siblings[:4]
    for one, other in pairs:
        words = f"{other.name} and {one.name}"
        yield States(f"{one.ref}()", f"{other.ref}()", words, is_labelled, is_object=True)
        yield States(one.ref, other.ref, words, is_labelled)


def _are_alike(one: TheirClass, other: TheirClass) -> bool:
    return any(name[0] != "_" for name in vars(one.value).keys() & vars(other.value).keys())


def _strings(inventory: Inventory) -> Iterator[States]:
    texts = Counter(text for source in inventory.outline.sources for text in _texts(source.tree))
    words = [text for text in texts if text.isalpha() and len(text) > 1]
    for live, dead in _live_and_dead_among(words):
        yield States(repr(live), repr(dead), f"{dead!r} and {live!r}")
    marks = [text for text, _ in texts.most_common() if text not in words]
    marks = list(dict.fromkeys([*marks[:MOST_MARKS], "."])) if marks else []

    def oddness(pair: tuple[str, ...]) -> int:
        return (pair[0] not in LIVE_MARKS) + (pair[1] not in DEAD_MARKS)

    def unlikeliness(pair: tuple[str, ...]) -> tuple[bool, int]:
        is_in_their_code = set(pair) <= texts.keys()
        return not is_in_their_code, oddness(pair)

    for live, dead in sorted(permutations(marks, 2), key=unlikeliness):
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
                weight = 1
                if isinstance(parent, ast.Compare | ast.MatchValue):
                    weight += 9
                if len(text) == 1:
                    weight += 3
                yield from [text] * weight


def _objects(cell: TheirClass, values: list[States], inventory: Inventory) -> Iterator[States]:
    """Instances of one class that hold a state, and perhaps a position."""
    words = f"{cell.name} objects"
    for position in ([], ["x", "y"], ["y", "x"], ["(x, y)"], ["(y, x)"]):
        if position and _has_a_step(cell, inventory):
            break
        if len(position) + 1 in cell.arity:
            yield from _made_with_a_state(cell, position, values, words)
        if len(position) in cell.arity and not _has_a_step(cell, inventory):
            yield from _given_a_state_later(cell, position, values, words, inventory)
    factories = [
        routine
        for routine in inventory.routines
        if routine.definition.owner == cell.name and not routine.owner and 0 in routine.arity
    ]
    for one, other in product(factories, factories):
        if names.means_live(one.definition.name) and names.means_dead(other.definition.name):
            yield States(one.call(), other.call(), words, is_object=True)


def _made_with_a_state(
    cell: TheirClass, position: list[str], values: list[States], words: str
) -> Iterator[States]:
    """The constructor takes the state, after the position or before it."""
    for value in values:
        for layout in dict.fromkeys([(*position, "{}"), ("{}", *position)]):
            call, index = f"{cell.ref}({', '.join(layout)})", layout.index("{}")
            parameter = cell.parameters[index] if index < len(cell.parameters) else ""
            given = value.as_given_to(parameter)
            live, dead = call.replace("{}", given.live), call.replace("{}", given.dead)
            yield States(
                live, dead, words, value.is_labelled, is_placed=bool(position), is_object=True
            )


def _given_a_state_later(
    cell: TheirClass, position: list[str], values: list[States], words: str, inventory: Inventory
) -> Iterator[States]:
    """A helper in the adapter makes a blank cell, and then sets a field."""
    blank = f"{cell.ref}({', '.join(position)})"
    parameters = "alive, x, y" if position else "alive"
    for setting in _settings(blank, values, inventory):
        maker = inventory.add_helper(parameters, [f"cell = {blank}", setting, "return cell"])
        call = f"{maker}({parameters})"
        live, dead = call.replace("alive", "True"), call.replace("alive", "False")
        yield States(live, dead, words, is_placed=bool(position), is_object=True)


def _has_a_step(owner: TheirClass, inventory: Inventory) -> bool:
    methods = (routine.definition for routine in inventory.routines if routine.owner is owner)
    return any(map(inventory.outline.may_be_a_step, methods))


def _settings(blank: str, values: list[States], inventory: Inventory) -> Iterator[str]:
    """Statements that give a state to a cell whose constructor takes none."""
    here, there = inventory.value_of(blank, x=2, y=3), inventory.value_of(blank, x=5, y=6)
    if isinstance(here, Failure) or isinstance(there, Failure):
        return
    for name, present in fields(here).items():
        is_its_position = type(present) is int and present != getattr(there, name)
        if is_its_position:
            continue
        for value in values:
            if value.is_labelled and value.are_like(present, inventory):
                yield f"cell.{name} = {value.as_given_to(name).chosen_by('alive')}"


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
