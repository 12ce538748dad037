"""A facilitator's own cards, from the plan to the kit, a pair's folder, a phone and paper."""

import os
import sys
import zipfile
from pathlib import Path

import pytest

from coderetreat.catalogue.cards import ACTIVITY, Card
from coderetreat.publishing.handouts import Handout, handouts_page
from coderetreat.publishing.plan import fits_a_page
from coderetreat.session.settings import OWN_CARDS, Settings, read_settings
from tool.helpers import changed, opened, run, run_json, scrolls_sideways, write
from tool.pages import printed

DAY = "Coderetreat w Łodzi #12: зимняя встреча"
TITLE = "Żółw: a card with a very long title, which teaches small steps and patience"
PLAN = f'''\
title = "{DAY}"

[[session]]
card = "żółw"
twist = "ściany"

[[session]]
constraints = ["no_conditionals", "no_loops"]
twist = "zombies"

[card."żółw"]
title = "{TITLE}"
text = """
Change one line
at a time.

Потом запустите тесты.
"""
why = "A small step is easy to undo."
steps = ["Write a test.", "Change a line."]
hints = ["What is smallest?", "Begin with a cell."]
questions = ["Was it hard, or easy?"]

[card."ściany"]
title = "Walls"
text = "Some cells are walls."
hints = ["Who knows the neighbours?"]
questions = ["Who knows of walls?"]

[card.spare]
title = "Spare"
text = "Kept for another day."
'''
VERSION_1 = """\
{"version": 1, "cards": [{"name": "żółw", "kind": "Activity", "title": "Żółw",
"lead": "One.\\n\\nTwo.", "why": "Why.", "steps": ["Step."], "hints": ["Hint."],
"questions": ["Question?"]}]}
"""


@pytest.fixture(scope="module")
def day(tmp_path_factory):
    folder = tmp_path_factory.mktemp("day")
    plan = write(folder / "mine.toml", PLAN)
    assert "card spare: no session names it" in run("day", plan, "--dir", folder).stdout
    return folder


def test_from_the_kit_to_a_machine_that_has_no_such_card(day):
    python = [getattr(sys, "_base_executable", sys.executable), "-I", "-S", "-X", "utf8"]
    kit = {"command": [*python, day / "coderetreat.pyz"], "env": dict(os.environ)}
    started = run("start", "żółw", "--dir", "pair", **kit).stdout
    assert "Change one line at a time.\n\nПотом" in started
    hint = run("hint", "2", cwd="pair", **kit).stdout
    assert "hint 2 of 2\nBegin with a cell." in hint
    wrong = (["start", "x"], ["hint", "x"], ["twist", "x"], ["handouts", "--answers", "x"])
    seen = [started, hint, *(run(*each, status=2, **kit).stderr for each in wrong)]
    seen += [path.read_text("utf-8") for path in Path("pair").rglob("*") if path.is_file()]
    seen += [(day / "handouts.html").read_text("utf-8")]
    for secret in ("ściany", "walls", "spare", "no constraint"):
        assert secret not in "".join(seen).lower()
    assert "Some cells are walls." in run("twist", "Ściany", cwd="pair", **kit).stdout
    assert "Who knows the neighbours?" in run("hint", cwd="pair", **kit).stdout
    assert "Who knows of walls?" in run("retro", cwd="pair", **kit).stdout

    run("start", "żółw", status=2)
    assert run_json("watch", "pair", "--once", status=1)["light"] == "red"
    assert "Was it hard, or easy?" in run("retro", "pair").stdout
    run("compare", "pair", "--no-run", "--twist", "ściany", "--output", "report.html")
    assert "Was it hard, or easy?" in Path("report.html").read_text("utf-8")
    run("delete", "pair", "--yes")
    assert not Path("pair").exists()


def test_an_edited_card_makes_another_kit(day):
    run("day", write("plan.toml", changed(PLAN, "Some cells", "All cells")))
    identities = {
        zipfile.Path(folder / "coderetreat.pyz", "KIT-ID").read_bytes()
        for folder in (day, Path("day"))
    }
    assert len(identities) == 2


