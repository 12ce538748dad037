"""One way to drive a world of theirs, as the source of `build`, `step` and `read`."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from types import ModuleType

from coderetreat.calling.adapters import Driver
from coderetreat.calling.builders import (
    FLAT_LIST,
    Builder,
    argument_lists,
    blanks,
    build_lines,
    uses,
)
from coderetreat.calling.catalog import Catalog, Routine, function_source
from coderetreat.calling.their_code import TheirCode


@dataclass(frozen=True)
class Way:
    builder: Builder
    call: str
    is_in_place: bool
    reading: str

    @property
    def is_sized(self) -> bool:
        return is_sized(*self.builder.lines, self.call)

    def driver(self, catalog: Catalog, code: TheirCode) -> Driver:
        build, step, read = (catalog.function(*each) for each in self._functions().values())
        return Driver(build, step, read, code)

    def source(self, catalog: Catalog) -> str:
        functions = self._functions().items()
        return catalog.module_source(*(function_source(name, *each) for name, each in functions))

    def _functions(self) -> dict[str, tuple[str, list[str]]]:
        build = list(self.builder.lines)
        step = [self.call, "return world"] if self.is_in_place else [f"return {self.call}"]
        if is_sized(self.call):
            size = "side" if uses("side", [self.call]) else "width, height"
            build, step = ["global size", f"size = {size}", *build], [f"{size} = size", *step]
        return {
            "build": ("live, width, height", build_lines(build)),
            "step": ("world", step),
            "read": ("world", [f"return {self.reading}"]),
        }


def is_sized(*lines: str) -> bool:
    return any(uses(name, lines) for name in ("width", "height", "side"))


def calls(routine: Routine, builder: Builder) -> Iterator[str]:
    """Expressions that may step `world` with this routine."""
    nodes = routine.definition.nodes
    forms = ["{}"]
    if any(isinstance(n, ast.Return) and isinstance(n.value, ast.Tuple | ast.List) for n in nodes):
        forms += ["{}[0]"]  # the world, and something else
    if any(isinstance(node, ast.Yield) for node in nodes):
        forms += ["next({})", "next(islice({}, 1, None))"]  # it may yield the start first
    return (form.replace("{}", call) for call in _calls(routine, builder) for form in forms)


def _calls(routine: Routine, builder: Builder) -> Iterator[str]:
    owner, arity = routine.owner, routine.arity
    if isinstance(builder.example, ModuleType):
        yield from [routine.call()] if not owner and 0 in arity else []
    elif owner is None:
        yield from (routine.call(*arguments) for arguments in argument_lists("world", arity))
        if builder.lines == FLAT_LIST and 2 in arity:
            yield from (routine.call("world", "columns"), routine.call("columns", "world"))
        cells = builder.readings[0]
        others = ("deepcopy(world)", f"sorted({cells})", f"[cell[::-1] for cell in {cells}]")
        for other in others if arity.least == 2 else ():  # a spare world, or the live cells too
            yield from (routine.call("world", other), routine.call(other, "world"))
    elif routine.is_method_of(builder.example):
        for arguments in ((), ("1",), ("world",), ("width", "height"), ("height", "width")):
            if len(arguments) == arity.least:
                yield routine.call(*arguments, on="world")
    elif not routine.definition.belongs_to_a_cell:
        holders = [
            f"{owner.ref}({', '.join(each)})" for each in argument_lists("world", owner.arity)
        ]
        yield from (routine.call(on=holder) for holder in holders if 0 in arity)
        for holder in [*reversed(list(blanks(owner.ref, owner.arity))), *holders]:
            yield from (routine.call(*each, on=holder) for each in argument_lists("world", arity))
