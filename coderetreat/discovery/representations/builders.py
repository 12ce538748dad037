"""Ways to make a world of theirs. A way is kept only if the cells put in can be read back out.

Nothing is stepped here, so a bug in their step cannot mislead it.
"""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from coderetreat.adapters.attempts import ANY_NUMBER, Budget, Failure, attempt
from coderetreat.discovery.reading import names
from coderetreat.discovery.representations.readers import readings
from coderetreat.discovery.representations.states import (
    Container,
    States,
    points,
    possible_containers,
)
from coderetreat.discovery.tracing.examples import Example, Examples, shape_of
from coderetreat.discovery.tracing.inventory import Inventory, Routine, TheirClass, fields, needs
from coderetreat.life.pictures import picture
from coderetreat.life.worlds import Board

# Neither looks the same when it is turned or flipped, so a mix-up of x and y shows.
SAMPLE, OTHER_SAMPLE = picture(".OO O.. ..O"), picture("O.. O.O OO.")
SECONDS_TO_BUILD = 2  # for each family of ideas, such as all the ways to fill one empty world
FLAT_LIST = (
    "global columns",
    "columns = width",
    "world = [int((x, y) in live) for y in range(height) for x in range(width)]",
)
FROM_A_FLAT_LIST = "{(n % columns, n // columns) for n, cell in enumerate(world) if cell}"
ASKS_A_GETTER = re.compile(r"\bworld\.(?!items\()\w+\(\)")
Lines = tuple[str, ...]
Idea = tuple[Lines, str]  # lines that may make a world, and words for them

Arguments = tuple[str, ...]
SIZES: tuple[Arguments, ...] = (
    ("width", "height"),
    ("height", "width"),
    ("side",),
    ("(width, height)",),
    ("(height, width)",),
)


def needs_a_size(*lines: str) -> bool:
    return bool(needs(*lines) & {"width", "height", "side"})


def needs_a_square(*lines: str) -> bool:
    return "side" in needs(*lines)


def with_its_side(lines: Lines) -> Lines:
    """Defines `side` for lines that use it. Code with one number for its size gets only squares."""
    if needs_a_square(*lines):
        return ("assert width == height", "side = width", *lines)
    return lines


@dataclass(frozen=True, eq=False)
class Builder:
    lines: Lines  # they leave their world in `world`
    words: str  # "World(a set of (x, y))"
    example: Any
    readings: list[str]  # expressions that give the live cells of `world`
    container: Container | None = None  # set if the world is plain data, and not an object

    @property
    def getter(self) -> str | None:
        """The reading that asks a method of theirs for the live cells, if there is one."""
        return next((reading for reading in self.readings if ASKS_A_GETTER.search(reading)), None)


