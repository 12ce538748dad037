"""The slides and the sheet when the day runs late, is edited, or has unusual cards."""

import shlex
from pathlib import Path

import pytest

from coderetreat.publishing.plan import plan_text
from coderetreat.publishing.plan_reading import read_plan
from coderetreat.publishing.rendering import direction
from tool.helpers import changed, opened, run, write
from tool.pages import press, printed, write_slides

PLAN = """\
welcome = 30
[[session]]
[[session]]
twist = "walls"
break = 60
[[session]]
constraints = ["no_loops"]
[[session]]
twist = "zombies"
[card.walls]
title = "Walls"
text = "Some cells are walls."
questions = ["Who knows of walls?"]
"""
FORWARD, BACK, BLANK = "PageDown", "PageUp", "."
HEBREW = "Python היא שפה טובה מאוד."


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


def test_a_clicker_alone_presents_a_late_day_with_a_session_swapped(page):
    while not press(page, FORWARD).startswith("Session 2"):
        pass
    press(page, *[BLANK, BACK, FORWARD] * 6, BLANK, BACK, BACK, FORWARD)
    assert "25 minutes late" in page.inner_text("nav")
    assert "Some cells are walls" in press(page, BLANK, BACK, BACK, BACK, FORWARD)
    assert not page.locator("#blank").is_visible()
    assert "Who knows of walls?" in press(page, FORWARD)
    assert "Lunch\n\nBack at 12:50" in press(page, FORWARD)
    page.wait_for_url("**/break*")  # after so many keys so quickly, the address follows late

    swapped = changed(PLAN, 'constraints = ["no_loops"]', 'twist = "hexagonal"\nlength = 30')
    assert "Back at 12:50" in reloaded(page, swapped)
    said = rest_of_the_day(page)
    assert "Back at 13:35" in said
    assert not [word for word in ("twist", "hexagon", "zombie") if word in said.lower()]


def test_a_delay_moves_only_what_is_still_to_come(page):
    press(page, "2", "+", "+", "3", "-")
    agenda = press(page, "Home", FORWARD).split("\n")
    times = [row.split()[0] for row in agenda if ":" in row]
    assert times == ["09:00", "09:30", "10:30", "11:35", "12:35", "13:30", "14:25", "14:55"]
    assert "Back at 10:30" in press(page, "2", BACK)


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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (HEBREW, "rtl"),
        ("اكتب الاختبار في Python أولاً", "rtl"),
        ("`a b c d` כתבו", "rtl"),
        ("Say שלום to your partner", "ltr"),
        ("42", "ltr"),
    ],
)
def test_text_runs_the_way_of_its_language(text, expected):
    assert direction(text) == expected


def own_card(lines, session='card = "mine"'):
    return f'[[session]]\n{session}\n[card.mine]\ntitle = "{HEBREW}"\n{lines}'


def test_hebrew_runs_leftward_wherever_it_is_shown(browser):
    lists = "".join(f'{key} = ["{HEBREW}"]\n' for key in ("steps", "questions", "hints"))
    plan = own_card(f'text = "{HEBREW}"\n{lists}', 'card = "mine"\ntwist = "mine"')
    run("day", write("my.toml", plan))
    for name in ("slides", "handouts", "facilitator"):
        with opened(browser, Path("day", f"{name}.html")) as page:
            parts = page.get_by_text(HEBREW, exact=True)
            ways = parts.evaluate_all("all => all.map(part => getComputedStyle(part).direction)")
            assert len(ways) >= 4
            assert set(ways) == {"rtl"}, name


def test_code_stays_code_and_nothing_else_is_markup(browser):
    text = "Use `a <b>` and *no* __init__:\n    if x:\n\n        <go>\nThen stop."
    with opened(browser, write_slides(own_card(f'text = """{text}"""').encode())) as page:
        assert "and *no* __init__:" in press(page, "1")
        assert page.locator(".lead:visible code").inner_text() == "a <b>"
        assert page.locator("pre:visible").text_content() == "if x:\n\n    <go>"


@pytest.mark.parametrize("session", ['card = "mine"', 'twist = "mine"'])
@pytest.mark.parametrize("paragraphs", [1, 5])
def test_a_long_card_begins_on_its_slide_in_type_that_a_room_can_read(browser, session, paragraphs):
    words = "Some rather ordinary words go on, as words will do. " * (20 // paragraphs)
    text = "\\n\\n".join([words] * paragraphs) + "The end."
    with opened(browser, write_slides(own_card(f'text = "{text}"', session).encode())) as page:
        said = press(page, "1", "t")
        assert "Some rather ordinary words" in said
        assert "the rest" in said.lower()
        assert "The end" not in said
        lead = page.locator(".lead:visible")
        assert lead.evaluate("lead => parseFloat(getComputedStyle(lead).fontSize)") >= 26


def test_every_printed_page_of_the_sheet_begins_with_a_heading(browser):
    words = "Some rather ordinary words go on, as words will do. "
    questions = ", ".join(f'"Question {number}?"' for number in range(6))
    plan = "".join(f'[[session]]\ncard = "c{size}"\n' for size in range(24, 60, 4))
    for size in range(24, 60, 4):
        plan += f'[card.c{size}]\ntitle = "A"\ntext = "{words * size}"\nquestions = [{questions}]\n'
    run("day", write("my.toml", plan))
    with opened(browser, Path("day", "facilitator.html")) as page:
        openings = [" ".join(paper.extract_text().split()) for paper in printed(page)[1:]]
    assert any(text.startswith("Session") and "ordinary" not in text for text in openings)
    assert [text[:30] for text in openings if not text.startswith(("Session", "Timetable"))] == []
