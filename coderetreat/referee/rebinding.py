"""Finding names that are given a second value.

A name that is assigned once in each arm of an `if` has only one value in any run. So each path
through the code is followed separately.
"""

import ast
from collections import ChainMap
from collections.abc import Iterable, Sequence
from functools import lru_cache

from coderetreat.referee.code import Code
from coderetreat.referee.syntax import Scope, always_leaves, bound_name
from coderetreat.sources.syntax import Function, last_name

Names = ChainMap[str, None]  # each arm of a branch adds a layer, so that nothing is copied


@lru_cache(maxsize=1)  # asked once for each node of a file
def rebindings(code: Code) -> set[ast.AST]:
    again: set[ast.AST] = set()

    def follow(nodes: Iterable[ast.AST], bound: Names) -> Names:
        for node in nodes:
            if (name := bound_name(node)) and not _is_overload(node):
                if name in bound and not _is_free(node, name):
                    again.add(node)
                bound[name] = None
            bound = descend(node, bound)
        return bound

    def either(arms: Iterable[tuple[Sequence[ast.AST], list[ast.stmt]]], bound: Names) -> Names:
        ends = [(follow([*head, *body], bound.new_child()), body) for head, body in arms]
        for names, body in ends:
            if not always_leaves(body):
                bound.update(names.maps[0])
        return bound

    def descend(node: ast.AST, bound: Names) -> Names:
        match node:
            case ast.If():
                return either([([], node.body), ([], node.orelse)], follow([node.test], bound))
            case ast.IfExp():
                return either([([node.body], []), ([node.orelse], [])], follow([node.test], bound))
            case ast.Match():
                arms = [([case], case.body) for case in node.cases]
                return either(arms, follow([node.subject], bound))
            case ast.match_case():
                return follow(filter(None, [node.pattern, node.guard]), bound)
            case ast.MatchOr():
                return either([([pattern], []) for pattern in node.patterns], bound)
            case ast.Try() | ast.TryStar():
                handled = [((), handler.body) for handler in node.handlers]
                bound = either([([], node.body + node.orelse), *handled], bound)
                return follow(node.finalbody, bound)
            case ast.AnnAssign(value=None):
                return bound
        return bound if isinstance(node, Scope) else follow(ast.iter_child_nodes(node), bound)

    for scope in code.nodes:
        if isinstance(scope, Scope):
            follow(ast.iter_child_nodes(scope), ChainMap())
    return again


def _is_overload(node: ast.AST) -> bool:
    return isinstance(node, Function) and "overload" in map(last_name, node.decorator_list)


def _is_free(node: ast.AST, name: str) -> bool:
    """Whether the name may be bound again: `_`, an import, or a decorated function.

    `import a.b` may follow `import a.c`, and a property's setter has the name of its getter.
    """
    is_decorated = isinstance(node, Function) and bool(node.decorator_list)
    return name == "_" or isinstance(node, ast.alias) or is_decorated
