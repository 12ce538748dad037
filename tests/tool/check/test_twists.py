"""What `check` says of code that has been given a twist."""

import pytest

from coderetreat.catalogue.kata_diffs import twist_answer
from tool.helpers import changed, checked, run, run_json, write
from tool.loading import forgetting_their_modules, loaded  # noqa: F401
from tool.pairs import GRID, LIVE

HEXAGONS = changed(
    changed(LIVE, "(-1, 1), (0, -1), (0, 1), (1, -1)", "(0, -1), (0, 1)"),
    "n == 3 or (n == 2 and cell in live)",
    "n in ((3, 4) if cell in live else (2,))",
)
ZOMBIES_ON_A_GRID = changed(GRID, "def next_gen", "def life") + """
class Yard:
    def __init__(self, rows): self.rows, self.graves = rows, set()
    def tick(self):
        new = life(self.rows)
        for r, row in enumerate(self.rows):
            for c, alive in enumerate(row):
                if alive and (r, c) in self.graves: new[r][c] = True
                if alive and not new[r][c]: self.graves.add((r, c))
        self.rows = new
"""  # fmt: skip


def test_code_that_plays_a_twist_is_told_so_and_passes_that_twists_specs():
    sources = {"hexagonal": HEXAGONS, "zombies": ZOMBIES_ON_A_GRID}
    for twist in ("coloured_cells", "three_dimensions"):
        sources[twist] = twist_answer("live_set", twist).after["__init__.py"]
    write("zombies/test_life.py", "from life import Yard\ndef test_it(): Yard([[True]]).tick()")
    folders = [write(f"{twist}/life.py", text).parent for twist, text in sources.items()]
    for twist, result in zip(sources, run_json("check", *folders, status=1), strict=True):
        assert (result["verdict"], result["diagnosis"]["id"]) == ("failed", "follows-a-twist")
        assert f"exactly the {twist} twist" in result["diagnosis"]["message"]
        assert checked(twist, "--twist", twist)["verdict"] == "passed"


def test_a_marked_twist_is_used_and_another_reading_of_it_never_fails():
    run("start", "--dir", "pair")
    run("twist", "hexagonal", cwd="pair")
    write("pair/life.py", HEXAGONS)
    assert checked("pair")["verdict"] == "passed"
    write("pair/life.py", changed(HEXAGONS, "x + dx", "x - dx"))
    result = checked("pair", status=1)
    assert (result["verdict"], result["diagnosis"]) == ("error", None)
    assert "proves no bug" in result["error"]
    assert "not met: the top right and bottom left cells" in run("check", "pair", status=1).stdout
    write("pair/life.py", changed(HEXAGONS, "(3, 4)", "range(5)"))
    assert "not met: a live cell lives on with" in run("check", "pair", status=1).stdout


def test_zombies_may_be_a_run_of_generations():
    files = twist_answer("live_set", "zombies").after
    write("pair/life.py", files["__init__.py"] + files["adapter.py"].replace("from . import", "#"))
    result = checked("pair", "--twist", "zombies", children=True)
    assert (result["verdict"], result["entry"]) == ("passed", "generations")


WRAPPING_GRID = changed(
    changed(GRID, "if 0 <= r + dr < len(grid) and 0 <= c + dc < len(grid[0])", "if True"),
    "grid[r + dr][c + dc]",
    "grid[(r + dr) % len(grid)][(c + dc) % len(grid[0])]",
)
WRAPPING_SET = twist_answer("live_set", "wrap_around").after["__init__.py"]


@pytest.mark.parametrize(
    ("file", "source", "verdict"),
    [
        ("life.py", WRAPPING_GRID, "passed"),
        ("life.py", WRAPPING_GRID.replace("next_gen", "tick"), "passed"),
        ("life.py", WRAPPING_SET, "passed"),
        ("adapter.py", WRAPPING_SET, "passed"),
        (
            "adapter.py",
            changed(WRAPPING_SET, "x % width, y % height", "x % height, y % width"),
            "error",
        ),
        ("life.py", GRID, "error"),
        ("life.py", LIVE, "error"),  # the tool could wrap it, but that would not be their doing
        ("adapter.py", LIVE, "error"),
    ],
    ids=range(8),
)
def test_only_code_that_wraps_by_itself_passes_wrap_around(file, source, verdict):
    write(f"pair/{file}", source)
    result = checked("pair", "--twist", "wrap_around", status=int(verdict != "passed"))
    assert (result["verdict"], result["failed"] > 0) == (verdict, verdict != "passed")


def test_under_a_twist_a_kata_is_its_twisted_answer():
    twisted, sitting_out = run_json(
        "compare", "no_conditionals", "whole_board", "--twist", "zombies"
    )
    assert (twisted["verdict"], twisted["entry"]) == ("passed", "generations")
    assert sitting_out["change"] is None


def test_a_rule_alone_is_told_that_a_twist_needs_a_whole_world():
    write("life.py", "def next_state(state, n): return n == 3 or (state and n == 2)")
    assert "need a step for a whole world" in checked(".", "--twist=zombies", status=1)["error"]
