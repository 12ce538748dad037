import io
import os
import shutil
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

import pytest

from coderetreat.life.pictures import picture
from coderetreat.pages.handouts import CARDS, chosen_cards
from coderetreat.referee.constraints import NAMES
from coderetreat.sessions.definitions import session
from coderetreat.solutions.kata import Kata
from tool.helpers import changed, run, write
from tool.pairs import GRID

MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not chromium:
        pytest.skip("no browser: put chromium on PATH, or its path in CHROMIUM")
    playwright = pytest.importorskip("playwright.sync_api")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@contextmanager
def opened(browser, path):
    """A page that may log no error and ask for nothing but itself."""
    page, trouble, address = browser.new_page(), [], Path(path).resolve().as_uri()
    page.on("console", lambda message: trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url == address or trouble.append(request.url))
    page.goto(address)
    yield page
    page.close()
    assert trouble == []


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    run("start", "no_loops", "--dir", folder / "bug & co")
    bug = changed(GRID, "0 <= r + dr <", "r + dr <").replace("0 <= c + dc <", "c + dc <")
    write(folder / "bug & co/life.py", f"{bug}# {MARKUP}")
    write(folder / "crash/life.py", f"def next_gen(grid): raise ValueError({MARKUP!r})")
    write(folder / "hang/life.py", "def next_gen(grid):\n  while True: grid = 1")
    targets = ("no_conditionals", "polymorphic", "bug & co", "crash", "hang")
    run("compare", *targets, "--timeout", 8, "--output", "report.html", cwd=folder, status=1)
    return folder / "report.html"


def shown(page):
    return page.locator(".column:visible h2").all_inner_texts()


def test_the_report_holds_only_the_targets_named_and_their_text_stays_text(report):
    text = report.read_text(encoding="utf-8")
    assert "rule_map" in text
    assert "one_more_neighbour" not in text
    assert "<img" not in text


def test_solutions_are_chosen_on_the_page(browser, report):
    with opened(browser, report) as page:
        assert shown(page) == ["no_conditionals", "polymorphic"]
        for place, name in enumerate(("hang", "crash", "bug & co")):
            page.locator("select").nth(place).select_option(label=name)
        assert shown(page) == ["hang", "crash", "bug & co"]
        hang, crash, bug = page.locator(".column:visible").all_inner_texts()
        assert "time ran out" in hang
        assert MARKUP in crash
        assert "negative-index-wraps" in bug
        assert "first differs at generation" in bug
        assert "for dr, dc" in page.locator("li:has(.remark)").first.inner_text()
        page.locator("select").first.select_option(label="crash")
        assert shown(page) == ["crash", "hang", "bug & co"]


def test_the_player_works_by_keyboard(browser, report):
    with opened(browser, report) as page:
        canvas, generation = page.locator("canvas:visible").first, page.locator("#generation")
        start = canvas.evaluate("canvas => canvas.toDataURL()")
        page.locator("#step").press("Enter")
        assert generation.inner_text() == "1"
        assert canvas.evaluate("canvas => canvas.toDataURL()") != start
        page.locator("#play").press("Space")
        page.locator("#generation", has_text="4").wait_for()
        page.locator("#play", has_text="Pause").press("Space")
        paused_at = generation.inner_text()
        page.wait_for_timeout(500)
        assert generation.inner_text() == paused_at


def test_pointers_lead_to_lines_twists_are_folded_and_the_theme_switches(browser, report):
    with opened(browser, report) as page:
        page.get_by_role("button", name="Where is the rule decided?").first.press("Enter")
        lit = "\n".join(page.locator(".lit").all_inner_texts())
        assert "return rule_map[state][neighbours]" in lit
        assert "SURVIVAL.get" in lit
        assert "def neighbours" not in lit
        assert not page.get_by_text("Zombies").first.is_visible()
        paper = "getComputedStyle(document.body).backgroundColor"
        light = page.evaluate(paper)
        page.locator("#theme").click()
        assert page.evaluate(paper) != light


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(
    "arguments",
    [[*CARDS, *NAMES], ["--strict"], ["--allow=if", "--allow=store"], ["--answers"]],
    ids=["all", "strict", "allow", "answers"],
)
def test_one_card_a_page(browser, arguments, paper):
    pypdf = pytest.importorskip("pypdf")
    run("handouts", *arguments, "--output", "cards.html")
    with opened(browser, "cards.html") as page:
        pages = pypdf.PdfReader(io.BytesIO(page.pdf(format=paper))).pages
        assert len(pages) == page.locator(".card").count() >= 15


def cards(*arguments):
    run("handouts", *arguments, "--output", "cards.html")
    return Path("cards.html").read_text(encoding="utf-8")


def test_cards_hold_no_hints_answers_or_twists_until_asked():
    secrets = ("rule_map", "Zombies", session("no_conditionals").hints[0])
    ordinary, answers = cards(), cards("--answers")
    assert not any(secret in ordinary for secret in secrets)
    assert all(secret in answers for secret in secrets)
    assert chosen_cards(("zombies", "no_grid"), answers=False) == ["zombies", "live_set"]
    assert "Did you mean ping_pong" in run("handouts", "pingpong", status=2).stderr


def test_cards_follow_strict_and_allow():
    def counts(*arguments):
        return cards("no_conditionals", *arguments).split("What does not")[0]

    assert "ternary" in counts()
    assert "assertion" not in counts()
    assert "assertion" in counts("--strict")
    assert "ternary" not in counts("--allow", "ternary")


def test_the_pictures_on_the_rules_card_obey_the_rules():
    life = Kata("live_set")
    for rule in CARDS["rules"]["rules"]:
        assert ((1, 1) in life.step(picture(rule["before"]))) == rule["lives"]
    for pattern in CARDS["rules"]["patterns"]:
        for before, after in pairwise(map(picture, pattern["phases"])):
            assert life.step(before) == after
