"""Reading the JUnit XML reports that a run wrote."""

import os
import re
import stat
from collections import Counter
from contextlib import suppress
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, iterparse, parse

from coderetreat.pair.watching.printed_counts import holds_node_tests
from coderetreat.pair.watching.tally import Tally
from coderetreat.sources.vendored import HISTORY
from coderetreat.system.commands import plain_text

PASSED_OVER = {"node_modules", "site-packages", *HISTORY}
MOST_REPORTS, MOST_BYTES = 1000, 50_000_000  # in one run
UNREADABLE = (OSError, ParseError, LookupError, ValueError)  # the last two for an odd encoding
BEST_FIRST = ("passed", "skipped", "failed")
GRADLE_KEPT = re.compile(r"(?m)^> Task (\S*):(\w+) (?:UP-TO-DATE|FROM-CACHE)$")
# Runners also list a file or a class that they could not load, or in which they found no test.
NOT_A_TEST = re.compile(r"(/.*|[A-Z]:\\.*|\S*)\.[cm]?[jt]sx?|initializationError")

Versions = dict[Path, tuple[int, ...]]


def xml_files(folder: Path) -> Versions:
    """Every XML file in the folder, even in build output, and what tells when it is written."""
    found: Versions = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = set(folders) - PASSED_OVER
        for path in (Path(parent, name) for name in names if name.endswith(".xml")):
            with suppress(OSError):
                facts = path.lstat()
                if stat.S_ISREG(facts.st_mode):
                    found[path] = (facts.st_size, facts.st_mtime_ns, facts.st_ino)
    return found


def tally_reports(folder: Path, before: Versions, output: str) -> Tally:
    """Of the reports written since `before`, and those that Gradle's output says still hold."""
    kept = {
        folder.joinpath(*project.split(":"), "build", "test-results", task)
        for project, task in GRADLE_KEPT.findall(output)
    }
    now = xml_files(folder)
    current = (path for path in now if now[path] != before.get(path) or path.parent in kept)
    paths = sorted(filter(_is_a_report, current))
    if not paths:
        return Tally()
    if len(paths) > MOST_REPORTS or sum(now[path][0] for path in paths) > MOST_BYTES:
        return Tally(sign="bad_report")
    cases, sign = _cases(paths)
    tests = []
    for case in cases:
        name = case.get("name", "")
        if not (NOT_A_TEST.fullmatch(name) or case.findall("*[@message='collection failure']")):
            tests.append(case)
        elif _kind(case) == "failed":
            sign = "not_built"
        elif holds_node_tests(name, folder):
            sign = "silent_file"
    failures = (_account(case) for case in [*tests, *cases] if _kind(case) == "failed")
    return Tally(Counter(map(_kind, tests)), next(failures, []), sign)


def _is_a_report(path: Path) -> bool:
    with suppress(*UNREADABLE), path.open("rb") as file:
        _, root = next(iterparse(file, ["start"]))
        return root.tag in ("testsuite", "testsuites")
    return False


def _cases(paths: list[Path]) -> tuple[list[Element], str | None]:
    """A test that is in two reports is listed once, with its worse outcome."""
    cases: dict[tuple[object, int], Element] = {}
    sign = None
    for path in paths:
        try:
            report = parse(path)
        except UNREADABLE:
            sign = "bad_report"
            continue
        seen = Counter[object]()
        for case in report.iter("testcase"):
            name = (case.get("classname"), case.get("name"))
            seen[name] += 1  # within one report, two tests may have the same name
            other = cases.get((name, seen[name]), case)
            cases[name, seen[name]] = max(case, other, key=lambda one: BEST_FIRST.index(_kind(one)))
    return list(cases.values()), sign


def _kind(case: Element) -> str:
    tags = {child.tag for child in case}
    if "skipped" in tags or case.get("status") in ("notrun", "disabled", "skipped"):
        return "skipped"
    return "failed" if tags & {"failure", "error"} else "passed"


def _account(case: Element) -> list[str]:
    failure = next(child for child in case if child.tag in ("failure", "error"))
    message, details = failure.get("message", ""), failure.text or ""
    if "".join(message.split()) in "".join(details.split()):
        message = ""
    title = f"{case.get('classname', '')} {case.get('name', '')}".strip()
    return plain_text(f"{title}\n{message}\n{details}").split("\n")
