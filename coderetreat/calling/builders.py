"""Ways to make a world of theirs, kept only if what goes in can be read back out.

Nothing is stepped here, so this works however wrong their Life is.
"""

import ast
import re
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, takewhile
from types import ModuleType
from typing import Any

from coderetreat.calling.attempts import Failure, attempt
from coderetreat.calling.catalog import Arity, Catalog, Routine, TheirClass, fields
from coderetreat.calling.forms import Form, points, possible_forms
from coderetreat.calling.names import sounds_like_a_cell
from coderetreat.calling.readers import readings
from coderetreat.calling.states import States
from coderetreat.life.boards import Board
from coderetreat.life.pictures import picture

SAMPLE, OTHER_SAMPLE = picture(".OO O.. ..O"), picture("O.. O.O OO.")  # lopsided, and tiny
SIZES = (
    ("width", "height"),
    ("height", "width"),
    ("side",),
    ("(width, height)",),
    ("(height, width)",),
)
SECONDS_TO_BUILD = 3
FLAT_LIST = (
    "global columns",
    "columns = width",
    "world = [int((x, y) in live) for y in range(height) for x in range(width)]",
)
FROM_A_FLAT_LIST = "{(n % columns, n // columns) for n, cell in enumerate(world) if cell}"
Lines = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Builder:
    lines: Lines  # they leave their world in `world`
    words: str  # "World(a set of (x, y))"
    example: Any
    readings: list[str]
    is_plain: bool  # our own data, with nothing of theirs round it


def uses(name: str, lines: Sequence[str]) -> bool:
    return any(re.search(rf"(?<![\w.]){name}\b", line) for line in lines)


def build_lines(lines: Sequence[str]) -> list[str]:
    square = ["assert width == height", "side = width"] if uses("side", lines) else []
    return [*square, *lines, "return world"]


def argument_lists(data: str, arity: Arity) -> Iterator[tuple[str, ...]]:
    """The data, with or without a size before or after it."""
    layouts = [(data,), *((data, *size) for size in SIZES), *((*size, data) for size in SIZES)]
    yield from (layout for layout in layouts if len(layout) in arity)
    # One more, such as a number of generations, or the number of this one.
    yield from ((*layout, "1") for layout in layouts if len(layout) + 1 == arity.least)


def blanks(ref: str, arity: Arity) -> Iterator[str]:
    """Calls that may make an empty world. Any further argument, such as a density, is 0."""
    for size in (*SIZES, ()):
        padding = ["0"] * (arity.least - len(size)) if size else []
        if len(size) + len(padding) in arity and len(padding) <= 2:
            yield f"{ref}({', '.join([*size, *padding])})"


