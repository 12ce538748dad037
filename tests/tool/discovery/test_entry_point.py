"""Finding a pair's step by reading."""

import pytest

from coderetreat.catalogue.targets import find_target
from coderetreat.discovery.reading.entry_point import read_program
from tool.helpers import checked, run, write
from tool.loading import forgetting_their_modules, loaded  # noqa: F401
from tool.pairs import LIVE


@pytest.mark.parametrize(
    ("source", "entry_point"),
    [
        ("def next_state(alive, n): return n == 3", None),
        ("def next_generation(alive, neighbours): return neighbours == 3", None),
        ("def tick(live): return set()", "tick"),
        (LIVE.replace("next_generation", "onwards"), "onwards"),
        (
            LIVE.replace("next_generation", "tick") + "def play(w):\n  for _ in 'ab': w = tick(w)",
            "tick",
        ),
        (LIVE.replace("next_generation", "inner") + "def outer(w): return inner(w)", "outer"),
    ],
)
def test_the_entry_point_is_their_one_outermost_step_and_never_a_rule(source, entry_point):
    found = read_program(find_target(str(write("life.py", source)))).entry_point
    assert (found and found.name) == entry_point


def test_the_referee_takes_the_step_that_was_called_for_the_entry_point():
    """By reading, `update` looks like the step. Running shows that it is `onwards`."""
    source = LIVE.replace("next_generation(live)", "onwards(live: set)")
    source += "def update(scores):\n    for score in scores: score.rise()\n"
    write("life.py", source)
    result = checked("life.py", "--constraint", "no_primitives")
    assert (result["entry"], result["violations"]) == ("onwards", [])
    run("referee", "life.py", "--constraint", "no_primitives", status=1)
