import re
import shlex
from pathlib import Path

import pytest

from coderetreat.publishing import day
from coderetreat.publishing.plan import BUILT_IN_PLANS, plan_text
from coderetreat.publishing.plan_reading import read_plan
from coderetreat.referee.ruleset import Ruleset
from coderetreat.session.settings import Settings, read_settings
from coderetreat.system.errors import InputError
from tool.helpers import changed, opened, run, write
from tool.pages import write_slides

VERSION_1 = """\
version = 1
title = "Café day"
start = "09:30"
welcome = 15
length = 40
retrospective = 10
break = 5
closing = 20

[[session]]
constraints = ["no_grid", "no_loops"]
level = "strict"
allow = ["grid-indexing"]
activity = "ping_pong"
break = 60

[[session]]
card = "mine"
twist = "hexagonal"
twist_at = 20

[card.mine]
title = "<b>Short</b> names"
text = "Two letters at most."
questions = ["What did you miss?"]
"""
EACH_SLIDE_AND_WHETHER_IT_FITS = """() => [...document.querySelectorAll("section")].map(() => {
    const text = document.querySelector("main").innerText;
    const fits = [...document.querySelectorAll("section:not([hidden]) *")].every(each => {
        const { top, left, bottom, right } = each.getBoundingClientRect();
        return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
    });
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown", bubbles: true }));
    return [text, fits];
})"""


def plan_of(text, encoding="utf-8"):
    return read_plan(text.encode(encoding), "plan.toml")


def test_a_plan_of_version_1_still_opens():
    plan = plan_of(VERSION_1)
    first, second = plan.sessions
    ruleset = Ruleset(("live_set", "no_loops"), True, ("grid-indexing",))
    assert first.settings == Settings(ruleset, ("ping_pong",))
    assert (second.title, second.twist.name, second.twist_at) == (
        "<b>Short</b> names",
        "hexagonal",
        20,
    )
    agenda = [entry.time for entry in plan.timetable if entry.is_on_the_agenda]
    assert agenda == ["09:30", "09:45", "10:35", "11:35", "12:25", "12:45"]


@pytest.mark.parametrize(("name", "hours"), [("evening", 2), ("remote", 4), ("regulars", 8.5)])
def test_the_built_in_plans_last_as_long_as_they_say(name, hours):
    plan = read_plan(plan_text(name), name)
    assert plan.timetable[-1].minute - plan.start == 60 * hours


def test_the_card_in_the_notes_works_once_it_is_uncommented():
    text = re.sub(
        r"(?m)^# (?=\[card|title|text|why|steps|hints|questions)",
        "",
        plan_text("evening").decode(),
    )
    assert (
        plan_of(changed(text, '"ping_pong"', '"my_idea"')).sessions[0].title == "Two-letter names"
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(('"09:30"', time) for time in ("9:30", "09:30:00", '"9.30"', '"9:30 AM"', "9h30", "930")),
        ("length = 40", 'length = "40 min"'),
        ("break = 60", "Break = 1 hour"),
        ('level = "strict"', "strict = True"),
        ('"ping_pong"', "“Ping-pong”"),
        ('activity = "ping_pong"', "activities: [ping pong]"),
        ('constraints = ["no_grid", "no_loops"]', "constraint = No grid, no-loops"),
        ("twist_at", "twist at"),
        ("[[session]]", "[[Sessions]]"),
        ("\n", "\r\n"),
    ],
)
def test_a_plan_as_people_type_it(old, new):
    assert plan_of(changed(VERSION_1, old, new)) == plan_of(VERSION_1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_plan_as_people_save_it(encoding):
    assert plan_of(VERSION_1, encoding) == plan_of(VERSION_1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"no_loops"', '"no_lops"', "line 11, session 1: .*Did you mean no_loops"),
        ('"hexagonal"', '"hexagons"', "line 19, session 2: .*Did you mean hexagonal"),
        ('constraints = ["no_grid"', 'constraint = ["grid"', "line 11, session 1"),
        ("twist_at = 20", "twist_at = 40", "line 20, session 2: .*before 40"),
        ('"ping_pong"', '"zombies"', 'line 14, .*twist = "zombies"'),
        ("welcome", "welcom", "line 4: .*Did you mean welcome"),
        ('"09:30"', '"25:00"', "line 3: .*not a time"),
        ("length = 40", "length = -5", "line 5: .*not a number of minutes"),
        ("break = 60", "closing = 5", "line 15, .*above the first"),
        ("[[session]]", "[session]", "line 17: (?s:.*)double brackets"),
        ('"Café day"', '"Café day', "line 2: (?s:.*)quotes"),
        ("version = 1", "version = 2", "line 1: .*newer"),
        ('text = "Two letters at most."', "", "line 22, card mine: .*a text"),
    ],
)
def test_a_mistake_gets_the_place_the_cause_and_a_suggestion(old, new, message):
    with pytest.raises(InputError, match=f"^plan.toml, {message}"):
        plan_of(changed(VERSION_1, old, new))


