"""The Story tab, stopped at a red step in front of a room."""

import json
import sys
from difflib import SequenceMatcher
from pathlib import Path

import pytest

from coderetreat.catalogue.kata_diffs import steps_of
from coderetreat.publishing.stories import Version
from coderetreat.referee.constraints import BUILT_IN
from coderetreat.session.story import Record, Run
from tool.helpers import opened, run, write
from tool.pages import choose

WORKED = [name for name in BUILT_IN if steps_of(name)]
# What the room can read: an element counts only if both its top and its bottom are uncovered.
IN_SIGHT = """() => {
    const isInSight = element => {
        const { left, top, bottom } = element.getBoundingClientRect();
        const isAt = y => element.contains(document.elementFromPoint(left + 1, y));
        return element.checkVisibility() && [top + 2, bottom - 2].every(isAt);
    };
    const seen = selector => [...document.querySelectorAll(selector)].filter(isInSight);
    const texts = selector => seen(selector).map(element => element.textContent);
    const [test, code] = [".test", ".so-far"].map(selector => seen(`${selector} code`)[0]);
    return {
        failing: texts(".failing"),
        test: texts(".test code"),
        code: texts(".so-far code"),
        is_beside: test?.getBoundingClientRect().right <= code?.getBoundingClientRect().left,
        page: document.body.innerText,
    };
}"""
NOTE_WHAT_IS_DRAWN = """
    window.drawn = new Set();
    new MutationObserver(() => {
        for (const panel of document.querySelectorAll("[data-panel]")) {
            if (panel.checkVisibility()) drawn.add(panel.dataset.panel);
        }
    }).observe(document, { subtree: true, childList: true, attributes: true });
"""
HELPERS = "".join(f"def helper_{number}():\n    return {number}\n\n\n" for number in range(80))
LONG_FILE = f"{HELPERS}def fate(count):\n    return False\n\n\n{HELPERS.replace('helper', 'aide')}"
PYTHON_TESTS = """
    from life import fate

    def test_two_survive():
        assert fate(2)

    def test_one_dies():
        assert not fate(1)
"""
JAVASCRIPT_TESTS = """
    describe("a cell", () => {
      test("survives with two", () => {
        expect(fate(2)).toBe(true);
      });
      test("survives", () => {
        expect(fate(3)).toBeDefined();
      });
    });
"""
FAILS_AS_TAP = """
    print("TAP version 13\\nok 1 - survives\\nnot ok 2 - survives with two\\n1..2")
    print("# tests 2\\n# pass 1\\n# fail 1")
    raise SystemExit(1)
"""


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stories")
    run("start", "no_loops", "--dir", folder / "python")
    write(folder / "python/test_life.py", PYTHON_TESTS)
    run_once = ("watch", "python", "--once")
    for code, status in (
        (LONG_FILE, 1),
        (LONG_FILE.replace("return False", "return count == 2"), 0),
        ("def fate(count:  # <img src=x>", 1),
    ):
        write(folder / "python/life.py", code)
        run(*run_once, cwd=folder, status=status)

    write(folder / "project/life.js", "function fate(count) {\n  return false;\n}\n")
    write(folder / "project/life.test.js", JAVASCRIPT_TESTS)
    runner = f'"{sys.executable}" "{write(folder / "runner.py", FAILS_AS_TAP)}"'
    run("start", "no_loops", "--dir", "js", "--from", "project", "--test", runner, cwd=folder)
    run("watch", "js", "--once", cwd=folder, status=1)

    targets = ("python", "js", *WORKED, "no_conditionals.on_a_grid")
    run("compare", *targets, "--no-run", "--output", "report.html", cwd=folder)
    return folder / "report.html"


@pytest.fixture
def page(browser, report):
    with opened(browser, report) as page:
        yield page


def lines_of(step, *, tests):
    texts = [text for name, text in step.files.items() if ("test_" in name) == tests]
    return [line for text in texts for line in text.splitlines() if line.strip()]


def replaced(before, after):
    """The lines that go, and the lines that come."""
    edits = [
        edit for edit in SequenceMatcher(None, before, after).get_opcodes() if edit[0] != "equal"
    ]
    gone = [line for _, start, end, _, _ in edits for line in before[start:end]]
    return gone, [line for _, _, _, start, end in edits for line in after[start:end]]


@pytest.mark.parametrize("others", [("none", "none"), ("python", "none"), ("python", "js")])
@pytest.mark.parametrize("kata", WORKED)
def test_every_red_step_shows_its_test_beside_the_code_to_change(page, kata, others):
    choose(page, kata, *others, tab="Story")
    steps, tests_before = steps_of(kata), []
    for number, step in enumerate(steps, 1):
        tests, code = lines_of(step, tests=True), lines_of(step, tests=False)
        if step.kind == "red":
            seen, following = page.evaluate(IN_SIGHT), steps[number]
            assert f"step {number} of" in seen["page"]
            names = [line.partition("(")[0][4:] for line in seen["test"] if line[:8] == "def test"]
            assert names, number
            assert seen["failing"] == [f"Failing: {name}" for name in names]
            new_tests = replaced(tests_before, tests)[1]
            checks = [line for line in new_tests if any(w in line for w in ("assert", "Case("))]
            assert set(checks) <= set(seen["test"]), number
            assert seen["is_beside"] or "There is no code yet" in seen["page"], number
            assert code[0] not in seen["page"], "the docstring gives the answer away"
            to_go, to_come = replaced(code, lines_of(following, tests=False))
            assert set(to_go) <= set(seen["code"]) <= set(code), number
            assert len(seen["code"]) >= min(len(code) - 1, 18), number
            unwritten = [line for line in to_come if line.strip() not in "".join(code + tests)]
            assert not [line for line in unwritten if line.strip() in seen["page"]], number
            assert following.reason[:30] not in seen["page"]
        tests_before = tests
        page.keyboard.press("ArrowRight")


