"""Recognising a class or static method that only builds an instance."""

import ast

from coderetreat.referee.code import Code, Program
from coderetreat.sources.syntax import Function, last_name


def is_named_constructor(function: Function, code: Code) -> bool:
    return function in code.program.fact(_named_constructors)


def _named_constructors(program: Program) -> set[ast.AST]:
    verdicts: dict[ast.AST, bool] = {}
    for node, code in program.nodes():
        function = code.function(node) if isinstance(node, ast.Return | ast.Yield) else None
        if isinstance(function, Function):
            builds = isinstance(node, ast.Return) and _is_an_instance(node.value, function, code)
            verdicts[function] = verdicts.get(function, True) and builds
    return {function for function, only_builds in verdicts.items() if only_builds}


def _is_an_instance(value: ast.AST | None, function: Function, code: Code) -> bool:
    owner, decorators = code.scope(function), set(map(last_name, function.decorator_list))
    if not (isinstance(owner, ast.ClassDef) and decorators & {"classmethod", "staticmethod"}):
        return False
    if value is None:
        return False
    own_names = {owner.name}
    parameters = function.args.posonlyargs + function.args.args
    if "classmethod" in decorators and parameters:
        own_names.add(parameters[0].arg)
    match code.value(value):
        case ast.IfExp(_, one, other):
            arms = (one, other)
            return all(
                isinstance(arm, ast.Call) and _is_an_instance(arm, function, code) for arm in arms
            )
        case ast.Call(ast.Name(name)):
            bases = getattr(code.program.classes.get(name), "bases", [])
            return name in own_names or owner.name in map(last_name, bases)
    return False
