"""Telling a flag, such as `alive`, from a count or a collection with a similar name."""

import ast
import re
from collections.abc import Iterator

from coderetreat.referee.branches import is_filter
from coderetreat.referee.code import Code, Program
from coderetreat.referee.syntax import is_collection, supplies_a_default
from coderetreat.sources.syntax import last_name

FLAG = re.compile(r"(.*_)?(alive|dead|state|status)(_now|_next)?|(is|was)_(live|living|alive|dead)")
FLAG_AS_A_FIELD = ("live", "living")  # as a bare name, it is more often the set of live cells
COUNT = re.compile(r"(^|_)(n|num|number|count|total|sum|neighbou?rs)_")
ASKS_OF_EACH = ("filter", "filterfalse", "sum", "any", "all")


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
        case ast.Compare(left, operators, others):
            operands = [left, *others]
            if any(map(_holds_two_or_three, operands)):
                yield from operands
            elif isinstance(operators[-1], ast.In | ast.NotIn):
                yield others[-1]
        case ast.For(iter=held) | ast.comprehension(iter=held) | ast.Call(ast.Name("len"), [held]):
            yield held
        case ast.Assign(targets, value) if is_collection(value) or last_name(value) == "frozenset":
            yield from targets


def _holds_two_or_three(operand: ast.expr) -> bool:
    items = getattr(operand, "elts", [operand])
    return any(isinstance(item, ast.Constant) and item.value in (2, 3) for item in items)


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
        arms = [getattr(statement, "value", statement) for statement in statements]
    return len(arms) == 2 and all(_is_a_kind_of_cell(arm, code) for arm in arms)


def _is_a_kind_of_cell(node: ast.AST | None, code: Code) -> bool:
    """A class, a new instance of one, or a name for such an instance."""
    return (
        node is not None
        and last_name(code.value(node))[:1].isupper()
        and (isinstance(code.value(node), ast.Call) or last_name(node) in code.program.classes)
    )
