import shutil
from pathlib import Path

import pytest

from coderetreat.catalogue.cards import TWIST, cards, cards_of_kind
from coderetreat.session.recording import Recorder, contents_of, mark_twist
from coderetreat.session.story import Record, TwistMark
from tool.helpers import run, run_json, write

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


@pytest.mark.parametrize("name", cards_of_kind(TWIST))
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
    assert [name for name in cards_of_kind(TWIST) if name in seen] == []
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


def test_retro_shows_the_mark_and_what_changed_since(session):
    saved("life.py", "def fate(n): return n == 3\n")
    assert run_json("retro")["twist"] is None
    run("twist", "zombies")
    saved("life.py", "def fate(n): return True\nclass Zombie: pass\n")
    write("test_more.py", "def test_undead(): assert fate(0)\n")  # `watch` has not seen this
    assert run_json("retro")["twist"] == {
        "name": "zombies",
        "run": 1,
        "change": {
            "added": 3,
            "removed": 1,
            "code_added": 2,
            "code_removed": 1,
            "definitions_changed": ["fate"],
            "definitions_added": ["Zombie"],
            "definitions_removed": [],
            "tests_changed": [],
            "tests_added": ["test_undead"],
            "tests_removed": [],
        },
    }
    text = run("retro").stdout
    for fact in ("+|+", "| the twist", "Tests: 0 changed, 1 added", "Where did the memory go?"):
        assert fact in text
    assert "+|+x" in run("watch", "--once", status=1).stdout
    assert "+|+x" in run("delete", "--yes").stdout


def test_a_late_mark_measures_from_that_run_in_any_language():
    run("start", "--dir", ".", "--test", "node --test")
    for text in ("a\n", "a\nb\n", "a\nc\nd\n"):
        saved("life.js", text)
    run("twist", "hexagonal", "--run", 2)
    change = run_json("retro")["twist"]["change"]
    lines = [change.pop(key) for key in ("added", "removed", "code_added", "code_removed")]
    assert (lines, set(change.values())) == ([2, 1, 2, 1], {None})
    shutil.rmtree(".coderetreat/files")
    assert run_json("retro")["twist"] == {"name": "hexagonal", "run": 2, "change": None}
    assert "no longer holds" in run("retro").stdout


def test_compare_gives_each_cost_in_the_order_asked_or_says_why_not(session):
    run("twist", "zombies")
    write("undead.py", "class Zombie: pass\n")
    targets = ("polymorphic", ".", "whole_board", "polymorphic.on_a_grid", "--no-run")
    kata, pair, *others = run_json("compare", *targets, "--twist", "zombies")
    assert {"Grave", "Zombie"} < set(kata["change"]["definitions_added"])
    assert (pair["change"]["added"], pair["change"]["definitions_added"]) == (1, ["Zombie"])
    assert [each["change"] for each in others] == [None, None]
    assert [each["change"] for each in run_json("compare", *targets)] == [None] * 4
    text = run("compare", *targets, "--twist", "hexagonal").stdout
    assert "Its twist was zombies." in text
    assert "whole_board: It has no answer" in text
    assert "Did you mean zombies" in run("compare", "--twist", "zombi", status=2).stderr


def test_compare_takes_a_twist_that_only_the_pairs_kit_knew(session):
    mark_twist(Record(Path()), "gravity", None)
    write("down.py", "G = 10\n")
    assert run_json("compare", ".", "--no-run", "--twist", "gravity")[0]["change"]["added"] == 1
    assert "Since the twist, gravity" in run("retro").stdout