def test_a_pairs_red_run_names_the_test_that_failed_and_finds_the_place_in_a_long_file(page):
    choose(page, "python", "polymorphic", tab="Story")
    seen = page.evaluate(IN_SIGHT)
    assert seen["failing"] == ["Failing: test_two_survive"]
    assert seen["test"] == ["def test_two_survive():", "    assert fate(2)"]
    assert {"def fate(count):", "    return False"} <= set(seen["code"])
    assert seen["is_beside"]
    assert "count == 2" not in seen["page"]


def test_a_red_run_in_another_language(page):
    choose(page, "js", "polymorphic", tab="Story")
    seen = page.evaluate(IN_SIGHT)
    assert seen["failing"] == ["Failing: survives with two"]
    assert [line.strip() for line in seen["test"]][1:] == ["expect(fate(2)).toBe(true);", "});"]
    assert seen["code"] == ["function fate(count) {", "  return false;", "}"]
    assert seen["is_beside"]


@pytest.mark.parametrize(
    ("name", "text", "places"),
    [
        (
            "LifeTest.java",
            "class LifeTest {\n  @Test\n  void dies() {\n    no();\n  }\n}",
            [2, 3, 4],
        ),
        ("life_test.go", "package life\nfunc TestDies(t *testing.T) {\n\tno()\n}", [1, 2, 3]),
        ("life_spec.rb", 'describe Life do\n  it "dies" do\n    no\n  end\nend', [1, 2, 3]),
        ("lib.rs", "mod tests {\n  #[test]\n  fn dies() {\n    no();\n  }\n}", [2, 3, 4]),
        ("life.test.js", "let cell;\ntest('dies', () => no());", [1]),
    ],
)
def test_the_lines_of_a_test_are_found_in_other_languages(name, text, places):
    assert list(Version(name, text).tests.values()) == [places]


def test_an_amber_run_says_why(page):
    choose(page, "python", tab="Story")
    page.get_by_label("Run 3 of 3").click()
    why = page.locator(".why:visible").inner_text()
    assert "SyntaxError" in why
    assert "<img src=x>" in why


def test_a_story_that_holds_no_reasons_opens_and_calls_a_guess_a_guess(browser):
    text = "def fate(count):\n    return False\n\n\ndef test_two():\n    assert fate(2)\n"
    record = Record(write("pair/test_life.py", text).parent)
    for light in ("red", "amber", "green", "red"):
        record.add(Run(0, light, 0, 0, [], [], {"test_life.py": record.store(text.encode())}))
    log = Path("pair/.coderetreat/story.jsonl").read_bytes()
    assert not any("why" in json.loads(line) for line in log.splitlines())
    run("compare", "pair", "--no-run", "--output", "old.html")
    with opened(browser, "old.html") as page:
        choose(page, tab="Story")
        seen = page.evaluate(IN_SIGHT)
        assert seen["failing"] == ["Probably failing: test_two"]
        assert seen["code"] == ["def fate(count):", "    return False"]
        page.keyboard.press("PageDown")
        assert "did not record why" in choose(page)[0]
        page.get_by_label("Run 4 of 4").click()
        assert "does not say which test failed" in choose(page)[0]


def test_the_address_that_compare_prints_never_draws_the_answer_and_survives_a_reload(browser):
    said = run("compare", "polymorphic", "--no-run", "--output", "report.html").stdout
    address = said.split()[-1]
    assert address.endswith("/report.html#story")
    with browser.context.browser.new_context() as context:
        page = context.new_page()
        page.add_init_script(NOTE_WHAT_IS_DRAWN)
        page.goto(address)
        for step in (1, 2):
            page.reload()
            assert page.evaluate("[...drawn]") == ["story"]
            assert f"step {step} of" in choose(page)[0]
            page.keyboard.press("PageDown")


def test_with_no_story_the_address_is_not_offered_and_still_shows_no_answer(browser):
    said = run("compare", "no_conditionals.on_a_grid", "--no-run", "--output", "grid.html").stdout
    assert "#story" not in said
    with opened(browser, "grid.html") as page:
        page.goto(f"{page.url}#story")
        page.reload()
        page.keyboard.press("PageDown")
        assert choose(page) == ["no_conditionals.on_a_grid has no worked example."]


def test_stepping_one_story_leaves_another_parked(page):
    choose(page, "python", "polymorphic", tab="Story")
    for key in ("PageDown", "ArrowRight", "PageDown", "PageUp"):  # to its end, past it, and back
        page.keyboard.press(key)
    pair, kata = choose(page)
    assert ("Run 2 of 3" in pair, "LiveCell" in kata) == (True, False)
    page.get_by_role("button", name="polymorphic").click()
    assert "step 1 of" in choose(page)[1]
    page.keyboard.press("PageDown")
    page.reload()
    assert "step 2 of" in choose(page)[1]
    page.get_by_role("button", name="python").click()
    assert "Run 2 of 3" in choose(page)[0]


def test_a_clicker_steps_the_story_just_picked_and_does_not_pick_another(page):
    choose(page, "immutable", "none", tab="Story")
    page.get_by_label("First column").press("PageDown")
    assert choose(page)[0].startswith("immutable")
    assert "step 2 of" in choose(page)[0]


def test_a_variant_says_what_checks_it(page):
    variant = choose(page, "no_conditionals.on_a_grid", tab="Tests")[0]
    assert "The shared specs check it" in variant
    assert "No tests were found" not in variant
