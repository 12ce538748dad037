"""From a target to a Solution, with an account of how its code is being called."""

import ast
from dataclasses import replace
from typing import Any

from coderetreat.adapters import solutions
from coderetreat.adapters.calls import (
    NEVER_ANSWERED,
    Calling,
    CallOptions,
    NothingFoundError,
    UnfinishedError,
)
from coderetreat.adapters.solutions import Contract
from coderetreat.adapters.their_code import TheirCode
from coderetreat.catalogue.kata_diffs import required_answer
from coderetreat.catalogue.kata_solutions import Kata, TwistedKata
from coderetreat.catalogue.katas import module_name
from coderetreat.catalogue.targets import Target
from coderetreat.discovery.ranking.choosing import Choice
from coderetreat.discovery.ranking.searching import Search
from coderetreat.discovery.reading.outline import Outline, is_empty
from coderetreat.discovery.tracing.importing import Importer
from coderetreat.discovery.trials.candidates import Candidate, Fit, Origin
from coderetreat.drivers.languages import ADAPTER
from coderetreat.life.errors import CodeError
from coderetreat.life.rules import Game
from coderetreat.life.solution import Abilities, Extent, Solution
from coderetreat.sources.python import read_sources
from coderetreat.system.errors import InputError
from coderetreat.system.guards import seed_random
from coderetreat.system.text import listed

CHECK_AGAIN = (
    "Once the code can say what becomes of one cell, or of a whole world, check again: the names "
    "are up to you."
)
NONE_FOUND = (
    "No step for a whole world was found, and no rule for one cell. {} If one of them is that "
    f"already, an {ADAPTER} can say how to call it. {CHECK_AGAIN}"
)
ONLY_A_STUB = "does not work out a next generation yet."
NO_TWISTED_STEP = "The specs of the {} twist need a step for a whole world, and none was found."
NO_CONTRACT = (
    "The specs of the {} twist call a `next_generation` on {}, and none was found. That says "
    f"nothing about the code. For a verdict, write one in {ADAPTER} that calls your own step: "
    "it is neither refereed nor counted."
)
ONLY_A_SCRIPT = (
    "This code is a script, with no function to call. Once its step is a function, check again."
)
LEFT_OUT = (
    "The loop at {} runs on import, so it was left out. "
    'Put it under `if __name__ == "__main__":`, and your tests can import the file too.'
)

Loaded = tuple[Solution, Calling]


def load(target: Target, options: CallOptions) -> Loaded:
    if target.kata and not options.entry:
        return _load_a_kata(target, target.kata, options.game)
    try:
        return _load_their_code(target, options)
    except (CodeError, InputError):
        raise
    except Exception as error:  # whatever their code raises is a CodeError, so this is our fault
        raise CodeError(
            f"The tool failed while working out how to call this code ({error!r}). That says "
            f"nothing about the code. An {ADAPTER} can say how to call it."
        ) from None


def _load_their_code(target: Target, options: CallOptions) -> Loaded:
    if options.game and options.game.wraps:
        options = replace(options, edges="wrap")
    seed_random()
    outline, importer = Outline(read_sources(target.path)), Importer(target.folder)
    search = Search(outline, importer, options)
    with importer.installed(outline.sources):
        search.gather_candidates()
        choice = search.choice()
        chosen = choice.candidate
        if not choice.is_a_sure_step:
            search.require_that_nothing_was_missed(choice)
        if chosen is None and search.stuck_at:
            definition, line = next(iter(search.stuck_at.items()))
            raise CodeError(NEVER_ANSWERED.format(line=line, title=definition.title))
        if chosen is None:
            raise _why_there_is_nothing_to_call(choice, outline, options)
        if chosen.origin is Origin.FLAG and chosen.fit is Fit.UNCALLED:
            title = chosen.definition.title
            if stuck_at := search.stuck_at.get(chosen.definition):
                raise CodeError(NEVER_ANSWERED.format(line=stuck_at, title=title))
            raise CodeError(f"Found no way to call {title}. An {ADAPTER} can say how.")
        if options.game and options.game.wraps and chosen.abilities.extent is Extent.PLANE:
            # It must do its own wrapping: the tool would do that for code on the plane.
            chosen = replace(chosen, abilities=Abilities(Extent.ANY_BOARD))
        if options.edges and chosen.abilities.has_edges:
            abilities = replace(chosen.abilities, wraps=options.edges == "wrap")
            chosen = replace(chosen, abilities=abilities)
        solution = _solution(chosen, importer, options)
    rivals = _not_checked(choice)
    notes = [rivals] if rivals else []
    notes += [
        f"Left out, as it cannot be imported: {error}"
        for source, error in search.unimported.items()
        if not source.is_test
    ]
    if options.entry and chosen.origin is Origin.ADAPTER:
        notes.append(f"{ADAPTER} wins, so --entry was not used.")
    notes += [LEFT_OUT.format(place) for place in importer.left_out]
    unwritten_step = None if rivals else choice.unwritten_step
    return solution, Calling(
        chosen.definition.title,
        importer.name_of(chosen.definition.source.path),
        chosen.given,
        chosen.abilities,
        chosen.adapter,
        choice.is_sure,
        notes=notes,
        unwritten_step=unwritten_step.title if unwritten_step else None,
        is_tested=chosen.follows_their_tests,
        was_called=chosen.fit > Fit.UNCALLED,
        may_fail=options.has_a_new_world,
        plays=chosen.plays,
        stuck_at=search.stuck_at.get(chosen.definition),
    )


