"""No storage for dead cells."""

import ast
from functools import lru_cache

from coderetreat.referee.code import Code, Program
from coderetreat.referee.rules import rule
from coderetreat.sources.syntax import last_name

ARRAY_MAKERS = [f"numpy.{name}" for name in ("zeros", "ones", "empty", "full")]
DRAWS = ("random", "randint", "randrange", "choice", "choices", "getrandbits", "uniform", "rand")
STATE_NAMES = ("dead", "alive", "live", "empty")


@rule(
    "grid",
    what="an array, nested list or map with a place for every cell",
    why="has edges, and the plane has none",
    question="What would it hold for two patterns a billion cells apart?",
)
def grid(node: ast.AST, code: Code) -> bool:
    if not _is_storage(node, code):
        return False
    around = [outer for outer in code.ancestors(node) if isinstance(outer, ast.expr)]
    if any(is_rule_table(part, code) for part in (node, *around)):
        return False
    return not any(_is_storage(part, code) for part in around)  # only the outermost gets a remark


@rule(
    "grid-indexing",
    what="looking a cell up by row and column (a[r][c])",
    why="needs a row and a column to exist for it",
    question="What happens at row -1?",
)
def grid_indexing(node: ast.AST, code: Code) -> bool:
    match node:
        case ast.Subscript(ast.Subscript(table, row), column):
            is_rules = is_rule_table(table, code) or last_name(table) in rule_table_names(code)
            return _varies(row) and _varies(column) and not is_rules and not _is_canvas(table, code)
    return False


def _varies(index: ast.expr) -> bool:
    match index:
        case ast.Constant() | ast.Slice() | ast.UnaryOp(operand=ast.Constant()):
            return False
        case ast.Name(name):
            return not name.isupper()  # a named constant
    return True


def _is_storage(node: ast.AST, code: Code) -> bool:
    match node:
        case ast.List(rows) | ast.Tuple(rows) if rows:
            return all(_is_row(row, code) for row in rows)
        case ast.ListComp(ast.ListComp(cell, [inner]), [outer]) if _is_random(cell):
            return _spans_a_board([outer.iter, inner.iter], code)
        case ast.ListComp(ast.ListComp(cell)):
            return _is_state(cell, code)
        case ast.ListComp(ast.BinOp() as row):
            return _is_repeated_state(row, code)
        case ast.BinOp(op=ast.Mult()):
            return _is_repeated_state(node, code) and not _is_part_of_a_rule_row(node, code)
        case ast.DictComp(value=ast.expr() as cell, generators=clauses):  # {**d for ...} has none
            is_a_state = _is_constant(cell) or _is_random(cell)
            return is_a_state and _spans_a_board([clause.iter for clause in clauses], code)
        case ast.Call(ast.Attribute(attr="fromkeys"), [keys, *_]):
            clauses = getattr(keys, "generators", [])
            return _spans_a_board([clause.iter for clause in clauses] or [keys], code)
        case ast.Assign([ast.Subscript(slice=ast.Tuple())], cell) if _is_constant(cell):
            return _fills_a_board(node, code)
        case ast.Call(function, arguments, keywords) if code.refers_to(function, *ARRAY_MAKERS):
            shapes = arguments[:1] + [
                keyword.value for keyword in keywords if keyword.arg == "shape"
            ]
            return any(map(_is_board_sized, shapes))
    return False


def _is_row(node: ast.expr, code: Code) -> bool:
    match node:
        case ast.List([ast.Constant(x), ast.Constant()]) | ast.Tuple([ast.Constant(x), _]):
            return isinstance(x, bool) and isinstance(node, ast.List)  # else it is a position
        case ast.List(cells) | ast.Tuple(cells) if len(cells) > 1:
            return all(_is_constant(cell) and _is_state(cell, code) for cell in cells)
    return False


def _is_constant(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) or last_name(node).lower() in STATE_NAMES


def _is_random(cell: ast.expr) -> bool:
    """Whether this is a random state: it makes one random choice. Two would be an x and a y."""
    calls = [node for node in ast.walk(cell) if isinstance(node, ast.Call)]
    return sum(last_name(call) in DRAWS for call in calls) == 1


def _is_state(node: ast.AST, code: Code) -> bool:
    match node:
        case ast.Constant(str(mark)):
            return len(mark) == 1 and not _is_drawing(node, code)
        case ast.Constant(value):
            return value in (0, 1, None)
        case ast.IfExp():
            return _is_state(node.body, code) and _is_state(node.orelse, code)
        case ast.Call(ast.Name("int" | "bool"), [inner]):
            return _is_state(inner, code)
        case ast.Call(ast.Name(name), arguments) if name.endswith("Cell"):
            # Not Cell(x, y), which is a position.
            return all(_is_state(argument, code) for argument in arguments)
    return isinstance(node, ast.Compare) or _is_constant(node)


