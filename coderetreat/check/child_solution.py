"""A target that runs in a child process, one generation at a time."""

from collections.abc import Iterator
from dataclasses import asdict, astuple
from pathlib import Path

from coderetreat.adapters.calls import BuiltDriver, Calling, CallOptions
from coderetreat.catalogue.targets import Target
from coderetreat.life.errors import CodeError
from coderetreat.life.solution import Solution
from coderetreat.life.worlds import Board, World
from coderetreat.system.children import Child, ChildEndedError, Message, Parent, Timeout
from coderetreat.system.commands import Launch
from coderetreat.system.guards import without_sleep_or_shell

SECONDS_TO_LOAD = 30


class ChildSolution(Solution):
    """A Solution whose code is in a child process. It can play only one game at a time."""

    def __init__(self, child: Child, seconds_a_generation: float) -> None:
        """The child has been asked to load the code."""
        self._child, self._seconds_a_generation = child, seconds_a_generation
        self.calling = Calling.from_json(self._answer(SECONDS_TO_LOAD))
        self.abilities = self.calling.abilities

    def generations(self, world: World, board: Board | None = None) -> Iterator[World]:
        self._child.send(world=list(world), board=board and astuple(board))
        while True:
            yield _world_in(self._answer(self._seconds_a_generation))
            self._child.send(again=True)

    def _answer(self, seconds: float) -> Message:
        try:
            return Timeout(self._child, seconds).receive()
        except ChildEndedError as error:
            raise CodeError(str(error)) from None


def _world_in(message: Message) -> World:
    return frozenset((x, y) for x, y in message["world"])


@without_sleep_or_shell()
def main() -> None:
    from coderetreat.check.isolation import load_in_a_child  # the parent never needs it

    parent = Parent()
    try:
        solution, calling = load_in_a_child(parent, *requested(parent.receive()))
        parent.send(**asdict(calling))
        while request := parent.receive():
            parent.restart_the_clock()
            if "world" in request:
                board = Board(*request["board"]) if request["board"] else None
                run = solution.generations(_world_in(request), board)
            parent.send(world=list(next(run)))
    except CodeError as error:
        parent.send(ended=str(error))


def request_loading(child: Child, target: Target, options: CallOptions) -> None:
    child.send(path=str(target.path.resolve()), kata=target.kata, options=asdict(options))


def requested(request: Message) -> tuple[Target, CallOptions]:
    path = Path(request["path"])
    options = request["options"]
    if driver := options["driver"]:
        options["driver"] = BuiltDriver(**driver | {"launch": Launch(**driver["launch"])})
    return Target(path.name, path, request["kata"]), CallOptions(**options)
