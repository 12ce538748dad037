"""Works out whether an IndexError was one past the end, since the error does not give its index."""

import ast
import sys
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from types import CodeType

FREE_TOOL_ID = 4  # not one of those kept for debuggers, coverage and profilers
VARIABLES = "variables when first raised"  # a key in the error's own dictionary


@cache
def start_noting_variables() -> None:
    """From Python 3.12, a comprehension's variables are gone by the time its error is caught."""
    if sys.version_info >= (3, 12):

        def note(code: CodeType, instruction: int, error: BaseException) -> None:
            if isinstance(error, IndexError) and VARIABLES not in vars(error):
                vars(error)[VARIABLES] = dict(sys._getframe(1).f_locals)

        raised = sys.monitoring.events.RAISE
        sys.monitoring.use_tool_id(FREE_TOOL_ID, "coderetreat")
        sys.monitoring.register_callback(FREE_TOOL_ID, raised, note)
        sys.monitoring.set_events(FREE_TOOL_ID, raised)


def overrun_length(error: IndexError) -> int | None:
    """The length of the sequence, if the index was the first one beyond it."""
    innermost = error.__traceback__
    while innermost and innermost.tb_next:
        innermost = innermost.tb_next
    if innermost is None:
        return None
    frame = innermost.tb_frame
    try:
        operands = _operands(frame.f_code, innermost.tb_lasti)
        variables = vars(error).get(VARIABLES) or dict(frame.f_locals)
        sequence, index = eval(operands or "", frame.f_globals | variables)
        if isinstance(index, tuple):  # into an array
            axes = list(zip(index, sequence.shape, strict=False))
        else:
            axes = [(index, len(sequence))]
        return next((int(length) for position, length in axes if position == length), None)
    except Exception:  # it is their expression, and may raise anything
        return None


@lru_cache(maxsize=256)
def _operands(code: CodeType, instruction: int) -> CodeType | None:
    """`(a, b)` for the `a[b]` at this instruction, unless working it out again would call code."""
    position = next(islice(code.co_positions(), instruction // 2, None))
    for node in ast.walk(ast.parse(Path(code.co_filename).read_bytes())):
        if isinstance(node, ast.Subscript) and position == _position(node):
            calls = {
                ast.unparse(part.func) for part in ast.walk(node) if isinstance(part, ast.Call)
            }
            pair = f"({ast.unparse(node.value)}, ({ast.unparse(node.slice)}))"
            return compile(pair, "<index>", "eval") if calls <= {"len", "min", "max"} else None
    return None


def _position(node: ast.expr) -> tuple[int | None, ...]:
    return node.lineno, node.end_lineno, node.col_offset, node.end_col_offset
