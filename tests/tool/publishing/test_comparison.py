from itertools import combinations

import pytest

from coderetreat.catalogue.katas import kata_names
from coderetreat.catalogue.targets import kata_target
from coderetreat.discovery.reading.entry_point import read_program
from coderetreat.referee.judging import measure
from tool.helpers import changed, opened, run, run_json, scrolls_sideways, write
from tool.pages import PAPER, choose
from tool.pairs import GRID, RULE

MARKUP = "</script><img src=x onerror=alert(1)>"
MARKS_IN_VIEW = """() => [...document.querySelectorAll("section[data-panel=code]")].map(panel => {
    const box = panel.getBoundingClientRect();
    const marks = [...panel.querySelectorAll(".marked")].map(line => line.getBoundingClientRect());
    const bottom = Math.min(box.bottom, innerHeight) + 1;
    const inView = m => m.height && m.top >= box.top - 1 && m.bottom <= bottom;
    return marks.length > 0 && marks.every(inView);
})"""
MARKS_FOR_EACH_PAIR = f"""pairs => pairs.map(pair => {{
    change({{ columns: pair.join(".") }});
    return ({MARKS_IN_VIEW})();
}})"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    run("start", "no_loops", "--dir", folder / "bug & co")
    run("watch", "bug & co", "--once", cwd=folder, status=1)
    bug = changed(GRID, "0 <= r + dr <", "r + dr <").replace("0 <= c + dc <", "c + dc <")
    write(folder / "bug & co/life.py", f"{bug}# {MARKUP}")
    run("watch", "bug & co", "--once", cwd=folder, status=1)
    write(folder / "crash/life.py", f"def next_gen(grid): raise ValueError({MARKUP!r})")
    write(folder / "early/test_life.py", RULE + "def test_born(): assert next_state(0, 3)")
    write(folder / "js/life.js", "export const lives = (n) => n === 3;")
    write(folder / "js/life.test.js", "test('three are born', () => {});")
    write(folder / "js/huge.js", "// " + "x" * 300_000)
    for name in ("node_modules/x/index.js", "package-lock.json"):
        write(folder / "js" / name, "SOMEBODY_ELSES")
    targets = ("no_conditionals", "polymorphic", "bug & co", "crash", "early", "js")
    run("compare", *targets, "--output", "report.html", cwd=folder, status=1)
    return folder / "report.html"


def shown(page):
    return page.locator(".column h2").all_inner_texts()


def test_it_holds_only_the_targets_named_and_their_text_stays_text(report):
    text = report.read_text(encoding="utf-8")
    assert "rule_map" in text
    for absent in ("one_more_neighbour", "<img", "SOMEBODY_ELSES", "light-dark(", "obey"):
        assert absent not in text


def test_both_questions_show_every_marked_line_for_any_two_katas(browser):
    run("compare", "--no-run", "--output", "katas.html")
    pairs = list(combinations(range(len(kata_names())), 2))
    with opened(browser, "katas.html") as page:
        for question in page.locator(".question").all():
            question.click()
            for pair, in_view in zip(pairs, page.evaluate(MARKS_FOR_EACH_PAIR, pairs), strict=True):
                assert in_view == [True, True], pair


def test_code_comes_first_and_only_run_judges_it(browser, report):
    with opened(browser, report) as page:
        line = page.locator(".source code").first
        size = "line => parseFloat(getComputedStyle(line).fontSize)"
        assert line.evaluate(size) >= 16
        assert line.bounding_box()["y"] < 200
        page.get_by_label("Larger text").click()
        assert line.evaluate(size) >= 18
        for tab in ("Code", "Tests", "Story", "Talk"):
            [bug, _] = choose(page, "bug & co", tab=tab)
            assert not any(words in bug for words in ("not pass", "negative-index", "referee"))
        bug, crash, js = choose(page, "bug & co", "crash", "js", tab="Run")
        assert all(words in bug for words in ("not pass", "negative-index-wraps", "for dr, dc"))
        assert MARKUP in crash
        assert "an adapter must say how to call it" in js


def test_a_click_marks_a_line_for_the_question_at_hand(browser, report):
    with opened(browser, report) as page:
        choose(page, "early", "none")
        page.get_by_role("button", name="Where is the rule decided?").click()
        page.get_by_text("return neighbours").first.click()
        page.reload()
        assert "return neighbours" in page.locator(".marked").inner_text()
        page.get_by_role("button", name="What is a cell?").click()
        assert page.locator(".marked").count() == 0


def test_tests_story_and_talk(browser, report):
    with opened(browser, report) as page:
        assert "Too large to show" in choose(page, "js")[0]
        js, kata = choose(page, "js", "no_conditionals", tab="Tests")
        assert js.index("three are born") < js.index("life.test.js")
        assert "test_nothing_else_lives" in kata
        assert "Run 1 of 2" in choose(page, "bug & co", tab="Story")[0]
        page.keyboard.press("ArrowRight")
        page.locator("summary:visible").click()
        assert "+def next_gen" in choose(page)[0]
        choose(page, "bug & co", "early", tab="Talk")
        assert "What replaced each loop" in page.locator("#talking-points").inner_text()


def test_a_solution_can_be_chosen_twice_and_the_address_remembers(browser, report):
    with opened(browser, report) as page:
        for place, name in enumerate(("crash", "js", "crash")):
            page.locator("select").nth(place).select_option(label=name)
        assert shown(page) == ["crash", "js", "crash"]
        light = page.evaluate(PAPER)
        page.locator("#theme").click()
        page.reload()
        assert (shown(page), page.evaluate(PAPER) != light) == (["crash", "js", "crash"], True)
        page.locator("select").nth(1).press("ArrowUp")
        assert shown(page) == ["crash", "early", "crash"]
        page.go_back()
        assert (
            page.locator("option:checked").all_inner_texts()
            == shown(page)
            == ["crash", "js", "crash"]
        )


def test_the_player_jumps_to_the_parting_and_stops_at_the_end(browser, report):
    with opened(browser, report) as page:
        choose(page, "bug & co", tab="Run")
        generation, slider = (
            page.locator("#generation"),
            page.get_by_role("slider", name="Generation"),
        )
        assert slider.bounding_box()["width"] > 250
        start = page.locator(".board").first.inner_html()
        page.locator("#play").press("Space")
        page.wait_for_function(
            "label => label.textContent.split(' ')[1] >= 2", arg=generation.element_handle()
        )
        page.get_by_role("button", name="where they part").click()
        assert page.locator(".board").first.inner_html() != start
        assert generation.inner_text().lower() in choose(page)[0]
        slider.press("End")
        page.locator("#step").press("Enter")
        assert generation.inner_text() == "Generation 80, the last"


def test_it_fits_a_phone_and_prints_dark_on_white(browser, report):
    with opened(browser, report, width=390, color_scheme="dark") as page:
        choose(page, "bug & co")
        for tab in ("Code", "Tests", "Story", "Run", "Talk"):
            page.get_by_role("tab", name=tab).click()
            assert not scrolls_sideways(page), tab
        page.emulate_media(media="print")
        assert page.evaluate(PAPER) == "rgb(255, 255, 255)"


@pytest.mark.parametrize("columns", [80, 40])
def test_the_table_fits_and_keeps_the_names(columns, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(columns))
    text = run("compare", "--no-run").stdout.partition("To see the code")[0]
    assert max(map(len, text.splitlines())) <= columns
    assert all(name in text for name in kata_names())
    twisted = run("compare", "--no-run", "--twist=zombies")
    costs = twisted.stdout.partition("The cost of the twist")[2].partition("whole_board")[0]
    assert max(map(len, costs.splitlines())) <= columns
    assert all(name in costs for name in set(kata_names()) - {"whole_board"})


def test_no_run_runs_nothing_and_unfinished_reads_as_unfinished():
    write("pair/life.py", "raise SystemExit\ndef tick(live): pass")
    assert run_json("compare", "pair", "--no-run")[0]["verdict"] is None
    write("pair/life.py", "def tick(live): pass")
    text = run("compare", "pair", status=1).stdout
    assert "unfinished" in text
    assert "error" not in text


def test_a_worked_example_has_its_own_place_beside_a_pairs_story(browser, report):
    with opened(browser, report) as page:
        choose(page, "bug & co", "polymorphic", tab="Story")
        assert page.get_by_role("tab", name="Twist").count() == 0
        page.get_by_label("Worked example, step 2 of").click()
        kata = choose(page)[1]
        assert "Letting every cell die is the least code" in kata
        assert "0:00" not in kata
        page.keyboard.press("ArrowRight")
        page.reload()
        assert "step 3 of" in choose(page)[1]
        page.get_by_role("button", name="bug & co").click()
        assert "Run 1 of 2" in choose(page)[0]


FONT_SIZE = "text => parseFloat(getComputedStyle(text).fontSize)"


def test_a_pairs_twist_stands_beside_two_answers(browser):
    run("start", "polymorphic", "--dir", "pair")
    run("watch", "--once", cwd="pair", status=1)
    run("twist", "zombies", cwd="pair")
    write("pair/life.py", f"class Zombie: pass  # {MARKUP}")
    targets = ("pair", "polymorphic", "no_conditionals")
    run("compare", *targets, "--twist", "zombies", "--no-run", "--output", "twist.html")
    with opened(browser, "twist.html") as page:
        assert shown(page) == list(targets)
        assert not any("Zombie" in column for column in choose(page))
        page.click("#reveal")
        counts = choose(page)
        assert "not run, so this may be only part of the change" in counts[0]
        assert "Lines of code: +14 -2" in counts[1]
        page.reload()
        pair, polymorphic, table = choose(page)
        assert f"+class Zombie: pass  # {MARKUP}" in pair
        assert "+class Grave(DeadCell):" in polymorphic
        assert "def generations" not in polymorphic
        assert table.index("live & graves") < table.index("test_design.py")
        question = page.get_by_text("How many of your tests had to change?")
        for panel in page.locator("section[data-panel=twist]").all():
            line = panel.locator(".revealed .diff code").first
            assert line.evaluate(FONT_SIZE) >= 16
            assert line.bounding_box()["y"] < 320
        assert not scrolls_sideways(page)
        size = question.evaluate(FONT_SIZE)
        page.locator("#larger").click()
        assert question.evaluate(FONT_SIZE) > size
        page.locator(".account summary").nth(1).click()
        assert "two new kinds of cell" in choose(page)[1]
        for tab, words in {
            "Code": "class Zombie(LiveCell)",
            "Tests": "zombie",
            "Talk": "two new kinds of cell",
            "Run": f"on {measure(read_program(kata_target('polymorphic'))).lines + 12} lines",
        }.items():
            assert words.lower() in choose(page, tab=tab)[1].lower()
        choose(page, tab="Story")
        assert page.get_by_label("The twist").count() == 3


def test_a_variant_is_a_column_of_its_own_and_the_tiling_is_only_named(browser):
    targets = ("no_conditionals", "no_conditionals.on_a_grid", "whole_board")
    run("compare", *targets, "--no-run", "--output", "variant.html")
    with opened(browser, "variant.html") as page:
        kata, variant, board = choose(page, *targets)
        assert ("def next_gen(" in kata, "def next_gen(" in variant) == (False, True)
        assert "tiling.py" in board
        assert page.locator(".column").nth(2).locator("[data-panel=code] .source").count() == 1
        assert "Ask the pair" not in choose(page, tab="Talk")[1]
