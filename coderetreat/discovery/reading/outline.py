"""What parsing shows of a pair's functions: which calls which, and which are tested or stubs."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from coderetreat.discovery.reading import names
from coderetreat.referee.code import EntryPoint, compares_with_two_or_three
from coderetreat.sources.python import Source
from coderetreat.sources.syntax import Function, last_name
from coderetreat.sources.tests import is_test_code

LOOPS = ast.For | ast.While | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
WHOLE_AT_ONCE = {"map", "filter", "reduce", "starmap", "roll", "pad", "convolve", "convolve2d"}
SHOWS = {"print", "sleep", "show", "draw", "display", "render", "blit"}
STEP_OPERATORS = ("__next__", "__call__", "__add__")
# These wait for a person, which no time limit can interrupt, or they end the process.
NEVER_TO_CALL = {"mainloop", "_exit", "abort", "fork", "breakpoint", "set_trace", "getch"}

_remembered = lru_cache(maxsize=1024)  # the search asks the same questions thousands of times

COPIERS = {"set", "frozenset", "list", "tuple", "dict", "copy", "deepcopy", "cls", "range"}


@dataclass(frozen=True, eq=False)
class Definition:
    """A function or a method of theirs, as it stands in the source."""

    name: str
    owner: str | None  # its class
    source: Source
    node: ast.stmt | None

    @property
    def title(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return list(ast.walk(self.node)) if self.node else []

    @cached_property
    def repeated_nodes(self) -> set[ast.AST]:
        """The nodes that are inside a loop."""
        repeated: set[ast.AST] = set()
        for node in self.nodes:
            if isinstance(node, LOOPS):
                first_clause = getattr(node, "generators", [node])[0]
                done_once = ast.walk(getattr(first_clause, "iter", ast.Pass()))
                repeated |= set(ast.walk(node)) - set(done_once)
        return repeated

    @cached_property
    def mentions(self) -> set[str]:
        return _names_in(self.nodes)

    @property
    def parameters(self) -> list[str]:
        given = self.node.args.args if isinstance(self.node, Function) else []
        return [parameter.arg for parameter in given if parameter.arg not in ("self", "cls")]

    @property
    def needs_an_instance(self) -> bool:
        decorators = set(map(last_name, getattr(self.node, "decorator_list", [])))
        is_a_method = self.owner is not None and isinstance(self.node, Function)
        return is_a_method and not decorators & {"staticmethod", "classmethod"}

    @property
    def is_stub(self) -> bool:
        """Empty, or giving back a constant, a blank collection or what it was given."""
        return isinstance(self.node, Function) and all(map(_holds_a_place, self.node.body))

    @property
    def takes_neighbours(self) -> bool:
        return any(map(names.means_the_neighbours, self.parameters))

    @property
    def is_about_one_cell(self) -> bool:
        """Going by its class and its parameters, as `Cell.tick` or `tick(alive, neighbours)`."""
        return self.takes_neighbours or names.sounds_like_a_cell(self.owner or "")

    @property
    def sounds_like_a_step(self) -> bool:
        return names.sounds_like_a_step(self.name) and not self.is_about_one_cell

    @property
    def is_set_aside(self) -> bool:
        return names.sounds_set_aside(f"{self.source.path.stem} {self.title}")

    @property
    def is_for_display(self) -> bool:
        return any(SHOWS.intersection(names.words(name)) for name in self.mentions)

    def repeats(self, other: "Definition") -> bool:
        """Whether it calls the other in a loop."""
        return other.name in _names_in(self.repeated_nodes)


class Outline:
    def __init__(self, sources: list[Source]) -> None:
        self.sources = sources
        self.definitions = [definition for source in sources for definition in _definitions(source)]
        self._by_name: dict[str, list[Definition]] = defaultdict(list)
        for definition in self.definitions:
            self._by_name[definition.name].append(definition)

    def definition(self, entry: EntryPoint) -> Definition:
        """The definition at its node, or a new one for an alias such as `tick = step`."""
        owner, _, name = entry.name.rpartition(".")
        for known in self.definitions:
            if known.node is entry.node:
                return known
        return Definition(name, owner or None, entry.source, entry.node)

    @_remembered
    def helpers(self, definition: Definition) -> set[Definition]:
        """Every function that it may call, even indirectly. Going by name may find too many."""
        found, waiting = set[Definition](), [definition]
        while waiting:
            caller = waiting.pop()
            called = {callee for name in caller.mentions for callee in self._by_name.get(name, [])}
            waiting += called - found
            found |= called
        return found - {definition}

    def with_its_helpers(self, definition: Definition) -> list[Definition]:
        return [definition, *self.helpers(definition)]

    def reach(self, definition: Definition) -> list[ast.AST]:
        return [node for function in self.with_its_helpers(definition) for node in function.nodes]

    def wraps(self, outer: Definition, inner: Definition) -> bool:
        return inner in self.helpers(outer) and outer not in self.helpers(inner)

    def are_linked(self, one: Definition, other: Definition) -> bool:
        return one is other or one in self.helpers(other) or other in self.helpers(one)

    def is_overridden(self, method: Definition) -> bool:
        """Whether another class, and not a cell's, has written a method of this name."""
        namesakes = self._by_name[method.name] if method.owner else []
        return any(
            other.owner and not (other.is_stub or other.is_about_one_cell) for other in namesakes
        )

    @_remembered
    def iterates(self, definition: Definition) -> bool:
        """Whether it can deal with many cells: by a loop, by recursion or by a library."""
        nodes = self.reach(definition)
        has_a_loop = any(isinstance(node, LOOPS) for node in nodes)
        functions = self.with_its_helpers(definition)
        recurses = any(function.name in function.mentions for function in functions)
        return has_a_loop or recurses or bool(_names_in(nodes) & WHOLE_AT_ONCE)

    @_remembered
    def decides(self, definition: Definition) -> bool:
        """Whether it compares something with 2 or 3, as almost any statement of the rules does."""
        return any(map(compares_with_two_or_three, self.reach(definition)))

    @_remembered
    def decides_for_many(self, definition: Definition) -> bool:
        """Whether it applies a rule again and again, as a step does whatever it is called."""
        for function in self.with_its_helpers(definition):
            if any(map(compares_with_two_or_three, function.repeated_nodes)):
                return True
            repeated = (helper for helper in self.helpers(function) if function.repeats(helper))
            if any(self.decides(helper) or _is_named_as_a_rule(helper) for helper in repeated):
                return True
        return False

    @_remembered
    def may_be_a_step(self, definition: Definition) -> bool:
        """Whether it reads as an attempt at a whole generation, right or not."""
        if definition.name == "__init__":
            return False
        if definition.is_stub:
            is_named_so = names.means_a_step(definition.name) and not definition.is_about_one_cell
            return is_named_so and not self.is_overridden(definition)
        if definition.sounds_like_a_step:
            return self.iterates(definition) or self.decides(definition)
        is_a_part = definition.takes_neighbours or names.sounds_like_a_helper(definition.name)
        return not (is_a_part or definition.is_for_display) and self.decides_for_many(definition)

    def may_be_a_rule(self, definition: Definition) -> bool:
        return self.decides(definition) or names.sounds_like_a_rule(definition.name)

    @_remembered
    def only_answers(self, definition: Definition) -> bool:
        """Whether it is a getter: it returns something, changes no field and is not the step."""
        nodes = self.reach(definition)
        attributes = (node for node in nodes if isinstance(node, ast.Attribute))
        assigns = any(isinstance(attribute.ctx, ast.Store) for attribute in attributes)
        returns = any(isinstance(node, ast.Return) for node in definition.nodes)
        return returns and not (assigns or self.may_be_a_step(definition))

    def is_safe_to_try(self, definition: Definition) -> bool:
        calls = {last_name(node) for node in self.reach(definition) if isinstance(node, ast.Call)}
        return not calls & NEVER_TO_CALL

    def is_tested(self, definition: Definition) -> bool:
        """Whether the text of their tests mentions it. The tests need not be importable."""
        tested = self._names_in_tests
        is_shared = len(self._by_name.get(definition.name, [])) > 1
        holder = definition.owner or definition.source.path.stem
        return definition.name in tested and (holder in tested or not is_shared)

    @cached_property
    def _names_in_tests(self) -> set[str]:
        nodes: list[ast.AST] = []
        for source in self.sources:
            for node in source.tree.body:
                is_import = isinstance(node, ast.Import | ast.ImportFrom)
                if is_test_code(node) or (source.is_test and is_import):
                    nodes += ast.walk(node)
        modules = {node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)}
        return _names_in(nodes) | {module.rpartition(".")[2] for module in modules}


