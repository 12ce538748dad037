"""Candidates that need no search: a pair's adapter.py, and a function called by its contract."""

from dataclasses import replace
from typing import Any

from coderetreat.adapters.attempts import Failure, arity_of, attempt
from coderetreat.adapters.calls import CallOptions
from coderetreat.adapters.solutions import (
    GIVEN,
    THREE_FUNCTIONS,
    Contract,
    TwistAdapter,
    by_contract,
    harness_in,
)
from coderetreat.diagnosis.progress import progress_of
from coderetreat.discovery.reading.entry_point import entry_in
from coderetreat.discovery.reading.outline import Definition, Outline
from coderetreat.discovery.representations.extents import measure, their_sizes
from coderetreat.discovery.tracing.importing import Importer
from coderetreat.discovery.tracing.inventory import import_line
from coderetreat.discovery.trials.candidates import (
    Candidate,
    Fit,
    Origin,
    fit_of_a_wrong_step,
    is_exact,
)
from coderetreat.drivers.languages import ADAPTER
from coderetreat.life.errors import CodeError
from coderetreat.life.rules import GAMES, Game
from coderetreat.life.solution import Abilities, Extent
from coderetreat.sources.python import Source
from coderetreat.system.text import listed

SHAPES = {"live": Contract.LIVE, "grid": Contract.GRID}
EXTENTS = {
    Contract.LIVE: Extent.PLANE,
    Contract.GRID: Extent.ANY_BOARD,
    Contract.RULE: Extent.ONE_CELL,
}


def of_an_adapter(source: Source, outline: Outline, importer: Importer) -> Candidate:
    variables = vars(importer.module(source))
    name = next((contract for contract in Contract if entry_in(source, contract).node), None)
    if harness := harness_in(variables, importer.code_of(Definition("step", None, source, None))):
        nodes = [node for function in outline.definitions for node in function.nodes]
        title, given = "step", ""
        abilities = measure(harness, their_sizes(nodes, importer.variables()), source.text)
    elif name:
        title, given, abilities = str(name), GIVEN[name], Abilities(EXTENTS[name])
    else:
        missing = listed(
            required for required in THREE_FUNCTIONS if not callable(variables.get(required))
        )
        raise CodeError(f"{ADAPTER} needs build, step and read, but has no {missing}.")
    definition = Definition(title, None, source, None)
    return Candidate(
        definition,
        source.text,
        given,
        abilities,
        Fit.ANSWERS,
        is_by_contract=True,
        origin=Origin.ADAPTER,
    )


def of_a_named_function(
    definition: Definition, importer: Importer, options: CallOptions
) -> Candidate | None:
    """Calls the function by its contract. Gives None if it has the wrong number of parameters."""
    function = _imported(definition, importer)
    contract = _contract_for(definition, arity_of(function), options)
    if contract is None:
        return None
    code, adapter = importer.code_of(definition), _adapter(definition, contract, importer)
    code = replace(code, may_repeat_cells=True)
    solution = by_contract(contract, function, code, wraps=options.edges == "wrap")
    found = Candidate(
        definition, adapter, GIVEN[contract], solution.abilities, Fit.ANSWERS, is_by_contract=True
    )
    if options.game and options.has_a_new_world:
        return replace(found, given=options.game.given, fit=Fit.EXACT)
    first = attempt(solution.lives, True, 2)
    if isinstance(first, Failure) and first.took_too_long:
        return replace(found, fit=Fit.EXACT)  # left to the specs, which can give the line
    if contract is Contract.RULE:
        progress = attempt(progress_of, solution)
        is_right = not isinstance(progress, Failure) and all(progress.rules.values())
        return replace(found, fit=Fit.EXACT if is_right else Fit.ANSWERS)
    if is_exact(solution, options.twist):
        return replace(found, fit=Fit.EXACT)
    if game := _game_played_by(TwistAdapter(function, code)):
        return replace(found, given=game.given, fit=Fit.EXACT, plays=game.name)
    if options.twist:
        return found
    fit, _ = fit_of_a_wrong_step(solution)
    return replace(found, fit=fit)


def _imported(definition: Definition, importer: Importer) -> Any:
    found: Any = importer.module(definition.source)
    for name in definition.title.split("."):
        found = getattr(found, name, None)
    if not (callable(found) or isinstance(found, property)):
        raise CodeError(f"{definition.source.path.name} has no function called {definition.title}.")
    return found


def _contract_for(definition: Definition, arity: range, options: CallOptions) -> Contract | None:
    if definition.needs_an_instance:
        return None
    if definition.name == Contract.RULE or (options.entry and arity.start == 2):
        return Contract.RULE if 2 in arity else None
    by_name = Contract.GRID if definition.name == Contract.GRID else Contract.LIVE
    return SHAPES.get(options.shape or "", by_name) if 1 in arity else None


def _game_played_by(solution: TwistAdapter) -> Game | None:
    for game in GAMES.values():
        world = game.new_world
        if world and attempt(solution.step, world) == next(game.play(world)):
            return game
    return None


def _adapter(definition: Definition, contract: Contract, importer: Importer) -> str:
    module, title = importer.module_name(definition.source), definition.title
    if not all(map(str.isidentifier, module.split("."))) or "." in definition.source.path.stem:
        return f"{import_line(module, 'theirs')}\n\n{contract} = theirs.{title}\n"
    line = f"from {module} import {title.partition('.')[0]}\n"
    return line if title == contract else f"{line}\n{contract} = {title}\n"
