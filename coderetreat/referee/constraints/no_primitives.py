"""No bare numbers, strings or containers between functions."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from coderetreat.referee.code import Code, Comprehension, Program, is_named_constructor
from coderetreat.referee.rules import rule
from coderetreat.sources.syntax import Function, last_name, names_set_in

BUILT_IN = (int, float, complex, bool, str, bytes, bytearray, list, tuple, set, frozenset, dict)
PRIMITIVES = {kind.__name__ for kind in BUILT_IN}
MAKERS_OF_PRIMITIVES = [f"builtins.{name}" for name in (*PRIMITIVES, "len", "sorted", "all", "any")]
TYPING_SPELLINGS = {"List", "Tuple", "Set", "FrozenSet", "Dict", "Literal"}
BUILT_IN_METHODS = {name for kind in BUILT_IN for name in dir(kind)}


@rule(
    "primitive-parameter",
    what="a parameter that is a number, string, boolean or built-in collection",
    why="says how the value is stored, not what it means",
    question="What is it a number, or a collection, of?",
)
def primitive_parameter(node: ast.AST, code: Code) -> bool:
    if not isinstance(node, Function) or _is_exempt(node, code):
        return False
    given = node.args
    parameters = [child for child in ast.iter_child_nodes(given) if isinstance(child, ast.arg)]
    used_as_such = code.program.fact(_parameters_used_as_primitives)
    return (
        any(_is_primitive_type(parameter.annotation, code) for parameter in parameters)
        or any(parameter in used_as_such and not parameter.annotation for parameter in parameters)
        or any(map(_is_literal, [*given.defaults, *given.kw_defaults]))
        or node in code.program.fact(_given_literals_by_tests)
    )


@rule(
    "primitive-argument",
    what="passing a literal number, string or collection to your own function",
    why="leaves the reader to guess its meaning",
    question="What would you call this value out loud?",
)
def primitive_argument(node: ast.AST, code: Code) -> bool:
    parent = code.parents.get(node)
    call = code.parents[parent] if isinstance(parent, ast.keyword) else parent
    if not (isinstance(call, ast.Call) and node is not call.func and _is_literal(node)):
        return False
    callee = _own_name(call.func, code), isinstance(call.func, ast.Name)
    return callee in code.program.fact(_functions_held_to_the_rule)


@rule(
    "primitive-return",
    what="returning a number, string, boolean or built-in collection",
    why="leaves the caller to work out what to do with it",
    question="What does the caller do next?",
    strict=True,
)
def primitive_return(node: ast.AST, code: Code) -> bool:
    if not isinstance(node, Function) or _is_exempt(node, code):
        return False
    if _is_primitive_type(node.returns, code):
        return True
    # An annotation such as Iterable does not make a set anything but a set.
    return any(_is_bare(value, code) for value in _returned_by(node, code))


def _returned_by(function: Function, code: Code) -> Iterator[ast.AST]:
    """Each expression that it returns. A name that is assigned only once gives way to its value."""
    for node in ast.walk(function):
        if isinstance(node, ast.Return) and node.value and code.function(node) is function:
            is_assigned_once = names_set_in(function).count(last_name(node.value)) == 1
            yield code.value(node.value) if is_assigned_once else node.value


def _is_bare(node: ast.AST, code: Code) -> bool:
    """Whether an expression plainly gives a number, string, boolean or built-in collection."""
    match node:
        case ast.Call(function):
            return code.refers_to(function, *MAKERS_OF_PRIMITIVES)
        case ast.BinOp(left, _, right):  # with an object on either side, it may give an object
            return _is_bare(left, code) and _is_bare(right, code)
        case ast.Compare() | ast.UnaryOp(ast.Not()):
            return True
    return _is_literal(node)


def _is_exempt(function: Function, code: Code) -> bool:
    """Private functions, named constructors and the entry point may use primitives."""
    is_private = function.name.startswith("_")  # dunders too
    return (
        is_private or is_named_constructor(function, code) or code.program.is_entry_point(function)
    )


def _parameters_used_as_primitives(program: Program) -> set[ast.AST | None]:
    """The parameters that meet a literal in a comparison or in arithmetic, as in `count == 3`."""
    found: set[ast.AST | None] = set()
    for node, code in program.nodes():
        for one, other in _operand_pairs(node):
            if isinstance(one, ast.Name) and one.id not in ("self", "cls") and _is_scalar(other):
                found.add(code.binding(one))
    return found


def _operand_pairs(node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    match node:
        case ast.Compare(left, [ast.In() | ast.NotIn()], [container]):
            yield from ((left, item) for item in getattr(container, "elts", []))
        case ast.Compare(left, _, others):
            yield from pairwise([left, *others])
            yield from pairwise([*reversed(others), left])
        case ast.BinOp(ast.Constant(str()), ast.Mod()):  # formatting takes any object
            return
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            yield from ((left, right), (right, left))
        case ast.Match(subject, cases):
            for case in cases:
                for pattern in getattr(case.pattern, "patterns", [case.pattern]):
                    if isinstance(pattern, ast.MatchValue):
                        yield subject, pattern.value


def _is_scalar(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant | ast.UnaryOp) and _is_literal(node)


def _given_literals_by_tests(program: Program) -> set[ast.AST]:
    calls: dict[tuple[str | None, bool], None] = {}
    for source in program.test_sources:
        code = Code(source, program, with_tests=True)
        for node in code.nodes:
            if isinstance(node, ast.Call) and _passes_a_literal(node, code):
                calls[_own_name(node.func, code), isinstance(node.func, ast.Name)] = None
    held = program.fact(_functions_held_to_the_rule)
    return {function for call in calls for function in held.get(call, [])}


def _passes_a_literal(call: ast.Call, code: Code) -> bool:
    """Whether the call passes a literal.

    A call to a helper in the test file does not count, even if the pair's code has a function of
    the same name.
    """
    binding = code.binding(call.func) if isinstance(call.func, ast.Name) else None
    refereed = (file.source for file in code.program.files)
    if isinstance(binding, Function) and code.source not in refereed:
        return False
    return any(map(_is_literal, [*call.args, *(keyword.value for keyword in call.keywords)]))


def _functions_held_to_the_rule(program: Program) -> dict[tuple[str | None, bool], list[Function]]:
    """The functions that may not take primitives, keyed by how a call would name them.

    The key is (name, is_bare). A bare call such as `count(1)` cannot reach a method, but
    `cell.count(1)` can.
    """
    held: dict[tuple[str | None, bool], list[Function]] = defaultdict(list)
    for node, code in program.nodes():
        if isinstance(node, Function) and not _is_exempt(node, code):
            held[node.name, False].append(node)
            if not isinstance(code.scope(node), ast.ClassDef):
                held[node.name, True].append(node)
    return held


def _module_names(program: Program) -> set[str]:
    paths = [code.source.path for code in program.files]
    return {path.parent.name if path.stem == "__init__" else path.stem for path in paths}


def _own_name(callee: ast.expr, code: Code) -> str | None:
    """The name of the function called, unless it is plainly a library's."""
    modules = code.program.fact(_module_names)
    match callee:
        case ast.Name() if isinstance(code.binding(callee), ast.alias):
            *packages, original = code.origins(callee)[0].split(".")
            return original if modules.intersection(packages) else None
        case ast.Name(name):
            return None if isinstance(code.binding(callee), ast.arg | ast.Name) else name
        case ast.Attribute(owner, name) if code.is_module(owner):
            return name if last_name(owner) in modules else None
        case ast.Attribute(owner, name):
            # `self._cells.count(1)` may be a list's method, even if the pair has defined a `count`.
            is_plain = isinstance(owner, ast.Name | ast.Call)
            is_unknown = not is_plain or _is_literal(code.value(owner))
            return None if is_unknown and name in BUILT_IN_METHODS else name
    return None