class Builders:
    """All that work on one board."""

    def __init__(self, catalog: Catalog, states: list[States], board: Board) -> None:
        self._catalog, self._states, self._board = catalog, states, board
        self._classes = [c for c in catalog.plain_classes if not sounds_like_a_cell(c.name)]
        self._classes.sort(key=self._likelihood, reverse=True)
        forms = possible_forms(states, catalog)
        tried = ((form, self._tried((f"world = {form.expression}",), form.words)) for form in forms)
        self._plain = {form: builder for form, builder in tried if builder}

    def direct(self) -> Iterator[Builder]:
        yield from self._plain.values()
        yield Builder(FLAT_LIST, "one flat list of 0 and 1", [], [FROM_A_FLAT_LIST], is_plain=True)
        yield from self._working(
            chain(self._from_data(), self._from_blanks(), self._from_globals())
        )

    def nested(self, inner: list[Builder]) -> Iterator[Builder]:
        """A game that holds a board."""
        return self._working(
            (
                (*builder.lines, f"world = {game.ref}({', '.join(arguments)})"),
                f"{game.name}({builder.words})",
            )
            for builder in inner
            for game in filter(self._has_a_step, self._classes)
            if not builder.is_plain and type(builder.example) is not game.value
            for arguments in argument_lists("world", game.arity)
        )

    def _likelihood(self, owner: TheirClass) -> tuple[bool, int]:
        """That it is their world. Time may run out before the last class is tried."""
        methods = [each.definition for each in self._catalog.routines if each.owner is owner]
        return self._has_a_step(owner), sum(map(self._catalog.outline.iterates, methods))

    def _has_a_step(self, owner: TheirClass) -> bool:
        routines = self._catalog.routines
        return any(each.owner is owner and each.definition.sounds_like_a_step for each in routines)

    def _working(self, candidates: Iterable[tuple[Lines, str]]) -> Iterator[Builder]:
        deadline = time.process_time() + SECONDS_TO_BUILD
        for lines, words in takewhile(lambda _: time.process_time() < deadline, candidates):
            if builder := self._tried(lines, words, is_plain=False):
                yield builder

    def _tried(self, lines: Lines, words: str, *, is_plain: bool = True) -> Builder | None:
        build = self._catalog.function("live, width, height", build_lines(lines))
        size = self._board.width, self._board.height
        if uses("side", lines) and size[0] != size[1]:
            return None
        self._catalog.restore_globals()
        world = attempt(build, SAMPLE, *size)
        if isinstance(world, Failure) or not (found := readings(world, SAMPLE, self._catalog)):
            return None
        other = attempt(build, OTHER_SAMPLE, *size)  # worlds may share one list by mistake
        found = [
            each for each in found if self._catalog.value_of(each, world=other) == OTHER_SAMPLE
        ]
        return Builder(lines, words, other, found, is_plain) if found else None

    def _from_data(self) -> Iterator[tuple[Lines, str]]:
        makers = [(each.ref, each.name, each.arity) for each in self._classes]
        makers += [(each.ref, each.definition.title, each.arity) for each in self._factories()]
        for ref, name, arity in makers:
            keywords = () if arity.least else self._keywords(name)
            for form in self._plain:
                layouts = list(argument_lists(form.expression, arity))
                layouts += [(f"*{form.expression}",)] * (arity.most == Arity().most)
                layouts += [(f"{keyword}={form.expression}",) for keyword in keywords]
                for arguments in layouts:
                    yield (f"world = {ref}({', '.join(arguments)})",), f"{name}({form.words})"

    def _keywords(self, owner: str) -> list[str]:
        """Those of a constructor that needs no argument, even if it takes them as **kwargs."""
        constructors = (
            d for d in self._catalog.outline.definitions if d.title == f"{owner}.__init__"
        )
        nodes = [node for each in constructors for node in each.nodes]
        texts = [node.value for node in nodes if isinstance(node, ast.Constant)]
        keys = [text for text in texts if isinstance(text, str) and text.isidentifier()]
        parameters = [node.arg for node in nodes if isinstance(node, ast.arg)]
        return list(dict.fromkeys([*parameters[1:], *keys]))[:6]

    def _factories(self) -> Iterator[Routine]:
        """Functions that mention a class of theirs, and are not themselves the step."""
        class_names = {"cls", *(each.name for each in self._classes)}
        for each in self._catalog.routines:
            is_free = not each.owner and not each.definition.sounds_like_a_step
            if is_free and each.definition.mentions & class_names:
                yield each

    def _from_blanks(self) -> Iterator[tuple[Lines, str]]:
        size = {"width": self._board.width, "height": self._board.height, "side": self._board.width}
        for each in self._classes:
            for call in blanks(each.ref, each.arity):
                blank = self._catalog.value_of(call, **size)
                if not isinstance(blank, Failure):
                    words = call.replace(each.ref, each.name)
                    for filling, how in self._fillings("world", blank, depth=1):
                        yield (f"world = {call}", *filling), f"{words} with {how}"

    def _from_globals(self) -> Iterator[tuple[Lines, str]]:
        """A step with no parameter keeps its world in its module."""
        routines = [each for each in self._catalog.routines if not each.owner and 0 in each.arity]
        mentioned = {name for each in routines for name in each.definition.mentions}
        for alias, module in self._catalog.modules.items():
            for name, value in fields(module).items():
                for form in self._forms_like(value) if name in mentioned else ():
                    lines = (f"world = {alias}", f"world.{name} = {form.expression}")
                    yield lines, f"the global {name}, as {form.words}"

    def _fillings(self, path: str, blank: object, depth: int) -> Iterator[tuple[Lines, str]]:
        for each in self._catalog.routines:
            if each.is_method_of(blank) and not each.definition.sounds_like_a_step:
                yield from self._by_method(path, each)
        for name, value in fields(blank).items():
            for form in self._forms_like(value):
                yield (f"{path}.{name} = {form.expression}",), f"{name} set to {form.words}"
            if depth and self._class_of(value):
                yield from self._fillings(f"{path}.{name}", value, depth - 1)
            yield from self._in_place(f"{path}.{name}", value)

    def _by_method(self, path: str, method: Routine) -> Iterator[tuple[Lines, str]]:
        positions = [("x", "y"), *((point,) for point, _ in points(self._catalog))]
        lives = [each.live for each in self._states if each.is_labelled][:6]
        layouts = [*positions, *((*at, live) for at in positions for live in lives)]
        layouts += [(each.live,) for each in self._states if each.is_placed]
        layouts += [(live, "x", "y") for live in lives]
        name = method.definition.name
        for layout in layouts:
            if len(layout) in method.arity:
                call = method.call(*layout, on=path)
                yield ("for x, y in live:", f"    {call}"), f"{name} for each live cell"
                yield ("for x, y in live:", f"    {path} = {call}"), f"{name} for each live cell"
        for form in self._plain if 1 in method.arity else ():
            yield (method.call(form.expression, on=path),), f"{name}({form.words})"

    def _in_place(self, path: str, value: Any) -> Iterator[tuple[Lines, str]]:
        """Cells that are already there, and may know each other, are changed and not replaced."""
        for index in ("[y][x]", "[x][y]", "[x, y]"):
            cell = self._catalog.value_of(f"value{index}", value=value, x=1, y=1)
            for name, present in fields(cell).items() if self._class_of(cell) else ():
                for states in self._states:
                    pair = self._catalog.value_of(f"{states.live}, {states.dead}", x=0, y=0)
                    if states.is_labelled and type(present) in map(type, pair):
                        state = states.chosen_by("(x, y) in live")
                        loops = ("for y in range(height):", "    for x in range(width):")
                        lines = (*loops, f"        {path}{index}.{name} = {state}")
                        yield lines, f"each cell's {name} set"

    def _forms_like(self, value: Any) -> list[Form]:
        """Assigning always reads back, so it proves nothing unless the field held such data."""
        if not (value is None or isinstance(value, Collection)) or isinstance(value, ModuleType):
            return []
        is_open = value is None or len(value) == 0
        return [
            form
            for form, builder in self._plain.items()
            if value is None
            or (
                isinstance(value, type(builder.example))
                and (is_open or _nest_alike(value, builder))
            )
        ]

    def _class_of(self, value: object) -> TheirClass | None:
        return next((c for c in self._catalog.plain_classes if type(value) is c.value), None)


def _nest_alike(value: Collection[Any], builder: Builder) -> bool:
    return type(next(iter(value))) is type(next(iter(builder.example)))
