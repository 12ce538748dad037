"""Objects decide for themselves. Nobody asks one what it is."""

import ast
import re
from collections.abc import Iterator

from coderetreat.referee.code import (
    Code,
    Program,
    compares_with_two_or_three,
    is_branch,
    is_collection,
    is_dunder,
    is_filter,
    supplies_a_default,
)
from coderetreat.referee.rules import rule
from coderetreat.sources.syntax import last_name

TYPE_TESTS = ("builtins.isinstance", "builtins.issubclass", "builtins.hasattr")

FLAG = re.compile(r"(.*_)?(alive|dead|state|status)(_now|_next)?|(is|was)_(live|living|alive|dead)")
FLAG_AS_A_FIELD = ("live", "living")  # as a bare name, it is more often the set of live cells
COUNT = re.compile(r"(^|_)(n|num|number|count|total|sum|neighbou?rs)_")
ASKS_OF_EACH = ("filter", "filterfalse", "sum", "any", "all")


@rule(
    "type-check",
    what="testing an object's type or class",
    why="asks it what it is",
    question="What would you tell it to do, once you knew?",
)
def type_check(node: ast.AST, code: Code) -> bool:
    asks = (
        isinstance(node, ast.MatchClass)
        or code.refers_to(node, *TYPE_TESTS)
        or (_is_a_type(node, code) and _is_compared_or_a_key(node, code))
    )
    return asks and not code.is_inside(node, "__eq__")


@rule(
    "state-flag",
    what="branching on, filtering by or adding up a flag such as alive, is_dead or state",
    why="decides on the cell's behalf",
    question="Who already knows the answer?",
)
def state_flag(node: ast.AST, code: Code) -> bool:
    return asks_a_flag(node, code) and node is not code.program.fact(the_one_factory)


@rule(
    "class-swap",
    what="changing an object's class",
    why="makes the class a flag",
    question="Does the next generation need the same object?",
)
def class_swap(node: ast.AST, code: Code) -> bool:
    match node:
        case ast.Attribute(attr="__class__", ctx=ast.Store()):
            return True
        case ast.Call(function, [*_, ast.Constant("__class__"), _]):
            return code.refers_to(function, "builtins.setattr") or last_name(node) == "__setattr__"
    return False


@rule(
    "no-polymorphism",
    what="a solution in which no two classes answer the same message",
    why="has nothing polymorphic in it",
    question="Which two things behave differently in the same situation?",
)
def no_polymorphism(node: ast.AST, code: Code) -> bool:
    if not code.program.is_entry_point(node):
        return False
    methods = code.program.methods
    return not any(len(classes) > 1 for name, classes in methods.items() if not is_dunder(name))


@rule(
    "branch",
    what="any if, ternary, match or filter",
    why="makes a choice that an object could make",
    question="Who could the two sides belong to?",
    strict=True,
)
def branch(node: ast.AST, code: Code) -> bool:
    return is_branch(node, code)


def _is_a_type(node: ast.AST, code: Code) -> bool:
    match node:
        case ast.Attribute(inner, "__name__" | "__qualname__"):
            return _is_a_type(inner, code)
        case ast.Attribute(attr="__class__", ctx=ast.Load()):
            return True
        case ast.Call(function, [_]):
            return code.refers_to(function, "builtins.type")
    return False


def _is_compared_or_a_key(node: ast.AST, code: Code) -> bool:
    match parent := code.parents.get(node):
        case ast.Tuple():
            return _is_compared_or_a_key(parent, code)
        case ast.Compare() | ast.Match():
            return True
        case ast.Subscript(slice=key) | ast.DictComp(key=key):
            return key is node
        case ast.Call(ast.Attribute(attr="get" | "setdefault" | "pop"), [key, *_]):
            return key is node
        case ast.Dict(keys=keys):
            return node in keys
    return False


def asks_a_flag(node: ast.AST, code: Code) -> bool:
    return any(_reads_a_flag(test, code) for test in _tests(node, code))


def the_one_factory(program: Program) -> ast.AST | None:
    """The first branch that only chooses a class, as in `Live() if alive else Dead()`.

    Cells have to be made from plain values somewhere, so one such branch is allowed.
    """
    for node, code in program.nodes():
        if isinstance(node, ast.If | ast.IfExp) and _only_chooses_a_class(node, code):
            return node
    return None


