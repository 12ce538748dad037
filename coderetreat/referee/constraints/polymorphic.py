"""Objects decide for themselves. Nobody asks one what it is."""

import ast

from coderetreat.referee.branches import is_branch
from coderetreat.referee.code import Code
from coderetreat.referee.flags import asks_a_flag, the_one_factory
from coderetreat.referee.rules import rule
from coderetreat.referee.syntax import is_dunder
from coderetreat.sources.syntax import last_name

TYPE_TESTS = ("builtins.isinstance", "builtins.issubclass", "builtins.hasattr")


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
    if not code.program.is_door(node):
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
