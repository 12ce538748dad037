"""A day's lunch and its limits, and making it again after an edit."""

import shlex
from pathlib import Path

import pytest

from coderetreat.publishing.plan import plan_text
from coderetreat.publishing.plan_reading import read_plan
from tool.helpers import run, write


@pytest.mark.parametrize(
    ("breaks", "names"),
    [
        ((30, 30, 30), ["Break", "Lunch", "Break"]),
        ((5, 45, 60), ["Break", "Break", "Lunch"]),
        ((5, 60, 30), ["Break", "Lunch", "Break"]),
        ((30, 5, 5), ["Break", "Break", "Break"]),
    ],
)
def test_a_day_has_one_lunch_at_most(breaks, names):
    text = 'start = "09:00"\n' + "".join(f"[[session]]\nbreak = {length}\n" for length in breaks)
    rows = read_plan(text.encode(), "plan.toml").timetable
    assert [row.what for row in rows if row.is_a_break] == names


@pytest.mark.parametrize("name", ["beginners", "regulars"])
def test_a_full_day_has_its_lunch(name):
    rows = read_plan(plan_text(name), name).timetable
    assert [row.what for row in rows].count("Lunch") == 1


@pytest.mark.parametrize("folder", [[], ["--dir", "my day"]])
def test_the_line_to_run_after_editing_reads_the_edits(folder):
    said = run("day", write("my plan.toml", "[[session]]\n"), *folder).stdout
    write("my plan.toml", 'title = "Edited"\n[[session]]\n')
    run("day", *shlex.split(said.partition("After editing:")[2].partition(" day ")[2]))
    assert "Edited" in Path(folder[-1] if folder else "day", "slides.html").read_text("utf-8")


@pytest.mark.parametrize("sessions", [51, 2001, 200_000])
def test_a_plan_past_the_limit_is_refused(sessions):
    refusal = run("day", write("long.toml", "[[session]]\n" * sessions), status=2).stderr
    assert "A plan may have 50 sessions" in refusal
    assert not Path("day").exists()
