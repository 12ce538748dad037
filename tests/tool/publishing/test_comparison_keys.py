"""The comparison page under a clicker, and what it shows first."""

from pathlib import Path

import pytest

from coderetreat.publishing.twist_costs import cost_to_kata
from coderetreat.sources.diffs import diffs
from tool.helpers import opened, run, write
from tool.pages import choose

TWIST = ".column:first-child section[data-panel=twist]"


@pytest.fixture
def page(browser):
    names = ["polymorphic", "first_attempt", "live_set"]
    run("compare", *names, "--twist", "hexagonal", "--no-run", "--output", "a.html")
    with opened(browser, "a.html", height=500) as page:
        yield page


def scroll_of(page, pane):
    return page.locator(pane).first.evaluate("pane => pane.scrollTop")


def test_the_twist_tab_shows_the_code_before_and_a_clicker_scrolls_it_and_then_the_diffs(page):
    assert "class LiveCell" in page.inner_text(TWIST)
    page.keyboard.press("PageDown")
    assert scroll_of(page, TWIST) > 0
    while "Lines of code" not in page.inner_text(TWIST):
        page.keyboard.press("PageDown")
    assert scroll_of(page, TWIST) == 0
    page.keyboard.press("PageDown")
    assert scroll_of(page, TWIST) > 0


def test_a_clicker_scrolls_a_long_step_before_it_goes_on(page):
    choose(page, "polymorphic", tab="Story")
    page.locator(".strip button").last.click()
    step = ".step:not([hidden]) .told"
    page.keyboard.press("PageDown")
    assert scroll_of(page, step) > 0


@pytest.mark.parametrize("key", ["ArrowRight", "PageDown"])
def test_a_clicker_never_swaps_a_solution(page, key):
    choose(page, tab="Code")
    page.locator("select").first.focus()
    page.keyboard.press(key)
    assert page.locator("select").first.input_value() == "0"


def test_space_does_not_enlarge_again(page):
    page.click("#larger")
    page.keyboard.press("Space")
    assert "size=1" in page.url


def test_changed_code_comes_before_changed_comments():
    code, *_ = cost_to_kata("first_attempt", "three_dimensions").diffs
    first_change = next(line for line in code.lines if line[0] in "+-")
    assert '"""' not in first_change


def test_a_new_function_is_headed_by_its_own_name():
    one, two = (f"function {name}() {{\n  return 1;\n}}\n\n" for name in "ab")
    before = "// a\n" + one + "end();\n"
    [diff] = diffs({"a.js": before}, {"a.js": "// b\n" + one + two + "end();\n"}, 0)
    assert [line.split("@@")[2] for line in diff.lines if line[0] == "@"] == ["", " function b()"]


def test_a_remark_names_its_file_and_a_template_is_folded_away(browser):
    run("start", "no_conditionals", "--dir", "pair", "--test", "make")
    write("pair/src/life.js", "if (a) b();")
    run("compare", "pair", "--output", "a.html", status=1)
    with opened(browser, Path("a.html")) as page:
        [said] = choose(page, "pair", tab="Run")
    assert "src/life.js:1: if (a) b();" in said
    assert "nextGeneration" not in said


def test_the_table_says_how_far_a_pass_reaches_and_how_to_see_the_code():
    write("rule.py", "def next_state(state, neighbours): return neighbours == 3")
    said = run("compare", "live_set", "first_attempt", "rule.py", status=1).stdout
    assert all(words in said for words in ("passed on the plane", "passed on boards"))
    assert "underpopulation" in said.partition("\n\n")[0]
    assert said.endswith("rule.py --output report.html\n")
