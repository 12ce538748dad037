"""A target that runs in a child process, one generation at a time."""

import time
from dataclasses import astuple
from typing import Self

from coderetreat.checking.requests import load_requested, request_loading
from coderetreat.life.boards import Board
from coderetreat.life.cells import World
from coderetreat.solutions.loading import Calling
from coderetreat.solutions.solution import CodeError, Solution
from coderetreat.solutions.targets import Target
from coderetreat.system.children import Child, ChildEndedError, Message
from coderetreat.system.parent import Parent


class Remote(Solution):
    """`patience` is the seconds allowed for loading, and again for each generation."""

    def __init__(self, target: Target, patience: float) -> None:
        self._patience = patience
        self._child = Child(__name__)
        request_loading(self._child, target, Calling())

    def __enter__(self) -> Self:
        try:
            self._answer()
        except BaseException:
            self._child.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._child.close()

    def step(self, world: World, board: Board | None = None) -> World:
        self._child.send(world=list(world), board=board and astuple(board))
        return _world_in(self._answer())

    def _answer(self) -> Message:
        try:
            return self._child.receive(time.monotonic() + self._patience)
        except ChildEndedError as error:
            raise CodeError(str(error)) from None


def _world_in(message: Message) -> World:
    return frozenset((x, y) for x, y in message["world"])


def main() -> None:
    parent = Parent()
    try:
        solution = load_requested(parent)
        parent.send(loaded=True)
        while request := parent.receive():
            board = Board(*request["board"]) if request["board"] else None
            parent.send(world=list(solution.step(_world_in(request), board)))
    except CodeError as error:
        parent.send(ended=str(error))
