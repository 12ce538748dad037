from pathlib import Path

import pytest

from coderetreat.adapters.solutions import Contract, by_contract
from coderetreat.adapters.their_code import TheirCode
from coderetreat.diagnosis.known_bugs import diagnose
from coderetreat.diagnosis.probes import probe_widely
from coderetreat.diagnosis.shrinking import smallest_failure
from tool.helpers import changed, write
from tool.pairs import GRID, LIVE, RULE

FRESH = "[[False] * width for _ in range(height)]"
BOUNDS = "0 <= r + dr < len(grid) and 0 <= c + dc < len(grid[0])"
LOOPS = "for r in range(height):\n        for c in range(width):"
INNER = "for r in range(1, height - 1):\n        for c in range(1, width - 1):"
ROW_SUM = "total += grid[r + dr][c + dc]"
WRAP = (BOUNDS, "True", "[r + dr][c + dc]", "[(r + dr) % len(grid)][(c + dc) % len(grid[0])]")
IN_PLACE = (
    "new = set()",
    "new = live = set(live)",
    "add(cell)",
    "add(cell)\n        else: new.discard(cell)",
)
EDGE = "for dx, dy in STEPS"

BUGS = [
    ("wrong-rule", GRID, "n == 3 or", "n in (3, 6) or"),
    ("wrong-rule", GRID, "n == 3 or", "n in (0, 3) or"),
    ("wrong-rule", LIVE, "n == 2 and", "n >= 2 and"),
    ("wrong-rule", LIVE, "return new", "return new & live"),
    ("counts-itself", GRID, "(0, -1), ", "(0, -1), (0, 0), "),
    ("counts-itself", LIVE, "(0, -1), ", "(0, -1), (0, 0), "),
    ("misses-neighbours", GRID, "(1, -1), ", ""),
    ("misses-neighbours", GRID, "(1, -1), ", "(1, 1), "),
    ("misses-neighbours", LIVE, "(-1, 0), ", ""),
    ("misses-neighbours", LIVE, EDGE, EDGE + " if not (dx and dy)"),
    ("misses-neighbours", LIVE, EDGE, EDGE + " if dx < 1 and dy < 1"),
    ("updates-in-place", GRID, FRESH, "grid"),
    ("updates-in-place", GRID, FRESH, "grid[:]", "range(width)", "reversed(range(width))"),
    (
        "updates-in-place",
        GRID,
        FRESH,
        "grid",
        LOOPS,
        "for c in range(width):\n        for r in range(height):",
    ),
    ("updates-in-place", GRID, "= n == 3", "= grid[r][c] = n == 3", "return new", "return None"),
    ("updates-in-place", LIVE, *IN_PLACE),
    ("negative-index-wraps", GRID, BOUNDS, "r + dr < len(grid) and c + dc < len(grid[0])"),
    (
        "negative-index-wraps",
        GRID,
        f"if {BOUNDS}:",
        "try:",
        ROW_SUM,
        ROW_SUM + "\n        except IndexError: pass",
    ),
    ("wraps-around", GRID, *WRAP),
    ("skips-border", GRID, LOOPS, INNER),
    ("skips-border", GRID, LOOPS, INNER, FRESH, "[row[:] for row in grid]"),
    ("aliased-rows", GRID, FRESH, "[[False] * width] * height"),
    ("aliased-rows", GRID, FRESH, "[[False] * width] * height", "new[r][c] =", "new[r][c] |="),
    ("swaps-axes", GRID, "new[r][c]", "new[c][r]"),
    ("swaps-axes", GRID, "return new", "return list(zip(*new))"),
    ("swaps-axes", GRID, "n = count(grid, r, c)", "n = count(grid, c, r)"),
    ("swaps-axes", GRID, "height, width =", "width, height ="),
    ("swaps-axes", LIVE, "add(cell)", "add(cell[::-1])"),
    ("swaps-axes", LIVE, "(x + dx, y + dy)", "(y + dy, x + dx)"),
    ("loses-negative-coordinates", LIVE, EDGE, EDGE + " if x + dx >= 0 and y + dy >= 0"),
    ("loses-negative-coordinates", LIVE, "return new", "return {c for c in new if min(c) >= 0}"),
    (
        "loses-negative-coordinates",
        LIVE,
        "return new",
        "1 / all(min(c) >= 0 for c in live); return {c for c in new if min(c) >= 0}",
    ),
    ("changes-its-input", LIVE, "return new", "live.clear(); return new"),
    ("changes-its-input", GRID, "return new", "grid[:] = new; return new"),
    (None, GRID, "n == 3 or", "n in (3, 6) or", *WRAP),
    (None, GRID, "0 <= r + dr", "0 < r + dr"),
    (None, GRID, "(0, -1), ", "(0, -1), (0, -1), "),
    ("reads-past-the-edge", GRID, BOUNDS, "True"),
    (None, GRID, FRESH, "[]"),
    (
        "rows-run-together",
        GRID,
        BOUNDS,
        "0 <= (i := (r + dr) * len(grid[0]) + c + dc) < len(flat)",
        "total = 0",
        "total, flat = 0, sum(grid, [])",
        "grid[r + dr][c + dc]",
        "flat[i]",
    ),
    ("plane-has-a-limit", LIVE, "return new", "return {c for c in new if abs(c[1]) < 500}"),
    ("wrong-on-its-own-output", GRID, "return new", "return [[2 * c for c in row] for row in new]"),
    ("assumes-square-board", GRID, "len(grid), len(grid[0])", "len(grid), len(grid)"),
    (None, LIVE, "return new", "return {(x + 1, y) for x, y in new}"),
    (None, LIVE, "return new", "return sorted(new)[:12]"),
    (None, LIVE, "(0, -1), ", "(0, -1), (0, 2), "),
    (None, GRID),
    (None, GRID, "return new", "grid[:] = new"),
    (None, LIVE),
]


