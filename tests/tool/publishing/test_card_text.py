"""How a card's text is laid out on a slide and on paper."""

from pathlib import Path

import pytest

from coderetreat.publishing.rendering import direction
from tool.helpers import opened, run, write
from tool.pages import PLAN, press, printed, write_slides

HEBREW = "Python היא שפה טובה מאוד."


@pytest.fixture
def page(browser):
    with opened(browser, write_slides(PLAN.encode())) as page:
        yield page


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
    headings = ("Session", "Timetable", "The welcome")
    assert [text[:30] for text in openings if not text.startswith(headings)] == []


def test_each_of_joined_titles_runs_its_own_way_and_a_short_card_keeps_its_steps(browser):
    plan = '[[session]]\nconstraints = ["no_loops"]\ncard = "a"\n[card.a]\n'
    plan += 'title = "בלי if בכלל"\ntext = "Short."\nsteps = ["First this.", "Then that."]'
    with opened(browser, write_slides(plan.encode())) as page:
        assert "Then that." in press(page, "1")
        pieces = page.locator("section:not([hidden]) h1 bdi").all()
        assert [piece.get_attribute("dir") for piece in pieces] == ["ltr", "ltr", "rtl"]