@dataclass
class Builders:
    """Finds the ways to make a world that work for one size of board."""

    inventory: Inventory
    examples: Examples
    states: list[States]
    board: Board
    budget: Budget

    def __post_init__(self) -> None:
        self._containers: dict[Container, Builder] = {}
        for container in possible_containers(self.states, self.inventory):
            lines = (f"world = {container.expression}",)
            if builder := self._tried(lines, container.words, container):
                self._containers[container] = builder

    def of_plain_data(self) -> list[Builder]:
        flat = Container(FLAT_LIST[-1], "one flat list of 0 and 1")
        flat_list = Builder(FLAT_LIST, flat.words, [], [FROM_A_FLAT_LIST], flat)
        return [*self._containers.values(), flat_list, *self._working(self._from_globals())]

    def of_classes(self, classes: list[TheirClass]) -> list[Builder]:
        found = []
        for owner in classes:
            found += self._working(self._from_data(owner))
            for arguments in with_a_size(owner, self.examples.of(owner.name), self.inventory):
                found += self._working(self._from_a_blank(owner, arguments))
        return found

    def of_games(self, games: list[TheirClass], boards: list[Builder]) -> list[Builder]:
        """Ways to make an object that holds the world, as in `Game(Board(cells))`."""
        return self._working(self._from_boards(games, boards))

    def _working(self, ideas: Iterable[Idea]) -> list[Builder]:
        in_time = self.budget.as_far_as_it_goes(ideas, SECONDS_TO_BUILD)
        return [builder for lines, words in in_time if (builder := self._tried(lines, words))]

    def _tried(
        self, lines: Lines, words: str, container: Container | None = None
    ) -> Builder | None:
        inventory, size = self.inventory, (self.board.width, self.board.height)
        if size[0] != size[1] and needs_a_square(*lines):
            return None
        build = inventory.function("live, width, height", [*with_its_side(lines), "return world"])
        inventory.restore_globals()
        world = attempt(build, SAMPLE, *size)
        if isinstance(world, Failure):
            return None
        found = readings(world, SAMPLE, inventory)
        if not found:
            return None
        other = attempt(build, OTHER_SAMPLE, *size)  # worlds may share one list by mistake
        found = [
            reading for reading in found if inventory.value_of(reading, world=other) == OTHER_SAMPLE
        ]
        return Builder(lines, words, other, found, container) if found else None

    def _from_boards(self, games: list[TheirClass], boards: list[Builder]) -> Iterator[Idea]:
        for game, board in product(games, boards):
            if type(board.example) is game.value:
                continue
            for arguments in made_with_data("world", game, self.examples.of(game.name)):
                lines = (*board.lines, f"world = {game.ref}({', '.join(arguments)})")
                shown = [board.words, *_copied_from_tests(arguments)]
                yield lines, f"{game.name}({', '.join(shown)})"

    def _from_data(self, owner: TheirClass) -> Iterator[Idea]:
        """Ways to make the class from plain data, by its constructor or by a factory function."""
        shown, factories = self.examples.of(owner.name), self._factories(owner)
        shapes = [shape for example in shown for shape in example.shapes[1:]]
        takes_only_numbers = bool(shapes) and all(shape <= shape_of(2, True) for shape in shapes)
        for container in self._containers:
            data, calls = container.expression, []
            if not takes_only_numbers:
                layouts = [*made_with_data(data, owner, shown), *spread(data, owner.arity)]
                layouts += [(f"{name}={data}",) for name in self._keywords(owner.name, owner.arity)]
                calls += [(owner.name, f"{owner.ref}({', '.join(layout)})") for layout in layouts]
            for factory in factories:
                title, arity = factory.definition.title, factory.arity
                layouts = [*with_data(data, arity, self.examples.of(title)), *spread(data, arity)]
                calls += [(title, factory.call(*layout)) for layout in layouts]
            for name, call in calls:
                yield (f"world = {call}",), f"{name}({container.words})"

    def _factories(self, owner: TheirClass) -> list[Routine]:
        return [
            routine
            for routine in self.inventory.routines
            if owner.name in (*routine.definition.mentions, routine.definition.owner)
            if not (routine.owner or self.inventory.outline.decides_for_many(routine.definition))
        ]

    def _keywords(self, owner: str, arity: range) -> list[str]:
        """Keywords to try on a constructor that needs no argument, such as `World(cells=None)`.

        If it takes only **kwargs, the strings in its code are tried as the keywords.
        """
        outline = self.inventory.outline
        for definition in outline.definitions:
            if definition.title == f"{owner}.__init__" and 0 in arity:
                if definition.parameters:
                    return definition.parameters[1:]
                nodes = outline.reach(definition)
                texts = (node.value for node in nodes if isinstance(node, ast.Constant))
                keys = [text for text in texts if isinstance(text, str) and text.isidentifier()]
                return list(dict.fromkeys(keys))
        return []

    def _from_a_blank(self, owner: TheirClass, arguments: Arguments) -> Iterator[Idea]:
        width, height, given = self.board.width, self.board.height, f"({', '.join(arguments)})"
        self.inventory.restore_globals()
        blank = self.inventory.value_of(owner.ref + given, width=width, height=height, side=width)
        if not isinstance(blank, Failure):
            for lines, how in self._fillings("world", blank, depth=1):
                yield (f"world = {owner.ref}{given}", *lines), f"{owner.name}{given} with {how}"

    def _from_globals(self) -> Iterator[Idea]:
        """A step with no parameter keeps its world in its module."""
        routines = [
            routine
            for routine in self.inventory.routines
            if not routine.owner and 0 in routine.arity
        ]
        mentioned = {name for routine in routines for name in routine.definition.mentions}
        for alias, module in self.inventory.modules.items():
            for name, value in fields(module).items():
                if name not in mentioned:
                    continue
                for container in self._containers_like(value):
                    lines = (f"world = {alias}", f"world.{name} = {container.expression}")
                    yield lines, f"the global {name}, as {container.words}"

    def _fillings(self, path: str, blank: object, depth: int) -> Iterator[Idea]:
        """Ways to put the live cells into an empty world."""
        for method in self.inventory.methods_of(blank):
            if not self.inventory.outline.decides_for_many(method.definition):
                yield from self._by_method(path, method)
        for name, value in fields(blank).items():
            for container in self._containers_like(value):
                setting = f"{path}.{name} = {container.expression}"
                yield (setting,), f"{name} set to {container.words}"
            if depth and self._is_theirs(value):
                yield from self._fillings(f"{path}.{name}", value, depth - 1)
            yield from self._cell_by_cell(f"{path}.{name}", value)

    def _by_method(self, path: str, method: Routine) -> Iterator[Idea]:
        positions = [("x", "y"), *((point,) for point, _ in points(self.inventory))]
        lives = [states.live for states in self.states if states.is_labelled][:6]
        layouts = [*positions, *((*position, live) for position in positions for live in lives)]
        layouts += [(states.live,) for states in self.states if states.is_placed]
        layouts += [(live, "x", "y") for live in lives]
        words = f"{method.definition.name} for each live cell"
        for arguments in layouts:
            if len(arguments) in method.arity:
                call = method.call(*arguments, on=path)
                yield ("for x, y in live:", f"    {call}"), words
                yield ("for x, y in live:", f"    {path} = {call}"), words
        if 1 in method.arity:
            for container in self._containers:
                call = method.call(container.expression, on=path)
                yield (call,), f"{method.definition.name}({container.words})"

    def _cell_by_cell(self, path: str, cells: Any) -> Iterator[Idea]:
        """Ways to set each cell object's state. Replacing a cell could break its links."""
        labelled = [states for states in self.states if states.is_labelled]
        for index in ("[y][x]", "[x][y]", "[x, y]"):
            cell = self.inventory.value_of(f"cells{index}", cells=cells, x=1, y=1)
            if not self._is_theirs(cell):
                continue
            held = fields(cell)
            for states in labelled:
                for chosen in self._fields_to_set(held, states):
                    targets = " = ".join(f"{path}{index}.{name}" for name in chosen)
                    loops = ("for y in range(height):", "    for x in range(width):")
                    state = states.as_given_to(chosen[0]).chosen_by("(x, y) in live")
                    setting = f"        {targets} = {state}"
                    yield (*loops, setting), f"each cell's {chosen[0]} set"

    def _fields_to_set(self, held: dict[str, Any], states: States) -> list[list[str]]:
        """Each field that could hold a state, and then all the flags such as `is_alive` at once."""
        alike = [name for name in held if states.are_like(held[name], self.inventory)]
        choices = [[name] for name in alike]
        flags = [name for name in alike if names.means_live(name)]
        if len(flags) > 1:
            choices.append(flags)
        return choices

    def _containers_like(self, value: Any) -> list[Container]:
        """The containers that are of the same kind as this field's present value.

        Whatever we assign to a field can be read back, so reading it back is no evidence.
        """

        def is_like(example: Any) -> bool:
            if not (isinstance(value, Collection) and isinstance(value, type(example))):
                return value is None
            return len(value) == 0 or type(next(iter(value))) is type(next(iter(example)))

        return [
            container for container, builder in self._containers.items() if is_like(builder.example)
        ]

    def _is_theirs(self, value: object) -> bool:
        return any(type(value) is their_class.value for their_class in self.inventory.plain_classes)


