import re
import shutil
import subprocess
from itertools import islice
from pathlib import Path

import pytest
from PIL import Image

from coderetreat.catalogue.kata_solutions import Kata
from coderetreat.life.patterns import pattern_start
from coderetreat.life.playing import (
    Camera,
    for_ever,
    leaping_if_it_never_repeats,
    until_it_repeats,
)
from coderetreat.life.worlds import Board, Box, moved
from tool.helpers import changed, run, run_json, write
from tool.pairs import GRID, LIVE, RULE

AT_100 = {
    "block": 4, "beehive": 6, "boat": 5, "blinker": 3, "toad": 6, "beacon": 8, "pulsar": 56,
    "pentadecathlon": 22, "glider": 5, "lwss": 9, "r-pentomino": 121, "diehard": 23, "acorn": 76,
    "gosper-gun": 63, "queen-bee": 90, "queen-bee-shuttle": 30,
}  # fmt: skip
LIFE = Kata("whole_board.adder")


def test_the_built_in_patterns():
    assert {name: len(LIFE.after(pattern_start(name).world, 100)) for name in AT_100} == AT_100


@pytest.mark.parametrize(
    ("arguments", "start", "period", "shift", "population"),
    [
        ("glider", 0, 4, [1, 1], 5),
        ("lwss", 0, 4, [-2, 0], 9),
        ("diehard", 130, 1, [0, 0], 0),
        ("r-pentomino --size 78x78", 754, 2, [0, 0], 107),
        ("glider --size 78x78", 156, 1, [0, 0], 4),
        ("--size 78x78", 202, 2, [0, 0], 30),
        ("glider --size 8x8 --edges wrap", 0, 32, [0, 0], 5),
        ("-", 9, 2, [0, 0], 12),
    ],
)
def test_it_stops_20_generations_after_a_repeat(arguments, start, period, shift, population):
    result = run_json("play", *arguments.split(), stdin="3o$bo!")
    assert result["repeat"] == {"from": start, "period": period, "shift": shift}
    assert (result["generation"], result["population"]) == (start + period + 20, population)


def test_it_gives_up_when_nobody_is_watching():
    *_, last = until_it_repeats(LIFE, pattern_start("acorn"), limit=30)
    assert (last.generation, last.repeat) == (30, None)


@pytest.mark.parametrize(
    ("name", "limit"), [("diehard", 130), ("diehard", 131), ("gosper-gun", 300)]
)
def test_leaping_ends_where_stepping_does(name, limit):
    *_, stepped = until_it_repeats(LIFE, pattern_start(name), limit)
    *_, leapt = leaping_if_it_never_repeats(LIFE, pattern_start(name), limit)
    assert leapt == stepped


def test_a_read_only_file_is_not_replaced():
    (mine := write("mine.rle", "mine")).chmod(0o444)
    assert "read-only" in run("play", "glider", "--output", mine, status=2).stderr
    assert mine.read_bytes() == b"mine"


def test_a_warning_does_not_spoil_the_json():
    done = run("play", "-", "--json", stdin="x = 3, y = 3\nbo$2bo")
    assert "cut short" in done.stderr
    assert done.stdout.startswith("{")


def test_a_glider_is_whole_after_2000_generations():
    result = run_json("play", "glider", "--generations", 2000)
    assert set(map(tuple, result["cells"])) == moved(pattern_start("glider").world, 500, 500)
    assert result["repeat"] is None


def test_piped_it_draws_the_four_marks():
    text = run("play", "-", "--generations", 1, stdin="3o$bo!").stdout
    assert text.splitlines()[:4] == ["generation 1, population 7", ".+.", "o#o", "+#+"]


def test_a_cell_that_should_have_died_is_not_said_to_have_three_neighbours():
    write("plus.cells", ".O.\nOOO\n.O.\n")
    never_dies = write("life.py", changed(LIVE, "return new", "return new | set(live)"))
    shown = run("play", "plus.cells", "--kata", never_dies, "--generations", "1").stdout
    assert "#!#" in shown
    assert "! survived with another count" in shown


