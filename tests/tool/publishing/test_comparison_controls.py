"""The comparison page as it is used in front of a room: gone back in, enlarged, and stepped."""

import pytest

from coderetreat.life.pictures import picture
from coderetreat.life.playing import Frame
from coderetreat.life.worlds import Board
from coderetreat.publishing.comparison import SHOULD_BE_DEAD, SHOULD_BE_LIVE, Animation
from coderetreat.session.story import Record, Run
from tool.helpers import opened, run, write
from tool.pages import AS_STRICT_AS_SAFARI, PAPER, choose, hold
from tool.pairs import RULE

CROWDED = """
    def tick(live):
        def around(x, y):
            return {(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1)} - {(x, y)}

        counts = {cell: len(around(*cell) & live) for each in live for cell in around(*each)}
        return {cell for cell, n in counts.items() if n == 3 or (cell in live and n in (2, 5))}
"""
HALF_A_RULE = """
    def next_state(alive, neighbours):
        if alive:
            return neighbours >= 2
        raise NotImplementedError
"""
COLOUR = "each => getComputedStyle(each).color"


def write_a_long_story(folder):
    record = Record(folder)
    for number in range(1, 131):
        text = "".join(f"step_{number} = {line}\n" for line in range(60 if number < 4 else 1))
        files = {"life.py": record.store(text.encode())}
        record.add(Run(number, "red", number, 1, [], ["life.py: for"], files))


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("room")
    run("start", "no_loops", "--dir", folder / "rule")
    write(folder / "rule/life.py", RULE)
    write_a_long_story(folder / "rule")
    write(folder / "half/life.py", HALF_A_RULE)
    write(folder / "crowded/life.py", CROWDED)
    targets = ("rule", "polymorphic", "half", "crowded")
    run("compare", *targets, "--output", "report.html", cwd=folder, status=1)
    return folder / "report.html"


@pytest.fixture
def page(browser, report):
    with opened(browser, report) as page:
        yield page


def test_back_changes_the_place_and_keeps_the_size_the_theme_and_the_marks(page):
    def look():
        line = page.locator(".marked")
        size = line.evaluate("line => getComputedStyle(line).fontSize")
        return line.text_content(), size, page.evaluate(PAPER)

    for tab in ("Talk", "Code"):
        page.get_by_role("tab", name=tab).click()
    for button in ("#larger", "#theme", ".source li >> nth=1"):
        page.click(button)
    before = look()
    page.go_back()
    assert page.get_by_role("tab", selected=True).inner_text() == "Talk"
    assert look() == before
    page.go_back()
    page.wait_for_url(lambda url: "theme=" in url)  # or the reload may overtake the page's script
    page.reload()
    assert page.get_by_role("tab", selected=True).inner_text() == "Code"
    assert look() == before


def test_a_page_written_again_keeps_marks_only_on_the_same_code(browser):
    def compare(code):
        write("pair/life.py", code)
        run("compare", "pair", "--no-run", "--output", "again.html")

    compare(RULE)
    with opened(browser, "again.html") as page:
        page.locator(".source li").first.click()
        for code, marks in ((RULE, 1), (HALF_A_RULE, 0)):
            compare(code)
            page.reload()
            assert page.locator(".marked").count() == marks


def test_a_held_arrow_key_does_not_depend_on_the_history(page):
    page.evaluate(AS_STRICT_AS_SAFARI)
    choose(page, "rule", "none", tab="Story")
    hold(page, "ArrowRight", 120)
    assert "Run 121 of 130" in choose(page)[0]
    page.wait_for_url("**=120")
    assert page.evaluate("historyCalls") < 100


def test_a_cell_that_breaks_the_rules_is_not_given_one_of_lifes_fates():
    before, after = picture("OOO OOO ..."), picture("O.O .O. ...")
    frames = [Frame(0, before, Board(3, 3)), Frame(1, after, Board(3, 3), before)]
    first, second = map(Animation(Board(3, 3)).digits, frames)
    dead, live = SHOULD_BE_DEAD, SHOULD_BE_LIVE
    assert (first, second) == ("111111000", f"303{live}{dead}{live}0{live}0")