def _copied_from_tests(arguments: Arguments) -> list[str]:
    """The arguments copied from their tests. They may affect a verdict, so they are shown."""
    return [
        argument for argument in arguments if argument != "world" and not needs_a_size(argument)
    ]


def with_data(data: str, arity: range, examples: list[Example]) -> Iterator[Arguments]:
    """The data alone, or with a size before or after it. A spare parameter gets 1, for one step."""
    ours = [(data,), *((data, *size) for size in SIZES), *((*size, data) for size in SIZES)]
    yield from (arguments for arguments in ours if len(arguments) in arity)
    yield from ((*arguments, "1") for arguments in ours if len(arguments) + 1 == arity.start)
    yield from _among_theirs([(data,)], examples)


def spread(data: str, arity: range) -> list[Arguments]:
    """For something like `World(*cells)`."""
    return [(f"*{data}",)] if ANY_NUMBER in arity else []


def made_with_data(data: str, owner: TheirClass, examples: list[Example]) -> Iterator[Arguments]:
    """For a constructor. A parameter such as `wraps=False` is not given a size."""
    for arguments in with_data(data, owner.arity, examples):
        sizes = {
            index
            for index, argument in enumerate(arguments)
            if argument != data and needs_a_size(argument)
        }
        if not sizes & owner.options and _gives_both_sides(arguments, owner):
            yield arguments


