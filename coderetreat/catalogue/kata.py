"""The model answers. They lie beside this package, except in the kit, which has none."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from coderetreat.life.boards import Board
from coderetreat.life.cells import World
from coderetreat.life.solution import PlaneSolution
from coderetreat.system.errors import InputError, unknown

FOLDER = Path(__file__).resolve().parents[2] / "katas"
ABSENT = (
    "This kit holds no model answers, so that it spoils no session. Your facilitator can show them."
)


def kata_names() -> list[str]:
    return sorted(module.parent.name for module in FOLDER.glob("*/__init__.py"))


def kata_folder(name: str) -> Path:
    names = kata_names()
    if not names:
        raise InputError(ABSENT)
    if name not in names:
        raise unknown("kata", name, names)
    return FOLDER / name


class Kata(PlaneSolution):
    """Our own code: trusted to keep the contract, so nothing it returns is inspected."""

    def __init__(self, name: str) -> None:
        self.module = import_module(f"katas.{kata_folder(name).name}")

    def on_the_plane(self, world: World) -> Iterator[World]:
        while True:
            yield (world := frozenset(self.module.next_generation(world)))

    def after(self, world: World, generations: int = 1, board: Board | None = None) -> World:
        if board is None and hasattr(self.module, "advance"):
            return frozenset(self.module.advance(world, generations))
        return super().after(world, generations, board)

    def changes_its_input(self, world: World) -> bool:
        given = set(world)
        self.module.next_generation(given)
        return given != world
