"""Moving through the slides: delays, twists, reloads and the blank screen."""

import pytest

from tool.helpers import changed, opened
from tool.pages import PLAN, press, write_slides

FORWARD, BACK, BLANK = "PageDown", "PageUp", "."


@pytest.fixture
def page(browser):
    with opened(browser, write_slides(PLAN.encode())) as page:
        yield page


def rest_of_the_day(page):
    said = [press(page)]
    while "The closing circle" not in said[-1]:
        said.append(press(page, FORWARD))
    return "\n".join(said)


def reloaded(page, plan=PLAN):
    write_slides(plan.encode())
    page.reload()
    return press(page)


def test_a_late_day_is_presented_with_a_session_swapped(page):
    while not press(page, FORWARD).startswith("Session 2"):
        pass
    press(page, *"++++++-")
    assert "25 minutes late" in page.inner_text("nav")
    assert "Some cells are walls" in press(page, BLANK, "t")
    assert not page.locator("#blank").is_visible()
    assert "Who knows of walls?" in press(page, FORWARD)
    assert "Lunch\n\nBack at 12:50" in press(page, FORWARD)
    page.wait_for_url("**/break*")

    swapped = changed(PLAN, 'constraints = ["no_loops"]', 'twist = "hexagonal"\nlength = 30')
    assert "Back at 12:50" in reloaded(page, swapped)
    said = rest_of_the_day(page)
    assert "Back at 13:35" in said
    assert not [word for word in ("twist", "hexagon", "zombie") if word in said.lower()]


def test_a_delay_moves_only_what_is_still_to_come(page):
    press(page, "2", "+", "+", "3", "-")
    agenda = press(page, "Home", FORWARD).split("\n")
    times = [row.split()[0] for row in agenda if ":" in row]
    assert times == ["09:00", "09:30", "10:40", "11:30", "12:30", "13:30", "14:25", "14:55"]
    assert "Back at 10:40" in press(page, "2", BACK)


def test_a_delay_past_midnight_is_still_a_time(browser):
    plan = b'start = "22:30"\n[[session]]\nbreak = 5'
    with opened(browser, write_slides(plan)) as page:
        assert "Back at 00:05" in press(page, "1", "+", FORWARD, FORWARD)


def test_no_number_of_steps_either_way_comes_upon_a_twist(page):
    said = rest_of_the_day(page)
    said += "".join(press(page, BACK) for _ in range(14))
    assert "walls" not in said.lower()
    assert "zombie" not in said.lower()


def test_t_shows_only_the_twist_of_this_session(page):
    assert press(page, "3") == press(page, "t")
    assert "Walls" in press(page, "2", "t")
    assert "Walls" in reloaded(page)
    assert press(page, BACK) == press(page, "2")


@pytest.mark.parametrize("keys", [["2"], ["2", FORWARD], ["2", "t"], ["2", "t", FORWARD]])
def test_a_reload_after_an_edit_shows_no_other_twist(page, keys):
    press(page, *keys)
    said = reloaded(
        page, changed(PLAN, "[[session]]\n[[s", "[[session]]\ntwist = 'hexagonal'\n[[s")
    )
    assert said.startswith("Session 2")
    said = reloaded(page, changed(PLAN, 'twist = "walls"', 'twist = "hexagonal"'))
    assert said.startswith("Session 2\n")
    assert "hexagon" not in said.lower()


@pytest.mark.parametrize("address", ["17", "%E0%A4%A", "session-9/break?late=x"])
def test_an_address_that_means_nothing_opens_the_first_slide(page, address):
    press(page, "2")
    page.evaluate("address => location.hash = address", address)
    assert reloaded(page).startswith("Welcome")


def test_a_reload_keeps_the_screen_blank(page):
    press(page, "2", BLANK)
    reloaded(page)
    assert page.locator("#blank").is_visible()
    assert press(page, FORWARD).startswith("Session 2\n")
    reloaded(page)
    assert not page.locator("#blank").is_visible()


def test_the_loop_and_pairing_come_before_simple_design_and_one_key_skips_both(page):
    while "Red, green, refactor" not in press(page, FORWARD):
        assert "simple design" not in press(page)
    assert "navigator" in press(page, FORWARD)
    assert "simple design" in press(page, BACK, "k")


def test_the_blank_screen_shows_nothing_and_any_step_brings_the_slide_back(page):
    before = press(page, "2", BLANK)
    assert page.inner_text("#blank") == ""
    assert press(page, BACK) == before
    assert not page.locator("#blank").is_visible()


def typed(page, key, code):
    page.dispatch_event("body", "keydown", {"key": key, "code": code})
    return press(page)


def test_the_keys_work_on_other_layouts(page):
    assert typed(page, "é", "Digit2").startswith("Session 2")
    assert "Some cells are walls" not in typed(page, "y", "KeyT")
    assert "Some cells are walls" in typed(page, "א", "KeyT")
    typed(page, "ю", "Period")
    assert page.locator("#blank").is_visible()


def test_a_click_on_the_last_generation_is_answered(page):
    while "The world has no edge" not in press(page, FORWARD):
        pass
    assert "Generation 40, the last" in press(page, *"s" * 45)
    page.locator("section:not([hidden]) .board").click()
    assert "Generation 41" in press(page, FORWARD)