def test_piped_the_window_is_bounded():
    text = run("play", "-", "--generations", 0, stdin="3o999999999$2o!").stdout
    assert "2 cells outside" in text
    assert len(text) < 10_000


def test_a_seed_repeats_a_random_board():
    one, same, other = (run_json("play", "random", "--seed", n, "--generations", 0) for n in "112")
    assert one == same != other
    assert 950 < one["population"] < 1200
    assert max(map(max, one["cells"])) == 79


@pytest.mark.parametrize("source", [GRID, LIVE, RULE], ids=["grid", "live", "rule"])
def test_it_plays_a_pairs_code(source):
    arguments = ("play", "glider", "--generations", 9)
    theirs = run_json(*arguments, "--kata", write("life.py", source), children=source == LIVE)
    assert theirs == run_json(*arguments)


def test_a_pair_is_never_left_to_take_a_model_answer_for_their_own_code():
    run("start", "--dir", ".")
    write("life.py", changed(LIVE, "n == 3 or", ""))
    line = re.search(
        r"(play .*)` \| Runs a pattern on your code", Path("README.md").read_text("utf-8")
    )
    assert "everything has died" in run(*line[1].split()).stdout
    assert "This plays a model answer" in run("play", "glider").stderr


def test_a_pairs_crash_is_a_message():
    write("life.py", changed(LIVE, "return new", "return 1 / 0"))
    done = run("play", "glider", "--kata", "life.py", status=1, children=True)
    assert "life.py:12" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("glidr", "Did you mean glider"),
        ("glider --size 4097x5", "4,096"),
        ("glider --size 2x9", "does not fit"),
        ("glider --size big", "WIDTHxHEIGHT"),
        ("glider --edges wrap", "--size"),
        ("glider --forever --generations 3", "--forever"),
        ("glider --output life.py", ".rle"),
        ("glider --output nowhere/a.rle", "no folder"),
        ("random --density nan", "no number"),
        ("random --size 4096x4096", "2,000,000"),
        (".", "Cannot use"),
    ],
)
def test_a_wrong_command_exits_2(arguments, message):
    assert message in run("play", *arguments.split(), status=2).stderr


def test_a_failed_write_leaves_the_old_file():
    old = write("far.cells", "mine")
    done = run("play", "-", "--generations", 0, "--output", old, stdin="o99999bo!", status=2)
    assert "RLE" in done.stderr
    assert old.read_bytes() == b"mine"
    assert list(Path().iterdir()) == [old]


def test_a_gif_has_a_frame_a_generation_in_four_colours():
    run("play", "r-pentomino", "--generations", 12, "--output", "run.gif")
    with Image.open("run.gif") as gif:
        assert gif.n_frames == 13
        gif.seek(12)
        assert len(gif.convert("RGB").getcolors()) == 4


@pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly is not installed")
@pytest.mark.parametrize("arguments", ["a.rle", "a.cells", "a.rle --size 30x21 --edges wrap"])
def test_golly_carries_on_from_our_files(arguments):
    file, *board = arguments.split()
    run("play", "acorn", "--generations", 60, "--output", file, *board)
    subprocess.run(["bgolly", "-m", "40", "-o", "b.rle", file], check=True, capture_output=True)
    ours = frozenset(map(tuple, run_json("play", "acorn", "--generations", 100, *board)["cells"]))
    assert Board(99, 99).centred(pattern_start("b.rle").world) == Board(99, 99).centred(ours)


def windows(name, generations):
    camera = Camera()
    frames = islice(for_ever(LIFE, pattern_start(name)), generations + 1)
    return [(frame.world, camera.aim(frame.world, None, 78, 38)) for frame in frames]


def test_the_view_stays_on_a_gun_as_its_gliders_leave():
    seen = windows("gosper-gun", 900)
    assert len({window for _, window in seen}) <= 2
    assert seen[-1][1].clip(seen[-1][0]) >= Box(0, 0, 36, 9).clip(seen[-1][0])


def test_the_view_follows_a_lone_glider():
    assert all(window.clip(world) == world for world, window in windows("glider", 400))
