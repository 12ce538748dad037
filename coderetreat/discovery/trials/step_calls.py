"""Ways to call a function of theirs as the step, each as the source of an adapter."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from types import ModuleType

from coderetreat.adapters.solutions import Harness
from coderetreat.adapters.their_code import TheirCode
from coderetreat.discovery.representations import builders
from coderetreat.discovery.representations.builders import Arguments, Builder, Lines
from coderetreat.discovery.tracing.examples import Examples
from coderetreat.discovery.tracing.inventory import Inventory, Routine, function_source, needs


@dataclass(frozen=True)
class StepCall:
    expression: str  # it steps `world`
    arguments: Arguments  # with `self` first


@dataclass(frozen=True)
class Stepper:
    """How to build a world, step it once, and read the cells of the next."""

    builder: Builder
    call: StepCall
    is_in_place: bool  # the next generation is in `world`, and not in what the call gives back
    reading: str

    def harness(self, inventory: Inventory, code: TheirCode) -> Harness:
        functions = self._functions().values()
        build, step, read = (
            inventory.function(parameters, lines) for parameters, lines in functions
        )
        return Harness(build, step, read, code)

    def adapter(self, inventory: Inventory) -> str:
        sources = [
            function_source(name, parameters, lines)
            for name, (parameters, lines) in self._functions().items()
        ]
        return inventory.adapter(*sources)

    def _functions(self) -> dict[str, tuple[str, Lines]]:
        build, call = self.builder.lines, self.call.expression
        step: Lines = (call, "return world") if self.is_in_place else (f"return {call}",)
        if builders.needs_a_size(call):
            size = "side" if builders.needs_a_square(call) else "width, height"
            build, step = ("global size", f"size = {size}", *build), (f"{size} = size", *step)
        if "run" in needs(call):
            build, step = ("global run", "run = None", *build), ("global run", *step)
        reading = self.reading
        if reading.startswith("{") and " if " not in reading:  # a list shows a cell listed twice
            reading = f"[{reading[1:-1]}]"
        return {
            "build": ("live, width, height", (*builders.with_its_side(build), "return world")),
            "step": ("world", step),
            "read": ("world", (f"return {reading}",)),
        }


def step_calls(
    routine: Routine, builder: Builder, inventory: Inventory, examples: Examples
) -> Iterator[StepCall]:
    nodes = routine.definition.nodes
    gives_several = any(
        isinstance(node, ast.Return) and isinstance(node.value, ast.Tuple | ast.List)
        for node in nodes
    )
    for receiver, arguments in _layouts(routine, builder, inventory, examples):
        call = routine.call(*arguments, on=receiver)
        expressions = [call]
        if gives_several:  # the world, and something else
            expressions += [f"{call}[0]"]
        if isinstance(routine.definition.node, ast.AsyncFunctionDef):
            expressions = [f"asyncio.run({call})"]
        if any(isinstance(node, ast.Yield) for node in nodes):  # it may yield the start first
            runs = (call, f"islice({call}, 1, None)")
            expressions += [f"next(run := run or {run})" for run in runs]
        given = (receiver, *arguments) if receiver else arguments
        yield from (StepCall(expression, given) for expression in expressions)


def _layouts(
    routine: Routine, builder: Builder, inventory: Inventory, examples: Examples
) -> Iterator[tuple[str, Arguments]]:
    """Ways to call it: the object to call it on, if it is a method, and the arguments."""
    owner, arity, shown = routine.owner, routine.arity, examples.of(routine.definition.title)
    if isinstance(builder.example, ModuleType):
        if not owner and 0 in arity:
            yield "", ()
    elif owner is None:
        yield from (("", arguments) for arguments in builders.with_data("world", arity, shown))
        if arity.start == 2:
            for other in _second_arguments(routine, builder, inventory):
                yield "", ("world", other)
                yield "", (other, "world")
    elif routine.is_method_of(builder.example):
        ours: list[Arguments] = [(), ("1",), ("world",), ("width", "height"), ("height", "width")]
        yield from (("world", arguments) for arguments in ours if len(arguments) == arity.start)
        if shown and shown[0].sources and None not in shown[0].sources:
            yield "world", tuple(map(str, shown[0].sources))
    else:  # an object that is handed the world, when it is made or when it is called
        made_with = examples.of(owner.name)
        given_the_world = list(builders.made_with_data("world", owner, made_with))
        if 0 in arity and builder.container:
            for maker in given_the_world:
                yield f"{owner.ref}({', '.join(maker)})", ()
        for maker in (*builders.with_a_size(owner, made_with, inventory), *given_the_world[:1]):
            receiver = f"{owner.ref}({', '.join(maker)})"
            for arguments in builders.with_data("world", arity, shown):
                yield receiver, arguments


def _second_arguments(routine: Routine, builder: Builder, inventory: Inventory) -> Iterator[str]:
    """A step may want a spare world, the live cells again, or what another function counted."""
    cells = builder.readings[0]
    if builder.lines == builders.FLAT_LIST:
        yield "columns"
    yield from ("deepcopy(world)", f"sorted({cells})", f"[cell[::-1] for cell in {cells}]")
    for other in inventory.routines:
        if other is not routine and not other.owner and other.arity.start == 1:
            yield other.call("world")