def _definitions(source: Source) -> Iterator[Definition]:
    for node in source.tree.body:
        match node:
            case _ if is_test_code(node):
                continue
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                yield Definition(name, None, source, node)
            case ast.Assign([ast.Name(name)], ast.Lambda()):
                yield Definition(name, None, source, node)
            case ast.ClassDef(owner):
                for member in node.body:
                    if isinstance(member, Function):
                        yield Definition(member.name, owner, source, member)


def _is_named_as_a_rule(definition: Definition) -> bool:
    return definition.takes_neighbours and names.sounds_like_a_rule(definition.name)


def _names_in(nodes: Iterable[ast.AST]) -> set[str]:
    return {last_name(node) for node in nodes if isinstance(node, ast.Name | ast.Attribute)}


def is_empty(node: ast.AST | None) -> bool:
    """Only `pass`, `...` or `raise NotImplementedError`."""
    return isinstance(node, Function) and all(map(_does_nothing, node.body))


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None):
            return True
        case ast.Raise(ast.expr() as error):
            return last_name(error).startswith("NotImplemented")
    return False


def _holds_a_place(statement: ast.stmt) -> bool:
    match statement:
        case ast.Return(ast.Attribute()):  # a getter, which is finished
            return False
        case ast.Return(ast.expr() as value) | ast.Assign([ast.Name()], value):
            return _computes_nothing(value)
        case ast.Assign(
            [ast.Attribute()], ast.List([]) | ast.Dict([]) | ast.Call(args=[]) as value
        ):
            return _computes_nothing(value)
    return _does_nothing(statement)


def _computes_nothing(node: ast.expr) -> bool:
    match node:
        case ast.Constant() | ast.Name() | ast.Attribute(ast.Name()) | ast.Dict([]):
            return True
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return all(map(_computes_nothing, items))
        case ast.BinOp(ast.List() as row, ast.Mult()):
            return _computes_nothing(row)
        case ast.ListComp(item, [ast.comprehension(iter=over, ifs=[])]):  # a blank grid, or a copy
            is_a_plain_loop = last_name(over) == "range" or _computes_nothing(over)
            return is_a_plain_loop and _computes_nothing(item)
        case ast.Call(ast.Name(name) | ast.Attribute(ast.Name() | ast.Attribute(), name), given):
            only_holds = name in COPIERS or name[:1].isupper()
            return only_holds and all(map(_computes_nothing, given))
    return False