def _is_literal(node: ast.AST | None) -> bool:
    match node:
        case ast.Constant(value):
            return isinstance(value, BUILT_IN)
        case ast.UnaryOp(operand=ast.Constant() as operand):
            return _is_literal(operand)
        case ast.Call(ast.Name(name), []):
            return name in PRIMITIVES
        case ast.GeneratorExp():
            return False
    return isinstance(
        node, ast.List | ast.Tuple | ast.Set | ast.Dict | ast.JoinedStr | Comprehension
    )


def _is_primitive_type(node: ast.AST | None, code: Code, seen: tuple[str, ...] = ()) -> bool:
    match node:
        case ast.Constant(str(text)):
            with suppress(SyntaxError, ValueError):
                return _is_primitive_type(ast.parse(text.strip(), mode="eval").body, code, seen)
        case ast.BinOp(left, ast.BitOr(), right):
            return _is_primitive_type(left, code, seen) or _is_primitive_type(right, code, seen)
        case ast.Subscript(generic, inner) if last_name(generic) in ("Optional", "Union"):
            members = inner.elts if isinstance(inner, ast.Tuple) else [inner]
            return any(_is_primitive_type(member, code, seen) for member in members)
        case ast.Subscript(generic, ast.Tuple([first, *_])) if last_name(generic) == "Annotated":
            return _is_primitive_type(first, code, seen)
        case ast.Subscript(generic):
            return _is_primitive_type(generic, code, seen)
        case ast.Name(name) if (meaning := _definition(name, code)) and name not in seen:
            return _is_primitive_type(meaning, code, (*seen, name))
        case ast.Name(name) | ast.Attribute(attr=name):
            return name in PRIMITIVES | TYPING_SPELLINGS
    return False


def _definition(name: str, code: Code) -> ast.AST | None:
    """What a name means at the top of this file: an alias's value, a class, or an import's name."""
    match binding := code.binding_in(code.source.tree, name):
        case ast.Name():
            return getattr(code.parents[binding], "value", binding)
        case ast.alias(original):
            return ast.Attribute(ast.Name("imported"), original)
    return binding
