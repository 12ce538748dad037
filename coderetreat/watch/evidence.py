"""Gathering what a run of a test command shows, in its output and its JUnit XML reports."""

import os
import re
import stat
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, fromstring

from coderetreat.sources.vendored import HISTORY
from coderetreat.system.commands import plain_text
from coderetreat.system.output_excerpt import LINES_SHOWN, beginning, ending, error_at
from coderetreat.system.processes import CRASH_SIGNALS, crash_named_by
from coderetreat.watch import runner_output
from coderetreat.watch.runner_output import Printed, RunnerFormat, Tally, of_any_runner

TAIL_LINES = 40
NOT_FOUND_STATUSES = (127, 9009)  # from a shell and from cmd.exe, in whatever language they speak

WITHOUT_REPORTS = {"node_modules", "site-packages", *HISTORY}
MOST_REPORTS, MOST_BYTES = 1000, 50_000_000  # in one run
BAD_XML = (OSError, ParseError, LookupError, ValueError)  # the last two for an odd encoding
BEST_FIRST = ("passed", "skipped", "failed")
FAILURES = {"failure", "error", "failed", "errored"}  # as a tag, or as a status
ESCAPE = re.compile(rb"(?i)\x1b|&#0*27;|&#x0*1b;")  # XML forbids it, but a drawn board has it
GRADLE_KEPT = re.compile(r"(?m)^> Task (\S*):(\w+) (?:UP-TO-DATE|FROM-CACHE)$")
# Runners also list a file or a class that they could not load, or in which they found no test.
NOT_A_TEST = re.compile(r"(/.*|[A-Z]:\\.*|\S*)\.[cm]?[jt]sx?|initializationError")

Versions = dict[Path, tuple[int, ...]]


@dataclass(frozen=True)
class Finding:
    kind: str
    shown: str  # the lines that give its cause


@dataclass(frozen=True)
class Evidence:
    status: int | None  # None if `watch` had to stop the command
    counts: Counter[str] | None
    runners: list[RunnerFormat]  # the known runners that the command or its output shows
    uncounted: list[RunnerFormat]  # those of them that gave no count
    watching: RunnerFormat | None
    sign: Finding | None  # that some tests did not run
    crash: Finding | None
    failure: str
    cause: str  # the best guess at why a run came to nothing
    tail: str


