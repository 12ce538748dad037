"""How a pair's own tests call their code: the best evidence while it is not yet right."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from coderetreat.calling.observing.shapes import Shape, shows_its_cells
from coderetreat.calling.reading.outline import Definition


@dataclass
class Example:
    """One call that was made while their tests ran."""

    shapes: list[Shape]  # of each argument, `self` first
    sources: list[str | None]  # how an adapter could write each argument but `self`, if it can
    sizes: list[int]  # numbers in it that may be the side of a board
    is_direct: bool  # a test made it, and not another function of theirs
    crashed: bool = False
    is_from_a_failing_test: bool = False

    def fits_within(self, shapes: Sequence[Shape]) -> bool:
        return all(theirs <= ours for theirs, ours in zip(self.shapes, shapes, strict=False))


class Examples:
    def __init__(self) -> None:
        self.by_title: dict[str, list[Example]] = defaultdict(list)

    def of(self, title: str) -> list[Example]:
        """The calls to a function or a method. A class's name gives those to its constructor."""
        return self.by_title.get(title, [])

    def direct(self, definition: Definition) -> list[Example]:
        return [example for example in self.of(definition.title) if example.is_direct]

    def telling(self, definition: Definition) -> list[Example]:
        """The calls from tests that show what a cell looks like. A call with `[]` does not."""
        direct = self.direct(definition)
        return [example for example in direct if all(map(shows_its_cells, example.shapes))]

    def are_like(self, definition: Definition, ours: Sequence[Shape]) -> bool:
        """Whether their tests mostly call it with the kinds of thing that we do."""
        telling = self.telling(definition)
        alike = [example for example in telling if example.fits_within(ours)]
        return 2 * len(alike) > len(telling)

    def crash_in(self, definition: Definition) -> bool:
        return any(example.crashed for example in self.direct(definition))