@pytest.fixture
def no_kit(monkeypatch):
    monkeypatch.setattr(day, "write_kit", lambda *_: None)  # it takes longer than the rest
    monkeypatch.setattr(day, "is_a_kit", lambda path: path.suffix == ".pyz")


def write_day(text):
    day.write_day(read_plan(text, "plan"), text, Path("day"))


@pytest.mark.usefixtures("no_kit")
def test_running_again_replaces_only_what_day_wrote():
    write_day(plan_text("regulars"))
    write_day(plan_text("evening"))
    edited = write("day/plan.toml", VERSION_1)
    with pytest.raises(InputError, match="has been edited"):
        write_day(plan_text("evening"))
    mine = write("day/slides.html", "my own talk")
    with pytest.raises(InputError, match=r"slides\.html is not from"):
        write_day(edited.read_bytes())
    assert mine.read_bytes() == b"my own talk"


@pytest.mark.usefixtures("no_kit")
def test_a_day_from_an_edited_plan_to_a_pairs_folder():
    run("day", "evening")
    write("day/plan.toml", VERSION_1)
    assert "12:45  End" in run("day").stdout
    run("day", "regulars", status=2)
    pages = {page.stem: page.read_text(encoding="utf-8") for page in Path("day").glob("*.html")}
    assert Path("day/plan.toml").read_text(encoding="utf-8") == VERSION_1
    for secret in ("neighbour_counts", "live_set", "<b>"):
        assert secret not in pages["slides"] + pages["handouts"]
    assert "hexagon" not in pages["handouts"].partition("<body>")[2]
    assert all(
        words in pages["facilitator"] for words in ("Do not share", "neighbour_counts", "hexagonal")
    )
    line = re.search("python coderetreat.pyz (start[^<]*)", pages["slides"])[1]
    run(*shlex.split(line))
    assert read_settings(Path("session-1")) == plan_of(VERSION_1).sessions[0].settings


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
@pytest.mark.parametrize("name", ["regulars", "a long card"])
def test_no_slide_overflows_or_names_a_session_before_its_turn(browser, name, size):
    wordy = changed(VERSION_1, "Two letters at most.", "Many words. " * 150).encode()
    text = plan_text(name) if name in BUILT_IN_PLANS else wordy
    last_title = read_plan(text, name).sessions[-1].title
    with opened(browser, write_slides(text), *size) as page:
        slides = page.evaluate(EACH_SLIDE_AND_WHETHER_IT_FITS)
    assert [words for words, fits in slides if not fits] == []
    seen = [words for words, _ in slides]
    assert "closing circle" in seen[-1]
    assert sum(last_title in each for each in seen) == 1


def test_the_board_starts_paused_and_a_reload_keeps_the_slide(browser):
    with opened(browser, write_slides(plan_text("evening"))) as page:
        for key in ("ArrowRight", "Space", "PageDown", "PageDown", "PageUp"):
            page.keyboard.press(key)
        page.reload()
        assert "Generation 0" in page.locator("main").inner_text()
        page.keyboard.press("s")
        assert "Generation 1" in page.locator("main").inner_text()


@pytest.mark.usefixtures("no_kit")
def test_a_twist_has_its_line_on_the_slide_and_its_time_and_cost_on_the_sheet():
    run("day", "regulars")
    slides, cards, sheet = (
        Path(f"day/{name}.html").read_text(encoding="utf-8")
        for name in ("slides", "handouts", "facilitator")
    )
    assert "<code>python ../coderetreat.pyz twist zombies</code>" in slides
    assert "Twist at 15:25, minute 25: Zombies" in re.sub("</?bdi.*?>", "", sheet)
    for words in ("What it cost no_primitives", "What it cost first_attempt", "Is the past a"):
        assert words in sheet
    assert sheet.count("The shortcut") == 1
    assert "twist" not in cards.lower()
