from pathlib import Path

import pytest

from coderetreat.catalogue.cards import TWIST, cards, names_of_kind
from coderetreat.pair.story.record import Record, TwistMark
from coderetreat.pair.story.recording import Recorder, contents_of
from tool.helpers import run, write

MARK = Path(".coderetreat/twist.json")

# As version 1 wrote it.
DIGEST = "5b76d0962c09ab4ee309fac65fad3568c97abdec983b405146ae3e86a235e352"
VERSION_1 = f'{{"version": 1, "name": "zombies", "run": 2, "files": {{"life.py": "{DIGEST}"}}}}\n'


@pytest.fixture
def session():
    run("start", "polymorphic", "--dir", ".")


def saved(name, text):
    """The pair saves a file, and `watch` records a run."""
    write(name, text)
    Recorder(Record(Path())).add("green", (1, 0), [], contents_of(Path()))


def marked():
    mark = Record(Path()).twist()
    return mark and (mark.name, mark.run)


@pytest.mark.parametrize("name", names_of_kind(TWIST))
def test_it_prints_the_whole_card_and_marks_the_moment(session, name):
    saved("life.py", "A = 1")
    card, text = cards()[name], run("twist", name).stdout
    assert all(each in text for each in (card.title, card.lead, *card.steps, *card.questions))
    assert marked() == (name, 1)


def test_reading_the_card_again_leaves_the_mark_and_a_run_moves_it(session):
    run("twist", "Coloured-Cells")
    saved("life.py", "A = 1")
    saved("life.py", "A = 2")
    assert "Already marked" in run("twist", "coloured_cells").stdout
    assert marked() == ("coloured_cells", 0)
    assert "replaces" in run("twist", "coloured_cells", "--run", 1).stdout
    assert "no run 3" in run("twist", "zombies", "--run", 3, status=2).stderr
    assert marked() == ("coloured_cells", 1)


def test_nothing_is_written_outside_a_session():
    assert "not a session's folder" in run("twist", "zombies", status=2).stderr
    assert list(Path().iterdir()) == []


def test_nothing_that_a_pair_sees_beforehand_mentions_it(session):
    saved("life.py", "A = 1")
    commands = ("--help", "retro", "retro --help", "hint 3", "start --help", "watch --help")
    seen = "".join(run(*each.split()).stdout for each in commands)
    seen += "".join(path.read_text(encoding="utf-8") for path in Path().glob("[!.]*.*"))
    assert "twist" not in seen.lower()
    for slip in ("twist", "twist x", "twist mute", "handouts x", "start x", "hint x"):
        seen += run(*slip.split(), status=2).stderr
    seen += run("twist", "--help").stdout
    assert [name for name in names_of_kind(TWIST) if name in seen] == []
    assert "Did you mean zombies?" in run("twist", "zombie", status=2).stderr
    assert marked() is None


def test_a_mark_of_version_1_still_opens():
    write(MARK, VERSION_1)
    assert Record(Path()).twist() == TwistMark("zombies", 2, {"life.py": DIGEST})


@pytest.mark.parametrize(
    ("old", "new"),
    [("}}", ""), ("life.py", "../life.py"), (DIGEST, "../x"), (": 2", ": -2"), ('"zombies"', "7")],
)
def test_a_damaged_mark_is_passed_over(old, new):
    write(MARK, VERSION_1.replace(old, new))
    assert marked() is None


def test_a_newer_mark_is_not_replaced(session):
    write(MARK, '{"version": 2}')
    assert "newer" in run("twist", "zombies", status=2).stderr
    assert MARK.read_bytes() == b'{"version": 2}'