def test_kit_does_not_replace_the_days_kit_with_one_that_lacks_the_cards(day):
    assert "own cards" in run("kit", "--output", day / "coderetreat.pyz", status=2).stderr


def test_own_cards_of_version_1_still_open():
    run("start", "--dir", "pair")
    write("pair" / OWN_CARDS, VERSION_1)
    texts = ("żółw", ACTIVITY, "Żółw", "One.\n\nTwo.", "Why.")
    card = Card(*texts, steps=["Step."], hints=["Hint."], questions=["Question?"], is_own=True)
    assert read_settings(Path("pair")).cards == [card]
    assert "There is 1 hint." in run("hint", "2", cwd="pair", status=2).stderr


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [(": 1", ": 2", "newer"), ("]}]}", "", "damaged"), ('["Hint."]', '"Hint."', "damaged")],
)
def test_cards_that_cannot_be_read_name_the_cause_and_do_not_stop_delete(old, new, cause):
    run("start", "--dir", "pair")
    write("pair" / OWN_CARDS, changed(VERSION_1, old, new))
    assert cause in run("hint", cwd="pair", status=2).stderr
    run("delete", "pair", "--yes")


def test_the_sheet_on_a_phone_and_on_paper(browser, day):
    with opened(browser, day / "facilitator.html", 390, 844) as page:
        assert not scrolls_sideways(page)
        page.get_by_role("link", name="Session 1").click()
        first = page.locator("#session-1")
        assert abs(first.bounding_box()["y"]) < 2
        assert first.locator("h1").inner_text() == TITLE
        for words in ("Change a line.", "Begin with a cell.", "Was it hard, or easy?"):
            assert words in first.inner_text()
        assert min(each.bounding_box()["width"] for each in page.locator("dd").all()) > 200
        assert "twist ściany" in page.inner_text("body")
        assert "No constraint" not in page.inner_text("body")
        page.get_by_role("link", name="Timetable").click()
        assert page.evaluate("scrollY") < 2

        assert page.locator("pre:visible").count() == 0
        paper = printed(page)
        assert len(paper) == page.locator(".card").count()
        texts = (" ".join(each.extract_text().split()) for each in paper)
        assert any("def next_generation" in text for text in texts)
        page.get_by_text("Code: no_loops").click()
        assert page.locator("pre:visible").count() == 1
        assert not scrolls_sideways(page)


def test_each_handout_has_a_page_with_the_days_title(browser, day):
    with opened(browser, day / "handouts.html", width=390) as page:
        assert not scrolls_sideways(page)
        assert page.locator(".day").all_inner_texts() == [DAY] * len(printed(page))
        assert "Begin with a cell." not in page.inner_text("body")


def test_a_page_holds_any_card_that_gets_no_note_and_one_of_300_words(browser):
    sentence = "Some rather ordinary words go on and on, as words will. "

    def shapes(size):
        texts, many = sentence * size, [sentence] * size
        yield Card("a", ACTIVITY, "A", texts, is_own=True)
        yield Card("a", ACTIVITY, TITLE, sentence, texts, questions=["Why?"], is_own=True)
        yield Card("a", ACTIVITY, "A", "\n\n".join(many), steps=many, is_own=True)
        yield Card("a", ACTIVITY, "A", sentence, steps=many, questions=many, is_own=True)

    by_shape = zip(*map(shapes, range(1, 60)), strict=True)
    longest = [[*filter(fits_a_page, cards)][-1] for cards in by_shape]
    longest.append(Card("a", ACTIVITY, TITLE, sentence * 28, questions=["Why?"], is_own=True))
    handouts = [Handout(card=each, settings=Settings(own_cards=(each,))) for each in longest]
    with opened(browser, write("a.html", handouts_page(handouts, answers=False, day=DAY))) as page:
        assert len(printed(page)) == len(printed(page, "A4")) == len(longest)