def solution_of(source, *edits, wraps=False):
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        source = changed(source, old, new)
    names = {}
    exec(compile(source, write("life.py", source).resolve(), "exec"), names)
    contract = next(each for each in Contract if each in names)
    return by_contract(contract, names[contract], TheirCode(Path.cwd(), "life"), wraps=wraps)


def diagnosis_of(*bug, wraps=False):
    solution = solution_of(*bug, wraps=wraps)
    return diagnose(solution, probe_widely(solution))


@pytest.mark.parametrize("bug", BUGS, ids=lambda bug: str(bug[0]))
def test_a_bug_is_named_only_when_every_probe_agrees(bug):
    diagnosis = diagnosis_of(*bug[1:])
    assert (diagnosis and diagnosis.id) == bug[0]


def test_a_wrong_rule_is_spelt_out_with_the_rule_it_breaks():
    message = diagnosis_of(GRID, "n == 3 or", "n in (3, 6) or").message
    assert "B36/S236" in message
    assert "reproduction" in message
    assert "underpopulation" not in message


def test_the_missing_neighbour_is_drawn():
    assert diagnosis_of(GRID, "(1, -1), ", "").message.endswith("O O O\n  O . O\n  x O O")


def test_on_a_grid_that_is_meant_to_wrap_other_bugs_are_still_named():
    assert diagnosis_of(GRID, *WRAP, wraps=True) is None
    assert diagnosis_of(GRID, *WRAP, FRESH, "grid", wraps=True).id == "updates-in-place"


def test_the_smallest_failing_world_has_no_cell_to_spare():
    solution = solution_of(LIVE, "return new", "return new & live")
    rows = smallest_failure(solution, probe_widely(solution)).splitlines()[2:-2]
    assert sum(row.split()[0].count("O") for row in rows) == 3


@pytest.mark.parametrize(
    ("bug", "words"),
    [
        ((LIVE, "new = set()", "new = set(); max(live)"), "crashes on the empty world"),
        ((LIVE, "if n == 3", "if 1 / (n - 4) and n == 3"), "make it crash"),
        (
            (
                RULE,
                "neighbours == 3",
                "[0] * 3 + [1, 0, 0, 0, 0])[neighbours]",
                "return ",
                "return (",
            ),
            "8 neighbours",
        ),
    ],
)
def test_a_crash_shows_the_smallest_input(bug, words):
    solution = solution_of(*bug)
    text = smallest_failure(solution, probe_widely(solution))
    assert words in text
    assert text.count("O") <= 5
