import sys
from pathlib import Path

import pytest

from coderetreat.watch import evidence
from coderetreat.watch.runners import CommandRunner
from coderetreat.watch.saves import Saves
from tool.helpers import write

PASSED = '<testcase classname="Life" name="birth"/>'
SKIPPED = '<testcase classname="Life" name="death"><skipped/></testcase>'
FAILED = '<testcase classname="Life" name="block"><failure message="2 is not 3"/></testcase>'
NOT_LOADED = '<testcase name="life.test.js"><failure message="Unexpected token"/></testcase>'
MAVEN = "[INFO] --- surefire:3.5.2:test (default-test) @ life ---"
SCRIPT = """
from pathlib import Path
for name, text in {files!r}.items():
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")
print({printed!r})
exit({status})
"""


def suite(*cases):
    return f"<testsuites><testsuite>{''.join(cases)}</testsuite></testsuites>"


def prepared(files, printed="", status=0):
    write("runner.py", SCRIPT.format(files=files, printed=printed, status=status))
    return CommandRunner(f'"{sys.executable}" runner.py', 30, has_been_red=True)


def outcome(files, printed="", status=0):
    result = prepared(files, printed, status).run(Path.cwd(), lambda: False)
    return result.light, result.passed, result.failed


@pytest.mark.parametrize(
    ("report", "expected"),
    [
        (suite(PASSED, SKIPPED), ("green", 1, 0)),
        (suite(PASSED, PASSED), ("green", 2, 0)),
        (suite(PASSED, FAILED), ("red", 1, 1)),
        (suite(SKIPPED), ("amber", 0, 0)),
        (suite(), ("amber", 0, 0)),
        (suite(PASSED, NOT_LOADED), ("amber", 1, 0)),
        (suite(PASSED)[:-20], ("amber", None, None)),
        (f"<coverage>{FAILED}</coverage>", ("green", None, None)),
        ('<?xml version="1.0" encoding="nonsense"?><a/>', ("amber", None, None)),
        ("", ("amber", None, None)),
        (f"<testsuite xmlns='urn:life'>{PASSED}{FAILED}</testsuite>", ("red", 1, 1)),
        (suite(PASSED, "<system-out>&#27;[2J</system-out>"), ("green", 1, 0)),
    ],
)
def test_a_report_is_read_whatever_the_command(report, expected):
    write(".gitignore", "target/")
    assert outcome({"target/reports/life.xml": report}) == expected


def test_the_first_failure_of_a_report_is_shown():
    result = prepared({"life.xml": suite(FAILED)}).run(Path.cwd(), lambda: False)
    assert result.output == "life.xml holds a failure or an error.\nLife block\n2 is not 3"


def test_only_what_this_run_wrote_counts():
    write("target/old.xml", suite(PASSED))
    assert outcome({"node_modules/a/life.xml": suite(PASSED)}, MAVEN) == ("amber", None, None)
    assert outcome({"target/old.xml": suite(PASSED)}, MAVEN) == ("green", 1, 0)


@pytest.mark.parametrize(
    ("task", "light"),
    [
        (":life:test UP-TO-DATE", "green"),
        (":life:test FROM-CACHE", "green"),
        (":life:test NO-SOURCE", "amber"),
        (":other:test UP-TO-DATE", "amber"),
    ],
)
def test_gradle_may_say_that_an_old_report_still_holds(task, light):
    write("life/build/test-results/test/TEST-Life.xml", suite(PASSED))
    assert outcome({}, f"> Task {task}")[0] == light


def test_nothing_is_counted_twice():
    files = {"one.xml": suite(PASSED), "all.xml": suite(PASSED, FAILED)}
    assert outcome(files, "2 examples, 1 failure") == ("red", 1, 1)


def test_a_report_outweighs_neither_a_printed_failure_nor_the_exit_status():
    assert outcome({"one.xml": suite(PASSED)}, "2 examples, 1 failure")[0] == "red"
    assert outcome({"two.xml": suite(PASSED)}, status=1)[0] == "red"


@pytest.mark.parametrize("limit", ["MOST_REPORTS", "MOST_BYTES"])
def test_too_much_to_read_proves_nothing(limit, monkeypatch):
    monkeypatch.setattr(evidence, limit, 1)
    assert outcome({"a.xml": suite(PASSED), "b.xml": suite(PASSED)})[0] == "amber"


@pytest.mark.parametrize(
    "report",
    [
        "<testsu",
        suite(PASSED, "<error/>"),
        suite(PASSED, "<testcase><skipped/><error/></testcase>"),
        suite(PASSED, "<testcase status='failed'/>"),
        f"<testsuite errors='10'>{PASSED}</testsuite>",
    ],
)
def test_a_bad_report_is_named_even_beside_printed_counts(report):
    runner = prepared({"life.xml": report}, "Error: none\n1 example, 0 failures")
    result = runner.run(Path.cwd(), lambda: False)
    assert (result.light, result.output.split()[0]) == ("amber", "life.xml")


@pytest.mark.parametrize(
    "printed", ["0 examples, 0 failures", "No tests found, exiting", "[INFO] No tests to run."]
)
def test_a_runner_that_says_no_test_ran_outweighs_a_report(printed):
    assert outcome({"life.xml": suite(PASSED)}, printed) == ("amber", 0, 0)


def test_a_report_starts_no_other_run():
    runner, saves = prepared({"report.xml": suite(PASSED)}), Saves(Path.cwd())
    saves.look()
    saves.begin_run()
    runner.run(Path.cwd(), lambda: False)
    saves.end_run()
    saves.look()
    assert not saves.changed_in_run
    assert not saves.is_a_run_due()
