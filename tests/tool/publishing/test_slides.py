"""The slides, driven as a facilitator drives them: mostly from a clicker."""

import json
import re
import shlex
from pathlib import Path

import pytest

from coderetreat.catalogue.cards import TWIST, cards_of_kind
from coderetreat.life.rules import next_world
from coderetreat.life.worlds import around
from tool.helpers import opened, run
from tool.pages import AS_STRICT_AS_SAFARI, hold, press, write_slides

PLAN = f"""
    start = "09:00"
    welcome = 30

    [[session]]
    twist = "zombies"
    length = 45
    retrospective = 15
    break = 10

    [[session]]
    card = "wordy"

    [[session]]
    constraints = ["no_loops"]

    [card.wordy]
    title = "Żółć"
    text = "{"Many words. " * 100}"
"""


@pytest.fixture(scope="module")
def slides(tmp_path_factory):
    return write_slides(PLAN.encode(), tmp_path_factory.mktemp("slides") / "slides.html")


@pytest.fixture
def page(browser, slides):
    with opened(browser, slides) as page:
        yield page


def board_on(page):
    """The live cells and the marked one, as they are drawn."""
    drawn = page.locator(".board:visible .live").get_attribute("d")
    marker = page.locator(".board:visible .marker").get_attribute("transform")
    cells = frozenset((int(x), int(y)) for x, y in re.findall(r"M(-?\d+) (-?\d+)", drawn))
    return cells, tuple(map(int, re.findall(r"-?\d+", marker)))


def test_a_number_or_its_button_goes_straight_to_a_session(page):
    assert "Żółć" in press(page, "2")
    assert "Żółć" in press(page, "9")
    page.get_by_label("Session 1").click()
    assert press(page).startswith("Session 1\n")
    assert page.locator(".sessions").inner_text().split() == ["Session", "1", "2", "3"]


def test_a_break_says_when_to_be_back(page):
    assert "Back at 10:40" in press(page, "2", "PageUp")


@pytest.mark.parametrize("key", ["b", "B", "."])
def test_the_screen_is_blanked_and_comes_back_on_the_same_slide(page, key):
    before, blank = press(page, "1"), page.locator("#blank")
    for ending in (key, "PageDown"):
        press(page, key)
        assert blank.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
        assert press(page, ending) == before
        assert not blank.is_visible()


def test_the_next_key_alone_teaches_each_rule_on_a_marked_cell(page):
    press(page, "PageDown", "PageDown")
    cases = {
        "Underpopulation": (True, 1, False),
        "Survival": (True, 2, True),
        "Overpopulation": (True, 4, False),
        "Reproduction": (False, 3, True),
    }
    for rule, case in cases.items():
        assert rule not in press(page, "PageDown")
        before, cell = board_on(page)
        assert f"It had {case[1]}. {rule}." in press(page, "PageDown")
        after, still_marked = board_on(page)
        assert (after, still_marked) == (next_world(before), cell)
        assert (cell in before, len(before.intersection(around(cell))), cell in after) == case


def test_the_next_key_steps_a_cell_that_was_marked_by_hand(page):
    press(page, "PageDown", "PageDown", "PageDown")
    board = page.locator(".board:visible")
    side = board.bounding_box()["width"] / 16
    board.click(position={"x": 11.5 * side, "y": 2.5 * side})
    assert "Generation 1" in press(page, "PageDown")
    assert board_on(page)[1] == (10, 1)


def test_the_glider_leaves_the_picture_whole(page):
    frames = json.loads(page.locator("#frames").text_content())
    assert {len(frame) for frame in frames} == {5 + 4 + 3}
    assert max(y for _, y in frames[-1]) > 10


def test_space_goes_forward_after_a_click_on_a_button(page):
    press(page, "PageDown", "PageDown", "PageDown")
    page.get_by_role("button", name="Restart").click()
    assert "It dies" in press(page, "Space")
    page.get_by_label("Previous slide").click()
    assert "It dies" in press(page, "Space")


def test_a_held_key_does_not_depend_on_the_history(page):
    page.evaluate(AS_STRICT_AS_SAFARI)
    hold(page, "PageUp", 120)
    assert "Agenda" in press(page, "PageDown")
    page.wait_for_url("**#agenda")


def test_the_room_is_asked_to_switch_off_ai_before_the_first_session(page):
    assert "Switch off AI completion" in press(page, "1", "PageUp")


def test_a_long_own_card_leaves_the_start_line_its_size(page):
    def size_of_the_line(session):
        press(page, session)
        line = page.locator(".command code:visible").first
        return line.evaluate("line => parseFloat(getComputedStyle(line).fontSize)")

    assert size_of_the_line("3") == size_of_the_line("2") > 24
    assert page.locator("section:visible > div").bounding_box()["y"] >= 0


def test_the_lines_of_a_session_can_be_typed(page):
    said = press(page, "3") + press(page, "PageDown")
    lines = re.findall(r"python \S*coderetreat.pyz (.*)", said)
    start, watch, retro, share, delete = map(shlex.split, lines)
    run(*start)
    run(*watch, "--once", cwd="session-1", status=1)
    assert "1 run" in run(*retro, cwd="session-1").stdout
    assert "life.py" in run(*share, cwd="session-1").stdout
    run(*delete, cwd="session-1", stdin="y\n")
    assert list(Path("session-1").iterdir()) == []


def test_every_twist_fits_its_slide_with_its_line(browser):
    twists = cards_of_kind(TWIST)
    plan = "".join(f'[[session]]\ntwist = "{name}"\n' for name in twists)
    with opened(browser, write_slides(plan.encode())) as page:
        for number, name in enumerate(twists, 1):
            press(page, str(number), "t")
            box = page.get_by_text(f"coderetreat.pyz twist {name}").bounding_box()
            assert box["y"] + box["height"] < 690, name
            assert page.locator("section:visible .kind").bounding_box()["y"] >= 0


def test_an_answer_shows_the_cell_as_it_was_and_shades_no_square_that_has_changed(page):
    press(page, "PageDown", "PageDown")
    shaded = page.locator(".board:visible .marker rect").first
    for _ in range(4):
        press(page, "PageDown")
        world, (x, y) = board_on(page)
        assert shaded.is_visible()
        press(page, "PageDown")
        drawn = page.locator(".before:visible .live").get_attribute("d")
        cells = re.findall(r"M(\d)\.14 (\d)", drawn)
        before = {(x - 1 + int(column), y - 1 + int(row)) for column, row in cells}
        assert before == world & {(x, y), *around((x, y))}
        assert page.locator(".alone:visible .live").get_attribute("d").count("M") == (
            (x, y) in next_world(world)
        )
        assert not shaded.is_visible()


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_board_that_was_changed_no_longer_says_what_the_lesson_did(page, by_hand):
    assert "It dies" in press(page, *["PageDown"] * 4)
    if by_hand:
        page.locator(".board:visible").click()
    assert "dies" not in press(page, "PageDown" if by_hand else "s")
    assert "It dies" in press(page, "r")


def test_the_glider_walks_by_itself(page):
    assert "The glider walks" in press(page, "1", *["PageUp"] * 5)
    page.get_by_text("Generation 6").wait_for()
    assert "The glider walks" in press(page)
