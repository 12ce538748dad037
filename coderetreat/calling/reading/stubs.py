"""Telling a function that is yet to be written from one that is written and wrong."""

import ast

from coderetreat.sources.syntax import Function, last_name

COPIERS = {"set", "frozenset", "list", "tuple", "dict", "copy", "deepcopy", "cls", "range"}


def is_empty(node: ast.AST | None) -> bool:
    """Only `pass`, `...` or `raise NotImplementedError`."""
    return isinstance(node, Function) and all(map(_does_nothing, node.body))


def is_stub(node: ast.AST | None) -> bool:
    """Empty, or giving back a constant, a blank collection or what it was given."""
    if not isinstance(node, Function):
        return False
    return all(_does_nothing(statement) or _holds_a_place(statement) for statement in node.body)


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
    return False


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
