"""Telling a function that is yet to be written from one that is written and wrong."""

import ast

from coderetreat.sources.python import Function, last_name

COPIERS = {"set", "frozenset", "list", "tuple", "dict", "copy", "deepcopy", "cls", "type"}


def is_empty(node: ast.AST | None) -> bool:
    """Only `pass`, `...` or `raise NotImplementedError`."""
    return isinstance(node, Function) and all(map(_does_nothing, node.body))


def is_stub(node: ast.AST | None) -> bool:
    """Empty, or giving back a constant, a blank collection or what it was given."""
    if not isinstance(node, Function):
        return False
    return all(_does_nothing(each) or _hands_on_a_value(each) for each in node.body)


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None):
            return True
        case ast.Raise(ast.expr() as error):
            return last_name(error).startswith("NotImplemented")
    return False


def _hands_on_a_value(statement: ast.stmt) -> bool:
    match statement:
        case ast.Return(value) | ast.Assign(value=value) | ast.AnnAssign(value=value):
            return value is None or _computes_nothing(value)
    return False


def _computes_nothing(node: ast.expr) -> bool:
    match node:
        case ast.Constant() | ast.Name() | ast.UnaryOp(operand=ast.Constant()):
            return True
        case ast.Attribute(ast.Name()) | ast.Dict([]):
            return True
        case ast.Subscript(whole, ast.Slice(None, None)):
            return _computes_nothing(whole)
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return all(map(_computes_nothing, items))
        case ast.BinOp(ast.List() as row, ast.Mult()):
            return _computes_nothing(row)
        case ast.ListComp(item, [ast.comprehension(iter=over, ifs=[])]):  # a blank grid, or a copy
            return _computes_nothing(item) and (
                last_name(over) == "range" or _computes_nothing(over)
            )
        case ast.Call(function, arguments, keywords):
            name = last_name(function)
            only_holds = name in COPIERS or name[:1].isupper()
            is_chained = any(isinstance(inner, ast.Call) for inner in ast.walk(function))
            values = [*arguments, *(keyword.value for keyword in keywords)]
            is_plain = only_holds and (name == "type" or not is_chained)
            return is_plain and all(map(_computes_nothing, values))
    return False