def _not_checked(choice: Choice) -> str:
    if not choice.rivals:
        return ""
    rivals = listed(f"{rival.title} in {rival.source.path.name}" for rival in choice.rivals)
    return f"Not checked: {rivals}. To choose, use --entry MODULE:NAME."


def _load_a_kata(target: Target, name: str, game: Game | None) -> Loaded:
    kata: Kata | TwistedKata
    if game:
        with TheirCode(target.folder, target.name).running():
            kata, entry, given = TwistedKata(name, game), game.entry, game.given
    else:
        kata = Kata(name)
        entry, given = kata.entry, solutions.GIVEN[kata.entry]
    file = target.path.name if target.path.is_file() else "__init__.py"
    if game and ADAPTER in required_answer(name, game.name).after:
        file = ADAPTER
    adapter = f"from {module_name(name)} import {entry}\n"
    return kata, Calling(entry, file, given, kata.abilities, adapter, may_fail=True)


def _solution(chosen: Candidate, importer: Importer, options: CallOptions) -> Solution:
    """Runs the adapter on their modules imported afresh, whatever the search has done to them."""
    seed_random()
    code, adapter = importer.code_of(chosen.definition), dict[str, Any]()
    if chosen.origin is Origin.ADAPTER:
        adapter = vars(importer.module(chosen.definition.source))
    else:
        importer.forget()
        importer.module(chosen.definition.source)  # it may have a name that `import` cannot find
        with code.running():
            exec(chosen.adapter, adapter)
    remembers = options.game is not None and options.game.has_a_past
    if harness := solutions.harness_in(adapter, code):
        return solutions.world_adapter(harness, chosen.abilities, remembers=remembers)
    contract = next(name for name in Contract if name in adapter)
    function = adapter[contract]
    if contract is Contract.LIVE and options.has_a_new_world:
        return solutions.TwistAdapter(function, code)
    if contract is Contract.LIVE and chosen.abilities.has_edges:
        return solutions.BoardAdapter(solutions.on_a_board(function, code), chosen.abilities)
    solution = solutions.by_contract(contract, function, code, wraps=chosen.abilities.wraps)
    if isinstance(solution, solutions.BoardAdapter):
        return replace(solution, remembers=remembers)
    return solution


def _why_there_is_nothing_to_call(
    choice: Choice, outline: Outline, options: CallOptions
) -> CodeError:
    if choice.unwritten_step and choice.rivals:
        return NothingFoundError(
            f"{choice.unwritten_step.title} {ONLY_A_STUB} {_not_checked(choice)}"
        )
    if choice.unwritten_step:
        return UnfinishedError(f"{choice.unwritten_step.title} {ONLY_A_STUB} {CHECK_AGAIN}")
    if options.game and options.has_a_new_world:
        return NothingFoundError(NO_CONTRACT.format(options.twist, options.game.given))
    if options.twist:
        return NothingFoundError(NO_TWISTED_STEP.format(options.twist))
    theirs = [function for function in outline.definitions if not function.name.endswith("__")]
    if written := [function.title for function in theirs if not is_empty(function.node)]:
        return NothingFoundError(NONE_FOUND.format(f"These were tried: {listed(written)}."))
    scripts = (source.tree.body for source in outline.sources if not source.is_test)
    if any(isinstance(node, ast.For | ast.While) for body in scripts for node in body):
        return NothingFoundError(ONLY_A_SCRIPT)
    if empty := [function.title for function in theirs]:
        return UnfinishedError(f"Nothing is written yet in {listed(empty)}. {CHECK_AGAIN}")
    return UnfinishedError(f"No function was found to try as a step or a rule. {CHECK_AGAIN}")
