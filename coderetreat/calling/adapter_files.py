"""Running an adapter: a pair's own adapter.py, or the source that discovery ends in."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from coderetreat.calling.adapters import Driver, RuleAdapter, world_adapter
from coderetreat.calling.calling import Calling, CallOptions
from coderetreat.calling.contracts import Contract
from coderetreat.calling.entries import ADAPTER, THREE_FUNCTIONS, entry_in
from coderetreat.calling.extents import measure, their_sizes
from coderetreat.calling.findings import Finding
from coderetreat.calling.importing import Importer
from coderetreat.calling.named import Named, accepts
from coderetreat.calling.outline import Outline
from coderetreat.calling.their_code import TheirCode
from coderetreat.life.solution import CodeError, Solution
from coderetreat.sources.python import Source
from coderetreat.system.text import listed


def from_adapter_file(
    source: Source, outline: Outline, importer: Importer, options: CallOptions
) -> tuple[Solution, Calling]:
    if source.error:
        raise importer.unreadable(source)
    _import_oddly_named_modules(source.text, outline, importer)
    variables = vars(importer.module(source))
    missing = [name for name in THREE_FUNCTIONS if not callable(variables.get(name))]
    if not missing:
        driver = _driver(variables, TheirCode(importer.folder, ADAPTER))
        nodes = [node for each in outline.definitions for node in each.nodes]
        abilities = measure(driver, their_sizes(nodes, importer.variables()))
        if options.edges and abilities.has_edges:
            abilities = replace(abilities, wraps=options.edges == "wrap")
        return world_adapter(driver, abilities), Calling(
            "step", ADAPTER, "", abilities, source.text
        )
    for contract in Contract:
        if (entry := entry_in(source, contract)).node:
            solution, calling = Named(entry, importer, options, contract).loaded
            return solution, replace(calling, adapter=source.text)
    raise CodeError(f"{ADAPTER} needs build, step and read, but has no {listed(missing)}.")


def from_finding(finding: Finding, outline: Outline, importer: Importer) -> Solution:
    definition = finding.definition
    line = f":{definition.node.lineno}" if definition.node else ""
    label = f"{importer.name_of(definition.source.path)}{line}: {definition.title}"
    code, variables = TheirCode(importer.folder, label), dict[str, Any]()
    _import_oddly_named_modules(finding.adapter, outline, importer)
    with code.running():
        exec(finding.adapter, variables)
    if not finding.abilities.has_world:
        return RuleAdapter(variables[Contract.RULE], code)
    return world_adapter(_driver(variables, code), finding.abilities)


def _driver(variables: dict[str, Any], code: TheirCode) -> Driver:
    build, step, read = (variables[name] for name in THREE_FUNCTIONS)
    takes_a_size = accepts(build, 3)

    def built(live: Any, width: int | None, height: int | None) -> Any:
        return build(set(live), width, height) if takes_a_size else build(set(live))

    return Driver(built, _giving_back_its_world(step), read, code)


def _giving_back_its_world(step: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda world: world if (result := step(world)) is None else result


def _import_oddly_named_modules(adapter: str, outline: Outline, importer: Importer) -> None:
    for source in outline.sources:
        if "." in source.path.stem and repr(source.path.stem) in adapter.replace('"', "'"):
            importer.module(source)
