"""Shortening pytest's report of a failure to fit a screen, while keeping the values compared."""

import os
import re
from collections.abc import Set
from pathlib import Path

from coderetreat.system.output_excerpt import LINES_SHOWN
from coderetreat.system.text import shortened

LINE, SCREENFUL = 70, 600  # characters
NOT_THEIRS = re.compile(r"^(\.\.|<|Hint:|Traceback:|ImportError while)|site-packages")


def excerpt(report: str, folder: Path) -> str:
    """The error and the pair's own lines of the traceback, without pytest's or importlib's."""
    kept, is_theirs = [], True
    for line in report.replace(f"{folder}{os.sep}", "").splitlines():
        if not line.startswith((" ", "E ")):
            path = line.partition(": in ")[0]
            is_theirs = not (NOT_THEIRS.search(path) or Path(path).is_absolute())
        if (is_theirs or line.startswith("E ")) and "Use -v to get" not in line:
            kept.append(shortened(line, 2 * SCREENFUL + LINE))
    if len(kept) > LINES_SHOWN:
        kept[LINES_SHOWN // 2 : -LINES_SHOWN // 2] = ["..."]
    return "\n".join(kept)


def compared_whole(operator: str, left: object, right: object) -> list[str] | None:
    """Lines that show both sides of a failed comparison in full.

    None if they would not fit a screen, in which case pytest shows its own shortened form.
    """
    one, other = _shown(left), _shown(right)
    if max(len(one), len(other)) > SCREENFUL:
        return None
    is_short = len(one + other) < LINE
    lines = [f"{one} {operator} {other}"]
    lines = lines if is_short else [f"left {operator} right", f"left:  {one}", f"right: {other}"]
    if operator == "==" and isinstance(left, Set) and isinstance(right, Set):
        extras = {"left": left - right, "right": right - left}
        lines += [f"only on the {side}: {_shown(items)}" for side, items in extras.items() if items]
    return lines


def _shown(value: object) -> str:
    try:
        if isinstance(value, set | frozenset) and value:
            return "{" + ", ".join(sorted(map(repr, value))) + "}"
        return repr(value)
    except Exception:  # the pair's own __repr__ may raise anything
        return object.__repr__(value)
