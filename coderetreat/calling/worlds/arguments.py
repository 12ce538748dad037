"""Lists of arguments to try on a function or a class of theirs."""

from collections.abc import Iterator
from itertools import product

from coderetreat.adapters.attempts import ANY_NUMBER
from coderetreat.calling.observing.examples import Example
from coderetreat.calling.observing.fragments import needs_a_size
from coderetreat.calling.observing.inventory import Inventory, TheirClass

Arguments = tuple[str, ...]
SIZES: tuple[Arguments, ...] = (
    ("width", "height"),
    ("height", "width"),
    ("side",),
    ("(width, height)",),
    ("(height, width)",),
)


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
        if not sizes & owner.options:
            yield arguments


def with_a_size(
    owner: TheirClass, examples: list[Example], inventory: Inventory
) -> Iterator[Arguments]:
    """Arguments that may make an empty world. A spare parameter, such as a density, gets 0."""
    arity = owner.arity
    if 0 in arity:
        yield ()
    yield from _among_theirs([()], examples)
    wrapped: list[Arguments] = []  # as in `World(Size(width, height))`
    if arity.start == 1:
        for wrapper in inventory.plain_classes:
            if 2 in wrapper.arity:
                wrapped += [(f"{wrapper.ref}({', '.join(size)})",) for size in SIZES[:2]]
    for size in (*SIZES, *wrapped):
        spare = max(0, arity.start - len(size))
        if len(size) + spare in arity and spare <= 2 and not owner.options & set(range(len(size))):
            yield (*size, *["0"] * spare)
    yield from _among_theirs(list(SIZES), examples)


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