def test_the_player_rings_a_cell_that_should_have_died(page):
    choose(page, "crowded", "polymorphic", tab="Run")
    page.get_by_role("button", name="where they part").click()
    theirs, ours = (each.get_attribute("d") for each in page.locator(".board .extra").all())
    assert (bool(theirs), ours) == (True, "")
    assert page.get_by_text("should be dead").is_visible()


def test_a_marked_method_keeps_its_class_at_every_size(page):
    choose(page, "polymorphic", "polymorphic")
    page.get_by_role("button", name="Where is the rule decided?").click()
    assert "LiveCell.fate for the living, and DeadCell.fate for the dead" in choose(page)[0]
    panel = page.locator("section[data-panel=code]").first
    for _ in range(8):
        page.click("#larger")
        assert "class DeadCell" in panel.inner_text()
        heading = panel.locator("li", has_text="class LiveCell").bounding_box()
        assert heading["y"] >= panel.bounding_box()["y"] - 1


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_line_is_marked_by_keyboard(page, key):
    page.locator(".question").last.focus()
    for each in ("Tab", "ArrowDown", "ArrowDown", key):
        page.keyboard.press(each)
    assert "return neighbours == 3" in page.locator(".marked").inner_text()
    page.keyboard.press(key)
    assert page.locator(".marked").count() == 0


def test_a_run_starts_at_its_top_with_its_counts_and_remarks(page):
    choose(page, tab="Story")
    page.keyboard.press("ArrowRight")
    page.locator("summary:visible").click()
    panel = page.locator(".told:visible")
    assert panel.evaluate("panel => (panel.scrollTop = 300, panel.scrollTop)") == 300
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowLeft")
    assert panel.evaluate("panel => panel.scrollTop") == 0
    assert "Tests: 2 passed, 1 failed" in panel.inner_text()
    assert "Remarks: life.py: for" in panel.inner_text()
    assert page.get_by_text("amber: the tests could not run").is_visible()


def test_two_stories_are_stepped_apart(page):
    choose(page, tab="Story")
    page.get_by_label("On a step in this story").last.click()
    page.keyboard.press("ArrowRight")
    assert "step 3 of" in choose(page)[1]
    choose(page, "rule", "rule")
    page.keyboard.press("ArrowRight")
    page.get_by_role("button", name="rule", exact=True).last.click()
    assert "Run 1 of" in choose(page)[1]


def test_talk_says_whose_questions_are_whose_and_counts_in_the_singular(page):
    choose(page, "rule", "polymorphic", "half", tab="Talk")
    pair, kata = page.locator("#talking-points div").all_inner_texts()
    assert pair.startswith("Questions for rule")
    assert kata.startswith("Questions for polymorphic")
    assert ("each loop" in pair, "each loop" in kata) == (True, False)
    sizes = page.locator(".sizes").last.locator("dt").all_inner_texts()
    assert sizes[:4] == ["lines", "branch", "function", "classes"]


def test_a_rule_alone_says_so_is_not_green_and_plays_no_frames(page):
    choose(page, "rule", "half", "polymorphic", tab="Run")
    rule, half, whole = page.locator(".column").all()
    green = whole.locator(".verdict").evaluate(COLOUR)
    for column in (rule, half):
        assert "Only the rule was checked" in column.locator(".verdict").inner_text()
        assert column.locator(".verdict").evaluate(COLOUR) != green
        assert column.locator(".board").count() == 0
    assert whole.locator(".board").is_visible()
    choose(page, "rule", "half", "none")
    assert not page.locator("#play").is_visible()


def test_the_table_of_rules_fits_one_of_three_columns(page):
    choose(page, "half", "rule", "crowded", tab="Run")
    panel = page.locator("section[data-panel=run]").first
    live, dead = panel.locator(".cases tr").all_inner_texts()[1:]
    assert ("".join(live.split()[3:]), "".join(dead.split()[3:])) == ("..OO+++++", "?" * 9)
    assert panel.locator(".rules tr").nth(2).inner_text().split()[:3] == [
        "overpopulation",
        "not",
        "yet",
    ]
    assert panel.locator(".rules td").last.bounding_box()["width"] > 300
    assert panel.evaluate("panel => panel.scrollWidth <= panel.clientWidth")
