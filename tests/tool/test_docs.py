"""The examples in the README and the manual are run, so that they stay true."""

import doctest
import re
import runpy
import shlex
from pathlib import Path

import pytest

from coderetreat.catalogue.cards import cards
from coderetreat.catalogue.katas import kata_names
from coderetreat.cli import cli
from coderetreat.diagnosis.known_bugs import WORDING
from coderetreat.life.patterns import BUILT_IN
from coderetreat.publishing.plan_reading import read_plan
from tool.helpers import ROOT, run_here, write

PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return "".join(re.findall(rf"(?ms)^```{language}\n(.*?)^```", text_of(page)))


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def typed(line, monkeypatch):
    """What a shell would print, for the few commands that the examples use."""
    match shlex.split(line):
        case ["cd", folder]:
            monkeypatch.chdir(folder)
        case ["cat", file]:
            return Path(file).read_text(encoding="utf-8")
        case ["coderetreat", *arguments]:
            done = run_here(arguments)
            assert "Traceback" not in done.stderr
            return done.stdout + done.stderr
        case _:
            pytest.fail(f"cannot run {line}")
    return ""


@pages_with("console")
def test_console_examples(page, monkeypatch):
    """A block that opens with a comment naming a file is written to that file."""
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    for language, block in re.findall(r"(?ms)^```(\w+)\n(.*?)^```", text_of(page)):
        if file := re.match(r"# (\w+\.\w+)\n", block):
            write(file[1], block[file.end() :])
        for example in re.split(r"(?m)^\$ ", block)[1:] if language == "console" else ():
            line, expected = example.split("\n", 1)
            got = typed(line, monkeypatch)
            assert got.startswith("Error") == expected.startswith("Error"), got
            # An ellipsis on the first line may stand for no line at all.
            expected = expected.replace("...\n", "...", expected.startswith("...\n"))
            assert doctest.OutputChecker().check_output(expected, got, flags), f"{line}\n{got}"


def test_the_readme_shows_the_real_table_and_every_kata():
    shown = re.search(r"(?ms)^```python\n(.*?)^```", text_of("README.md"))[1]
    assert shown in text_of("katas/no_conditionals/__init__.py")
    assert all(f"(katas/{name})" in text_of("README.md") for name in kata_names())


def test_the_example_plan_is_a_plan():
    assert len(read_plan(blocks("docs/plans.md", "toml").encode(), "plans.md").sessions) == 3


@pages_with("pycon")
def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest(blocks(page, "pycon"), {}, page.name, None, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0


def test_links_lead_somewhere():
    for page in PAGES:
        for link in re.findall(r"\]\((?!https:)([^)#]+)", text_of(page)):
            assert (page.parent / link).exists(), f"{page.name}: {link}"


def test_links_to_a_section_lead_to_its_heading():
    for page in PAGES:
        for link, section in re.findall(r"\]\(([\w./-]*\.md)?#([\w-]+)\)", text_of(page)):
            headings = re.findall(r"(?m)^#+ (.*)", text_of(page.parent / link if link else page))
            assert section in [heading.lower().replace(" ", "-") for heading in headings], page


def test_the_constraints_page_is_up_to_date():
    maker = runpy.run_path(str(ROOT / "docs/make_constraints.py"))
    assert text_of("docs/constraints.md") == maker["page"]()


def test_every_flag_card_pattern_and_diagnosis_is_in_the_manual():
    for name, command in cli.commands.items():
        usage = re.search(rf"(?m)^`{name} [^`]*", text_of("docs/commands.md"))[0]
        usage = usage.replace("[RULES]", "--constraint --strict --allow")
        flags = {flag for each in command.params for flag in each.opts if flag.startswith("--")}
        assert set(re.findall(r"--[\w-]+", usage)) == flags
    lists = {"commands": cards(), "patterns": BUILT_IN, "checking": WORDING.keys() - {"rules"}}
    for page, names in lists.items():
        assert [name for name in names if f"`{name}`" not in text_of(f"docs/{page}.md")] == []


def test_ci_runs_the_readmes_test_command():
    [command] = [
        line for line in blocks("README.md", "sh").splitlines() if line.endswith("bin/tox")
    ]
    assert command in text_of(".ci/run")
