"""Lists of arguments to try on a function or a class of theirs."""

from collections.abc import Iterator

from coderetreat.calling.observing.examples import Example
from coderetreat.calling.observing.fragments import needs_a_size
from coderetreat.calling.observing.inventory import Inventory, TheirClass
from coderetreat.calling.wrapping.signatures import ANY_NUMBER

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
    yield from (each for each in ours if len(each) in arity)
    yield from ((*each, "1") for each in ours if len(each) + 1 == arity.start)
    yield from _among_theirs([(data,)], examples)


def spread(data: str, arity: range) -> list[Arguments]:
    """For something like `World(*cells)`."""
    return [(f"*{data}",)] if ANY_NUMBER in arity else []


def made_with_data(data: str, owner: TheirClass, examples: list[Example]) -> Iterator[Arguments]:
    """For a constructor. A parameter such as `wraps=False` is not given a size."""
    for arguments in with_data(data, owner.arity, examples):
        sizes = {at for at, each in enumerate(arguments) if each != data and needs_a_size(each)}
        if not sizes & owner.options:
            yield arguments


def with_a_size(
    owner: TheirClass, examples: list[Example], inventory: Inventory
) -> Iterator[Arguments]:
    """Arguments that may make an empty world. A spare parameter, such as a density, gets 0."""
    arity = owner.arity
    yield from [()] * (0 in arity)
    yield from _among_theirs([()], examples)
    sized = [each for each in inventory.plain_classes if 2 in each.arity and arity.start == 1]
    wrapped = [(f"{each.ref}({', '.join(size)})",) for each in sized for size in SIZES[:2]]
    for size in (*SIZES, *wrapped):
        spare = max(0, arity.start - len(size))
        if len(size) + spare in arity and spare <= 2 and not owner.options & set(range(len(size))):
            yield (*size, *["0"] * spare)
    yield from _among_theirs(list(SIZES), examples)


def _among_theirs(ours: list[Arguments], examples: list[Example]) -> Iterator[Arguments]:
    """The arguments that their tests pass, with some replaced by ours.

    If a test calls `World(cells, "torus")`, we try our own cells with their "torus".
    """
    for theirs in list(dict.fromkeys(tuple(each.sources) for each in examples))[:2]:
        for each in ours:
            for start in range(len(theirs) - len(each) + 1 if each else 1):
                mixed = (*theirs[:start], *each, *theirs[start + len(each) :])
                if None not in mixed and len(mixed) > len(each):
                    yield tuple(map(str, mixed))