def _tests(node: ast.AST, code: Code) -> Iterator[ast.AST]:
    match node:
        case ast.If(test) | ast.IfExp(test) | ast.While(test):
            yield test
        case ast.Match(subject, cases):
            yield from (subject, *(case.guard for case in cases if case.guard))
        case _ if is_filter(node, code):
            yield node
        case ast.BoolOp() if not (supplies_a_default(node) or _is_part_of_a_test(node, code)):
            yield node
        case ast.Call(_, [first, *_]) if last_name(node) in ASKS_OF_EACH:
            yield from _asked_of_each(first, is_a_predicate=last_name(node).startswith("filter"))


def _asked_of_each(argument: ast.expr, *, is_a_predicate: bool) -> Iterator[ast.AST]:
    match argument:
        case ast.Lambda(body=question) | ast.GeneratorExp(question) | ast.ListComp(question):
            if not isinstance(question, ast.IfExp):  # a ternary is judged separately
                yield question
        case ast.Call(ast.Name("map"), [function, *_]):
            yield from _asked_of_each(function, is_a_predicate=True)
        case ast.Name() | ast.Attribute() if is_a_predicate:
            yield argument


def _is_part_of_a_test(node: ast.AST, code: Code) -> bool:
    """Whether this lies in a larger condition. If so, only the whole condition gets a remark."""
    parent = code.parents[node]
    if isinstance(parent, ast.BoolOp):
        return True
    if isinstance(parent, ast.UnaryOp):
        return is_filter(parent, code) or _is_part_of_a_test(parent, code)
    return node is getattr(parent, "test", None) and not isinstance(parent, ast.Assert)


def _reads_a_flag(node: ast.AST, code: Code) -> bool:
    """A name that is searched, counted or looped over is a collection, not a flag."""
    match node:
        case ast.Compare(left, [ast.In() | ast.NotIn()]):
            return _reads_a_flag(left, code)
        case ast.Call(ast.Name("len" | "sum")) | ast.comprehension():
            return False
    name = re.sub("(?<=[a-z])(?=[A-Z])", "_", last_name(node)).lower().strip("_")
    is_a_field = isinstance(node, ast.Attribute) and name in FLAG_AS_A_FIELD
    if (FLAG.fullmatch(name) or is_a_field) and not COUNT.search(name):
        return _identity(node, code) not in code.program.fact(_counts_and_collections)
    return any(_reads_a_flag(child, code) for child in ast.iter_child_nodes(node))


def _identity(node: ast.AST, code: Code) -> object:
    """A key that is equal for all uses of one thing.

    For a variable, it is the place where the variable is bound. For a field or a function, it is
    the name.
    """
    if isinstance(node, ast.Name):
        return code.binding(node) or node.id
    return f".{last_name(node)}"


def _counts_and_collections(program: Program) -> set[object]:
    return {_identity(used, code) for node, code in program.nodes() for used in _no_flags(node)}


def _no_flags(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(left, _, others) if compares_with_two_or_three(node):
            yield from (left, *others)
        case ast.Compare(_, [*_, ast.In() | ast.NotIn()], [*_, searched]):
            yield searched
        case ast.For(iter=held) | ast.comprehension(iter=held) | ast.Call(ast.Name("len"), [held]):
            yield held
        case ast.Assign(targets, value) if is_collection(value) or last_name(value) == "frozenset":
            yield from targets


def _only_chooses_a_class(branch: ast.If | ast.IfExp, code: Code) -> bool:
    test = branch.test
    subject = getattr(test, "operand", getattr(test, "left", test))
    if not (isinstance(subject, ast.Name) and asks_a_flag(branch, code)):
        return False
    if isinstance(branch, ast.IfExp):
        arms: list[ast.AST] = [branch.body, branch.orelse]
    else:
        siblings = getattr(code.parents[branch], "body", [])
        following = siblings[siblings.index(branch) + 1 :] if branch in siblings else []
        statements = branch.body + (branch.orelse or following)
        arms = [getattr(statement, "value", None) or statement for statement in statements]
    return len(arms) == 2 and all(_is_a_kind_of_cell(arm, code) for arm in arms)


def _is_a_kind_of_cell(node: ast.AST, code: Code) -> bool:
    """A class, a new instance of one, or a name for such an instance."""
    value = code.value(node)
    is_made_or_a_class = isinstance(value, ast.Call) or last_name(node) in code.program.classes
    return last_name(value)[:1].isupper() and is_made_or_a_class