def gather(command: str, output: str, status: int | None, reports: Tally) -> Evidence:
    printed = Printed(runner_output.without_events(output))
    runners = runner_output.runners_in(command, printed)
    tallies = [
        runner_output.tally_go(output)
        if runner.name == "go"
        else runner_output.tally_printed(runner, printed)
        for runner in runners
    ]
    told = zip(runners, tallies, strict=True)
    uncounted = [runner for runner, tally in told if tally.counts is None]
    tallies.append(reports)
    failures = [tally.failure for tally in tallies if tally.failure and tally.counts]
    tail, error = ending(printed.lines, TAIL_LINES), printed.place_of(of_any_runner("error"))
    cause = beginning(reports.failure) or ending(printed.lines, LINES_SHOWN // 2)
    if error is not None and reports.sign != "bad_report":
        cause = error_at(printed.lines, error)
    return Evidence(
        status=status,
        counts=_counts(tallies[:-1], reports),
        runners=runners,
        uncounted=uncounted if reports.counts is None else [],
        watching=runner_output.in_watch_mode(command, printed),
        sign=_sign(printed, runners, tallies, status, cause),
        crash=_crash(printed, status, tail) if status else None,
        failure=beginning(failures[0]) if failures else tail,
        cause=cause,
        tail=tail,
    )


def _counts(printed: list[Tally], reports: Tally) -> Counter[str] | None:
    """A report lists tests that may be in a summary too, so the larger count is taken."""
    if all(tally.counts is None for tally in [*printed, reports]):
        return None
    total = sum((tally.counts for tally in printed if tally.counts), Counter[str]())
    counts = total | (reports.counts or Counter[str]())
    if not total["passed"] and any(tally.counts is not None for tally in printed):
        counts["passed"] = 0  # the runner's own word outweighs a report
    return counts


def _sign(
    printed: Printed,
    runners: list[RunnerFormat],
    tallies: list[Tally],
    status: int | None,
    cause: str,
) -> Finding | None:
    signs = of_any_runner("signs")
    if (place := printed.place_of(signs["missing"])) is not None:
        return Finding("missing", printed.lines[place].lstrip("# "))
    for kind, patterns in signs.items():
        if (place := printed.place_of(patterns)) is not None:
            return Finding(kind, error_at(printed.lines, place))
    kinds = [kind for runner in runners for kind, sign in runner.signs.items() if printed.has(sign)]
    kinds += [tally.sign for tally in tallies if tally.sign]
    if status in NOT_FOUND_STATUSES:
        kinds.append("missing")
    if printed.has(of_any_runner("idle")) and not any(printed.lines[1:]):
        kinds.append("idle")
    for kind, patterns in of_any_runner("despite_success").items():
        if status == 0 and (place := printed.place_of(patterns)) is not None:
            return Finding(kind, ending(printed.lines[: place + 1], LINES_SHOWN // 2))
    return Finding(kinds[0], cause) if kinds else None


def _crash(printed: Printed, status: int, tail: str) -> Finding | None:
    """The output is trusted before the exit status.

    make replaces the status with its own, and Ruby turns a segmentation fault into an abort.
    """
    for kind, patterns in of_any_runner("crashes").items():
        if (place := printed.place_of(patterns)) is not None:
            if kind in CRASH_SIGNALS:
                return Finding(CRASH_SIGNALS[kind], tail)
            return Finding(kind, error_at(printed.lines, place))
    named = crash_named_by(status)
    return Finding(named, tail) if named else None


def xml_files(folder: Path) -> Versions:
    """Every XML file in the folder, even in build output, and what tells when it is written."""
    found: Versions = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = set(folders) - WITHOUT_REPORTS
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
    paths = sorted(path for path in now if now[path] != before.get(path) or path.parent in kept)
    if len(paths) > MOST_REPORTS or sum(now[path][0] for path in paths) > MOST_BYTES:
        return Tally(None, [f"Too much to read, from {paths[0]} on."], "bad_report")
    reports, faults = _read(paths)
    cases = _cases(reports)
    tests = [case for case in cases if _is_a_test(case)]
    failed = [case for case in [*tests, *cases] if _kind(case) == "failed"]
    counts = Counter(map(_kind, tests)) if reports else None
    if failed:
        sign = None if all(map(_is_a_test, failed)) else "not_built"
        return Tally(counts, [*faults[:1], *_account(failed[0])], sign)
    return Tally(counts, faults, "bad_report" if faults else None)


def _read(paths: list[Path]) -> tuple[list[Element], list[str]]:
    """The reports, and a line for each fault. A file that cannot be read may be a report."""
    reports, faults = [], []
    for path in paths:
        try:
            root = fromstring(ESCAPE.sub(b"", path.read_bytes()))
        except BAD_XML as error:
            faults.append(f"{path} cannot be read: {error}")
            continue
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2]  # without its namespace
        if root.tag in ("testsuite", "testsuites"):
            reports.append(root)
            if any(map(_tells_of_a_failure, root.iter())):
                faults.append(f"{path} holds a failure or an error.")
    return reports, faults


def _cases(reports: list[Element]) -> list[Element]:
    """A test that is in two reports is listed once, with its worse outcome."""
    cases: dict[tuple[object, int], Element] = {}
    for report in reports:
        seen = Counter[object]()
        for case in report.iter("testcase"):
            name = (case.get("classname"), case.get("name"))
            seen[name] += 1  # within one report, two tests may have the same name
            other = cases.get((name, seen[name]), case)
            cases[name, seen[name]] = max(case, other, key=lambda one: BEST_FIRST.index(_kind(one)))
    return list(cases.values())


def _tells_of_a_failure(element: Element) -> bool:
    counts = element.get("failures", "") + element.get("errors", "")
    return bool(counts.strip("0") or FAILURES & {element.tag, element.get("status", "").lower()})


def _is_a_test(case: Element) -> bool:
    is_a_file = NOT_A_TEST.fullmatch(case.get("name", ""))
    return not (is_a_file or case.findall("*[@message='collection failure']"))


def _kind(case: Element) -> str:
    tags = {child.tag for child in case}
    if "skipped" in tags or case.get("status") in ("notrun", "disabled", "skipped"):
        return "skipped"
    return "failed" if tags & FAILURES else "passed"


def _account(case: Element) -> list[str]:
    failure = next(child for child in case if child.tag in FAILURES)
    message, details = failure.get("message", ""), failure.text or ""
    if "".join(message.split()) in "".join(details.split()):
        message = ""
    title = f"{case.get('classname', '')} {case.get('name', '')}".strip()
    return plain_text(f"{title}\n{message}\n{details}").split("\n")