def _gives_both_sides(arguments: Arguments, owner: TheirClass) -> bool:
    """With a side from one of their tests, a board would never be tried on an oblong."""
    sides = sum(map(names.means_a_side, owner.parameters[: owner.arity.start]))
    return sides < 2 or sum(map(needs_a_size, arguments)) >= 2


def with_a_size(
    owner: TheirClass, examples: list[Example], inventory: Inventory
) -> Iterator[Arguments]:
    """Arguments that may make an empty world. A spare parameter, such as a density, gets 0."""
    arity = owner.arity
    if 0 in arity:
        yield ()
    for arguments in _among_theirs([()], examples):
        if _gives_both_sides(arguments, owner):
            yield arguments
    wrapped: list[Arguments] = []  # as in `World(Size(width, height))`
    if arity.start == 1:
        for wrapper in inventory.plain_classes:
            if 2 in wrapper.arity:
                wrapped += [(f"{wrapper.ref}({', '.join(size)})",) for size in SIZES[:2]]
    has_two_sides = any(map(names.means_a_side, owner.parameters[1:]))
    for size in (*SIZES, *wrapped):
        if size == ("side",) and has_two_sides:  # given one, it would never be tried on an oblong
            continue
        spare = max(0, arity.start - len(size))
        if len(size) + spare in arity and spare <= 2 and not owner.options & set(range(len(size))):
            yield (*size, *["0"] * spare)
    for arguments in _among_theirs(list(SIZES), examples):
        if _gives_both_sides(arguments, owner):
            yield arguments


def _among_theirs(ours: list[Arguments], examples: list[Example]) -> Iterator[Arguments]:
    """The arguments that their tests pass, with some replaced by ours.

    If a test calls `World(cells, "torus")`, we try our own cells with their "torus".
    """
    distinct = list(dict.fromkeys(tuple(example.sources) for example in examples))
    for theirs, replacement in product(distinct[:2], ours):
        last_start = len(theirs) - len(replacement) if replacement else 0
        for start in range(last_start + 1):
            mixed = (*theirs[:start], *replacement, *theirs[start + len(replacement) :])
            if None not in mixed and len(mixed) > len(replacement):
                yield tuple(map(str, mixed))
