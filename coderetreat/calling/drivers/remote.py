"""A driver as a Solution, so that the specs and the diagnoses treat it as they do Python."""

import re
from pathlib import Path

from coderetreat.adapters.calls import Built, Calling, CallOptions, NothingFoundError
from coderetreat.adapters.solutions import (
    GIVEN,
    BoardAdapter,
    Contract,
    Driver,
    PlaneAdapter,
    RuleAdapter,
    on_rows,
)
from coderetreat.adapters.their_code import BadResultError, TheirCode
from coderetreat.calling.drivers.conversation import Conversation
from coderetreat.life.solution import (
    Abilities,
    CannotGoOnError,
    Extent,
    NotApplicableError,
    Solution,
)
from coderetreat.life.worlds import Board, Cell, World
from coderetreat.system.text import listed, shortened

FARTHEST = 2**31 - 2  # so that a cell's neighbours fit in an int


class _Remote(Driver):
    def changes_its_input(self, world: World, board: Board | None) -> bool:
        raise NotApplicableError("a driver makes its own copy of each world")


def load_a_driver(built: Built, options: CallOptions) -> tuple[Solution, Calling]:
    conversation = Conversation(built.launch)
    if conversation.greeting not in tuple(Contract):
        raise CannotGoOnError(
            f"A driver begins with `@life` and one of {listed(Contract)}, "
            f"but this one said {shortened(conversation.greeting, 60)!r}."
        )
    contract, game = Contract(conversation.greeting), options.game
    names = dict(zip(Contract, built.names or Contract, strict=True))
    if game and (contract is Contract.RULE or (game.wraps and contract is Contract.LIVE)):
        wanted = [Contract.GRID] if game.wraps else [Contract.LIVE, Contract.GRID]
        raise NothingFoundError(
            f"The specs of the {game.name} twist need {' or '.join(names[one] for one in wanted)}, "
            f"and this adapter has {names[contract]}."
        )
    code = TheirCode(Path(built.launch.folder), f"{built.title}: {names[contract]}")
    wraps = options.edges == "wrap" or (game is not None and game.wraps)
    solution = _solution(_Questions(conversation), contract, code, wraps=wraps)
    given = "true or false, with a count" if contract is Contract.RULE else GIVEN[contract]
    return solution, Calling(
        str(names[contract]), built.title, given, solution.abilities, built.text
    )


def _solution(ask: "_Questions", contract: Contract, code: TheirCode, *, wraps: bool) -> Solution:
    match contract:
        case Contract.LIVE:
            # A list both ways, so that their answer is handed back with any cell that it repeats.
            return PlaneAdapter(
                _Remote(lambda live, *_: sorted(live), ask.next_generation, frozenset, code)
            )
        case Contract.GRID:
            rows = on_rows(ask.next_gen, code)
            driver = _Remote(rows.build, rows.step, rows.read, code)
            return BoardAdapter(driver, Abilities(Extent.ANY_BOARD, wraps))
        case Contract.RULE:
            return RuleAdapter(ask.next_state, code)


class _Questions:
    """Each of the three functions, as a line that is sent and a line that comes back."""

    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation

    def next_generation(self, live: list[Cell]) -> list[tuple[int, ...]]:
        if any(abs(coordinate) > FARTHEST for cell in live for coordinate in cell):
            raise NotApplicableError("a driver is not asked about cells so far out")
        question = " ".join(f"{x},{y}" for x, y in live)
        cells = self._answer(question, r"(-?\d{1,20},-?\d{1,20}\b\s*)*+", "cells such as 1,0 1,1")
        return [tuple(map(int, cell.split(","))) for cell in cells.split()]

    def next_gen(self, grid: list[list[bool]]) -> list[list[bool]]:
        question = "/".join("".join(".O"[alive] for alive in row) for row in grid)
        rows = self._answer(question, r"[.O/]*", "rows such as .O./.O.")
        return [[mark == "O" for mark in row] for row in rows.split("/")]

    def next_state(self, state: int, neighbours: int) -> bool:
        return self._answer(f"{state} {neighbours}", "[01]", "1 or 0") == "1"

    def _answer(self, question: str, form: str, in_words: str) -> str:
        answer = self._conversation.ask(question)
        if not re.fullmatch(form, answer):
            raise BadResultError(f"answered {shortened(answer, 60)!r}, and not {in_words}")
        return answer