def _is_repeated_state(node: ast.AST, code: Code) -> bool:
    match node:
        case ast.BinOp(ast.List([item]), ast.Mult()) | ast.BinOp(_, ast.Mult(), ast.List([item])):
            return _is_state(item, code) or _is_repeated_state(item, code)
    return False


def _is_part_of_a_rule_row(node: ast.AST, code: Code) -> bool:
    while isinstance(code.parents.get(node), ast.BinOp):
        node = code.parents[node]
    return length(node) == 9


def _is_drawing(node: ast.AST, code: Code) -> bool:
    function = code.function(node)
    return function in code.program.fact(_functions_that_draw)


def _functions_that_draw(program: Program) -> set[ast.AST]:
    drawing: set[ast.AST] = set()
    for node, code in program.nodes():
        if last_name(node) in ("join", "print"):
            drawing.update(code.ancestors(node))
    return drawing


def _is_canvas(table: ast.expr, code: Code) -> bool:
    marks = (node for node in ast.walk(code.value(table)) if isinstance(node, ast.Constant))
    return _is_drawing(table, code) and any(isinstance(mark.value, str) for mark in marks)


def _fills_a_board(statement: ast.AST, code: Code) -> bool:
    loops: list[ast.expr] = []
    while isinstance(parent := code.parents.get(statement), ast.For):
        loops.insert(0, parent.iter)
        statement = parent
    return _spans_a_board(loops, code)


def _spans_a_board(iterables: list[ast.expr], code: Code) -> bool:
    match iterables:
        case [ast.Call(function, ranges, keywords)] if code.refers_to(
            function, "itertools.product"
        ):
            return _spans_a_board(ranges * (1 + len(keywords)), code)
        case [ast.Call(ast.Name("range")) as one, ast.Call(ast.Name("range")) as other]:
            are_offsets = ast.unparse(one) == ast.unparse(other) == "range(-1, 2)"
            return not are_offsets and {length(one), length(other)} != {2, 9}
    return False


def _is_board_sized(shape: ast.expr) -> bool:
    match shape:
        case ast.Constant(int(size)):
            return size > 9
        case ast.Tuple([_, ast.Constant(2)]) | ast.Tuple([ast.Constant(2), ast.Constant(9)]):
            return False  # a list of positions, or the rule table
        case ast.Call(ast.Name("len")):
            return False
    return True


def is_rule_table(node: ast.AST, code: Code) -> bool:
    match node:
        case ast.Dict(keys=[_, _]):  # one entry for live and one for dead
            return True
        case ast.Call(
            ast.Attribute(attr="array") | ast.Name("array" | "tuple" | "list"), [rows, *_]
        ):
            return is_rule_table(rows, code)
        case ast.List(rows) | ast.Tuple(rows) | ast.BinOp(ast.List(rows), ast.Mult()):
            widths = {length(code.value(row)) for row in rows}
        case ast.ListComp(row) | ast.GeneratorExp(row):
            widths = {length(row)}
        case _:
            return False
    return (length(node), widths) in ((2, {9}), (9, {2}))


@lru_cache(maxsize=1)  # asked once for each lookup in a file
def rule_table_names(code: Code) -> set[str]:
    """The names of the rule tables in all files, and any names that this file imports them as."""
    names = code.program.fact(_names_given_to_tables)
    aliases = (node for node in code.nodes if isinstance(node, ast.alias) and node.name in names)
    return (names | {alias.asname or alias.name for alias in aliases}) - {""}


def _names_given_to_tables(program: Program) -> set[str]:
    names: set[str] = set()
    for node, code in program.nodes():
        match node:
            case ast.Assign(targets, value) if is_rule_table(value, code):
                names.update(map(last_name, targets))
            case ast.AnnAssign(target, value=ast.expr() as value) if is_rule_table(value, code):
                names.add(last_name(target))
    return names


def length(node: ast.AST) -> int | None:
    """How many items the expression has, or None if that cannot be told without running it."""
    match node:
        case ast.List(items) | ast.Tuple(items):
            return len(items)
        case ast.Call(ast.Name("range"), [ast.Constant(int(stop))]):
            return stop
        case ast.Call(ast.Name("range"), [ast.Constant(0), ast.Constant(int(stop))]):
            return stop
        case ast.Call(ast.Name("tuple" | "list"), [inner]):
            return length(inner)
        case ast.ListComp(generators=[clause]) | ast.GeneratorExp(generators=[clause]):
            return length(clause.iter)
        case ast.BinOp(repeated, ast.Mult(), ast.Constant(int(times))):
            once = length(repeated)
            return None if once is None else once * times
        case ast.BinOp(ast.Constant(int()) as factor, ast.Mult(), repeated):
            return length(ast.BinOp(repeated, ast.Mult(), factor))
        case ast.BinOp(left, ast.Add(), right):
            one, other = length(left), length(right)
            if not one:
                return one
            return one + other if other else other
    return None
