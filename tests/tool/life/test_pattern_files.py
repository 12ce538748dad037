import gzip
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coderetreat.life.pattern_formats import as_plaintext, as_rle
from coderetreat.life.patterns import MOST_BYTES, pattern_start, read_pattern
from coderetreat.life.pictures import picture
from coderetreat.life.worlds import Board, Box, moved
from coderetreat.system.errors import InputError

GLIDER = picture(".O. ..O OOO")
GLIDERS = [
    "#N Glider\n#C a ! and 3o$\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    "X=1,Y=1,RULE=s23/b3\n.A$2.x$y z o! and then some words",
    "#r 23/3\n#Pretty\nbo$2b\n#C inside\no$3\no",
    "x = 3, y = 3, rule = Life\nbo$2bo$3o\n!",
    "!Name: glider\n\n.O\n..O\nOOO",
    "_#_\n__#\n###",
    " *\n  *\n***",
    "010\n001\n111",
    "-x-\n--x\nxxx",
    "0 1 0\n0 0 1\n1 1 1",
    ".  *\n.  .  *\n*  *  *",
    "0,1,0\n0,0,1\n1,1,1",
    ",1,\n,,1\n1,1,1",
    "0\t1\t0\n0\t0\t1\n1\t1\t1",
    "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
    "x = [\n  [False, True, False],  # top\n  [False, False, True],\n  [True, True, True],\n]",
    "[[0 1 0]\n [0 0 1]\n [1 1 1]]",
    "[['.', '*'], ['.', '.', '*'], ['*', '*', '*']]",
    '[".#.", "..#", "###"]',
    "1 0\n2 1\n0 2\n1 2\n2 2",
    "{(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}",
    "#Life 1.05\n#D words\n#R 23/3\n#P\n.*\n\n..*\n#P 0 2\n***",
    "#Life 1.06\n1 0\n2\t1\n0 2\n1 2\n+2 2\n2 2",
]
SAVED = {
    "plain": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode() + b"\r\n\x1a",
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "doubled cr": lambda text: text.replace("\n", "\r\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
    "indented": lambda text: ("\n\n  " + text.replace("\n", " \n  ") + "\n\n").encode(),
    "tabbed": lambda text: ("\t" + text.replace("\n", "\t\n\t")).encode(),
}


def read(data):
    return read_pattern(io.BytesIO(data if isinstance(data, bytes) else data.encode()), "file")


@pytest.mark.parametrize("how", SAVED)
def test_every_format_however_it_was_saved(how):
    assert [read(SAVED[how](text)).cells for text in GLIDERS] == [GLIDER] * len(GLIDERS)


@pytest.mark.parametrize(
    ("data", "cells"),
    [
        ("0 1\n1 0", {(1, 0), (0, 1)}),
        ("-1 0\n0 0", {(-1, 0), (0, 0)}),
        ("* *\n * ", {(0, 0), (2, 0), (1, 1)}),
        ("1 1 1", {(0, 0), (1, 0), (2, 0)}),
        ("o3$o!", {(0, 0), (0, 3)}),
        ("2bbboo$$2$o!", {(4, 0), (5, 0), (0, 4)}),
        ("!a\n\nO\n!b\nO", {(0, 0), (0, 1)}),
        ("x=1,y=1\n1\n2bo!", {(12, 0)}),
        ("#CXRLE Pos=-5,7 Gen=9\nx = 1, y = 1\no!", {(-5, 7)}),
        ("#R 2 -3\no!", {(2, -3)}),
        ("#Life 1.06\n-1000000000 5", {(-(10**9), 5)}),
        ("#Life 1.05\n#P -2 -1\n.*", {(-1, -1)}),
        ("O\n\n.O", {(0, 0), (1, 2)}),
        (b"#O Ren\xe9\no!", {(0, 0)}),
        ("x = 0, y = 0\n!", set()),
        ("x = 1, y = 1, rule = B3/S23:P5,4\no!", {(2, 2)}),
        ("x = 1, y = 1, rule = B3/S23:T20\no!", {(10, 10)}),
        ("x = 1, y = 1, rule = B3/S23:P20\no!", {(10, 10)}),
        ("x = 0, y = 0, rule = B3/S23:T5,4\no!", {(0, 0)}),
        ("#CXRLE Pos=-2,1\nx = 1, y = 1, rule = B3/S23:T5,4\no!", {(0, 3)}),
    ],
)
def test_where_cells_land(data, cells):
    assert read(data).cells == cells


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "empty"),
        ("#C only words", "before any cells"),
        ("x = 3, y = 3", "before any cells"),
        ("x = 1, y = 1\nbo$\nqo!", "line 3: unknown character in RLE: 'q'"),
        ("!Name\n.O.\n.Q.", "line 3: .*'Q'"),
        ("#C note\n.o.\n..o\nooo", "line 1: .*'C'"),
        ("O\n\tO", "line 2"),
        ("0o!", "count of 0"),
        ("bo$2", "no b, o or"),
        ("3 4\n5 6 7", "line 2: .*two whole numbers"),
        ("10 10\n11 10", "could be x and y"),
        ("oxo\noox\nxxx", "'x' and 'o'"),
        (". * .\n..*", "line 2: .*unclear"),
        ("[[0, 1], [1", "cut short"),
        ("[[0, 1, 2]]", "'2'"),
        ("x = 1, y = 1, rule = 3/23\no!", "'3/23' is not Life"),
        ("#r B36/S23\no!", "B36/S23"),
        ("#Life 1.05\n#R 23/36\n*", "line 2: .*23/36"),
        ("x = 1, y = 1, rule = B3/S23:T0,7\no!", "T0,7"),
        ("x = 1, y = 1, rule = B3/S23:T9,9+1\no!", r"T9,9\+1"),
        ("x = 1, y = 1, rule = B3/S23:K9*,9\no!", "K9"),
        ("x = 1, y = 1, rule = B3/S23:P4097,1\no!", "4,096"),
        ("[M2] (golly 3.3)\n$$*$", "Macrocell"),
        ("#Life 1.06\n1 2 3", "line 2"),
        ("999999999o!", "2,000,000"),
        ("9" * 5000 + "bo!", "100 digits"),
        ("O" * 2_000_001, "2,000,000"),
        (gzip.compress(b"o!", mtime=0)[:-6], "damaged"),
        (gzip.compress(b"." * (MOST_BYTES + 1), 1, mtime=0), "64 MB"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_refusal_names_the_file_and_the_cause(data, cause):
    with pytest.raises(InputError, match=f"^file.*{cause}"):
        read(data)


def test_a_pattern_that_does_not_fit_is_refused_unless_size_overrides_the_board():
    Path("p").write_bytes(b"x = 3, y = 1, rule = B3/S23:T2,2\n3o!")
    with pytest.raises(InputError, match=r"line 1: .* does not fit"):
        pattern_start("p")
    assert pattern_start("p", Board(6, 4)).world == picture("...... .OOO..")
    with pytest.raises(InputError, match="3x1 and does not fit"):
        pattern_start("p", Board(2, 9))


def test_rle_that_may_be_cut_short_says_so():
    assert read("x = 3, y = 3\nbo$2bo$3o!").warning is None
    assert "cut short" in read("x = 3, y = 3\nbo$2bo").warning


def test_files_written_by_release_1_still_open():
    pattern = read("#CXRLE Pos=-3,-2\nx = 3, y = 3, rule = B3/S23:T8,6\nbo$2bo$3o!\n")
    assert (pattern.cells, pattern.board) == (moved(GLIDER, 1, 1), Board(8, 6, wraps=True))
    assert read("!Written by coderetreat\n.O.\n..O\nOOO\n").cells == GLIDER


def worlds(low, high):
    return st.frozensets(st.tuples(st.integers(low, high), st.integers(low, high)), max_size=200)


@given(worlds(-6, 6) | worlds(-(10**12), 10**12))
def test_rle_reads_back_exactly(world):
    text = as_rle(world, None)
    assert read(text).cells == world
    assert max(map(len, text.splitlines()[2:])) <= 70


@given(worlds(0, 8), st.builds(Board, st.integers(9, 12), st.integers(9, 12), st.booleans()))
def test_rle_keeps_the_board(world, board):
    pattern = read(as_rle(world, board))
    assert (pattern.cells, pattern.board) == (world, board)


@given(worlds(-9, 9))
def test_plaintext_reads_back_up_to_translation(world):
    box = Box.bounding(world)
    assert read(as_plaintext(world)).cells == moved(world, -box.left, -box.top)


@settings(max_examples=600)
@given(
    st.sampled_from(GLIDERS),
    st.sampled_from(list(SAVED)),
    st.integers(0, 80),
    st.integers(0, 5),
    st.binary(max_size=4) | st.text("#!$PRr0129xy=,:-/ \n", max_size=5).map(str.encode),
)
def test_mangled_bytes_give_a_pattern_or_a_clear_refusal(text, how, at, cut, junk):
    data = SAVED[how](text)
    try:
        outcome = read(data[:at] + junk + data[at + cut :]).cells
    except InputError as error:
        outcome = str(error)
    assert isinstance(outcome, frozenset) or outcome.startswith("file")
