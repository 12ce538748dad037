"""The ways in which a pair may be writing "live" and "dead", as pairs of expressions."""

import ast
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import permutations, product

from coderetreat.calling import names
from coderetreat.calling.attempts import Failure
from coderetreat.calling.catalog import Catalog, TheirClass, fields
from coderetreat.calling.readers import tests_for_life

LIVE_MARKS, DEAD_MARKS = "*#OoXx1@+█■●A", ". _-0□·D"
MOST_MARKS = 6


@dataclass(frozen=True)
class States:
    live: str
    dead: str
    words: str  # "0 and 1"
    is_labelled: bool = True  # whether we know which is which
    is_placed: bool = False  # whether the expressions use x and y
    is_object: bool = False

    def chosen_by(self, condition: str) -> str:
        if (self.live, self.dead) == ("1", "0"):
            return f"int({condition})"
        if (self.live, self.dead) == ("True", "False"):
            return condition if " " in condition else f"bool({condition})"
        return f"{self.live} if {condition} else {self.dead}"


NUMBERS, BOOLEANS = States("1", "0", "0 and 1"), States("True", "False", "booleans")


def possible_states(catalog: Catalog) -> list[States]:
    """Their own come first, so that they win where ours would do no better."""
    values = [*_named_constants(catalog), *_enums(catalog), *_classes(catalog), NUMBERS, BOOLEANS]
    values = _distinct([*values, *_strings(catalog)], catalog)
    objects = (
        states for each in catalog.plain_classes for states in _objects(each, values[:8], catalog)
    )
    return [*values, *(states for states in objects if _can_be_told_apart(states, catalog))]


def _distinct(candidates: list[States], catalog: Catalog) -> list[States]:
    found: dict[str, States] = {}
    for states in candidates:
        pair = catalog.value_of(f"repr(({states.live}, {states.dead}))")
        if not isinstance(pair, Failure):
            found.setdefault(pair, states)
    return list(found.values())


def _can_be_told_apart(states: States, catalog: Catalog) -> bool:
    """At the corner too, since a constructor may refuse a zero."""
    pairs = (catalog.value_of(f"{states.live}, {states.dead}", x=n, y=2 * n) for n in (0, 1))
    return all(
        not isinstance(pair, Failure) and tests_for_life([pair[0]], [pair[1]], catalog)
        for pair in pairs
    )


def _named_constants(catalog: Catalog) -> Iterator[States]:
    holders = {**catalog.modules, **{each.ref: each.value for each in catalog.classes}}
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


def _enums(catalog: Catalog) -> Iterator[States]:
    for each in catalog.classes:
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


def _classes(catalog: Catalog) -> Iterator[States]:
    """A class for each state."""
    cells = [each for each in catalog.plain_classes if 0 in each.arity]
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


def _strings(catalog: Catalog) -> Iterator[States]:
    texts = Counter(text for source in catalog.outline.sources for text in _texts(source.tree))
    words = [text for text in texts if text.isalpha() and len(text) > 1]
    for live, dead in product(filter(names.means_live, words), filter(names.means_dead, words)):
        yield States(repr(live), repr(dead), f"{dead!r} and {live!r}")
    marks = [text for text, _ in texts.most_common() if not names.has_word(names.LIVE, text)]
    marks = list(dict.fromkeys([*marks[:MOST_MARKS], "."])) if marks else []

    def oddness(pair: tuple[str, ...]) -> int:
        return (pair[0] not in LIVE_MARKS) + (pair[1] not in DEAD_MARKS)

    for live, dead in sorted(
        permutations(marks, 2), key=lambda pair: (not set(pair) <= texts.keys(), oddness(pair))
    ):
        is_usual = not oddness((live, dead))
        yield States(repr(live), repr(dead), f"{dead!r} and {live!r}", is_usual)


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


def _objects(cell: TheirClass, values: list[States], catalog: Catalog) -> Iterator[States]:
    """Instances of one class that hold a state, and perhaps a position."""
    words = f"{cell.name} objects"
    for position in ([], ["x", "y"], ["y", "x"], ["(x, y)"], ["(y, x)"]):
        is_placed = bool(position)
        if is_placed and not names.sounds_like_a_cell(cell.name):
            break
        for value in values if len(position) + 1 in cell.arity else ():
            for layout in dict.fromkeys([(*position, "{}"), ("{}", *position)]):
                call = f"{cell.ref}({', '.join(layout)})"
                pair = (call.replace("{}", each) for each in (value.live, value.dead))
                yield States(next(pair), next(pair), words, value.is_labelled, is_placed, True)
        if len(position) in cell.arity and names.sounds_like_a_cell(cell.name):
            blank = f"{cell.ref}({', '.join(position)})"
            for lines in _settings(blank, values, catalog):
                parameters = "alive, x, y" if is_placed else "alive"
                maker = catalog.add_helper(parameters, [f"cell = {blank}", lines, "return cell"])
                call = f"{maker}({parameters})"
                live, dead = call.replace("alive", "True"), call.replace("alive", "False")
                yield States(live, dead, words, True, is_placed, True)
    factories = [each for each in catalog.routines if each.definition.owner == cell.name]
    factories = [each for each in factories if not each.owner and 0 in each.arity]
    for one, other in product(factories, factories):
        if names.means_live(one.definition.name) and names.means_dead(other.definition.name):
            yield States(one.call(), other.call(), words, is_object=True)


def _settings(blank: str, values: list[States], catalog: Catalog) -> Iterator[str]:
    """Statements that give a state to a cell whose constructor takes none."""
    cell = catalog.value_of(blank, x=1, y=2)
    for name, present in fields(cell).items() if not isinstance(cell, Failure) else ():
        for value in values:
            pair = catalog.value_of(f"{value.live}, {value.dead}")
            if value.is_labelled and name not in "xy" and type(present) in map(type, pair):
                yield f"cell.{name} = {value.chosen_by('alive')}"
