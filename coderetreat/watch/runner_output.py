"""Telling which test runner ran, and reading its counts: by runner_output.toml, or Go's events."""

import json
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from pathlib import Path, PureWindowsPath
from typing import Any

from coderetreat.system.commands import GAP
from coderetreat.system.output_excerpt import LINES_SHOWN

Patterns = Sequence[str]
WORD_OR_NUMBER = re.compile(r"([A-Za-z])(?!\1)[A-Za-z]|\d")

MOST_SCRIPTS = 20
WORD_OF_A_COMMAND = re.compile(r"""[^\s"';&|()]+""")
PROGRAM_SUFFIX = re.compile(r"(?i)\.(exe|bat|cmd|m?js)$")
WATCH_FLAG = re.compile(r" --watch(All)?\b(?![= ]false)")

END_OF_A_SUITE = re.compile(r" +1\.\.\d+$")

GO_KINDS = {"pass": "passed", "fail": "failed", "skip": "skipped"}
GO_EVENT_STARTS = ('{"Time":', '{"Action":', '{"ImportPath":')
# Before Go 1.20 there is no event for a result that follows a print with no newline.
GO_PRINTED_EVENT = re.compile(r"(?:=== (RUN) +|--- (PASS|FAIL|SKIP): )(\S+)")
GO_COMPLAINT = re.compile(r" +\S+\.go:\d+: |panic: ")

GoTest = tuple[str, str]  # its package and its name


@dataclass(frozen=True)
class Tally:
    counts: Counter[str] | None = None  # of passed, failed and skipped; None if it does not say
    failure: Sequence[str] = ()  # the lines about the first failure
    sign: str | None = None  # the kind of sign, if there is one, that some tests did not run


@dataclass(frozen=True)
class RunnerFormat:
    """Regular expressions for what one test runner prints.

    Those that find counts have groups named passed, failed, skipped or total. A group adds its
    number, or 1 if it holds other text. Its name may end as failed_2 does, to add to failed.
    """

    name: str
    command: str = ""  # words of a command that starts it
    shown_by: Patterns = ()  # lines that no other runner prints, besides its summary
    summary: Patterns = ()
    more_counts: Patterns = ()  # too plain to be trusted unless the runner is known
    failed_test: Patterns = ()  # a failure that the summary may never get to count
    not_a_test: Patterns = ()  # something that the summary counts as if it were a test
    begins: Patterns = ()  # what begins must end, with the same group `name` if there is one
    ends: Patterns = ()
    failure: Patterns = ()  # where the account of a failure begins, the best first
    after_failure: Patterns = ()  # where it ends, if not at another failure or the summary
    signs: Mapping[str, Patterns] = field(default_factory=dict)  # that tests did not run, by kind
    watching: Patterns = ()  # it is waiting for a save
    to_get_counts: str = ""
    to_stop_watching: str = ""


class Printed:
    """A command's output. No pattern sees more than one line, so reading it takes linear time."""

    def __init__(self, output: str) -> None:
        self.lines = output.split("\n")
        # The rows of a board are set aside first, and then all else that no pattern matches.
        telling = set(filter(_any_pattern().match, filter(WORD_OR_NUMBER.search, set(self.lines))))
        self._telling = [(place, line) for place, line in enumerate(self.lines) if line in telling]

    def matches(self, patterns: Patterns) -> Iterator[tuple[int, re.Match[str]]]:
        """Every match of the first pattern with the place of its line, then of the second."""
        for pattern in map(re.compile, patterns):
            for place, line in self._telling:
                if match := pattern.match(line):
                    yield place, match

    def place_of(self, patterns: Patterns) -> int | None:
        return next((place for place, _ in self.matches(patterns)), None)

    def has(self, patterns: Patterns) -> bool:
        return self.place_of(patterns) is not None


def of_any_runner(key: str) -> Any:
    return _table()["any_runner"][key]


def patterns_in(table: Mapping[str, Any] | None = None) -> Iterator[str]:
    """Every pattern for a line of output."""
    for value in (table or _table()).values():
        if isinstance(value, dict):
            yield from patterns_in(value)
        elif isinstance(value, list):
            yield from value


@cache
def _any_pattern() -> re.Pattern[str]:
    return re.compile(re.sub(r"\?P<\w+>", "?:", "|".join(patterns_in())))


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _spelt_out(command: str, printed: Printed) -> str:
    """With the scripts that npm, yarn or pnpm says it ran. ./mvnw and mvnw.cmd are both mvnw."""
    echoed = (line for line in printed.lines if line.startswith(("> ", "$ ")))
    words = WORD_OF_A_COMMAND.findall("\n".join([command, *islice(echoed, MOST_SCRIPTS)]))
    return " ".join(PROGRAM_SUFFIX.sub("", PureWindowsPath(word).name) for word in words)


def runners_in(command: str, printed: Printed) -> list[RunnerFormat]:
    """The runners that the command or its output shows."""
    command = _spelt_out(command, printed)
    known = [RunnerFormat(name, **entry) for name, entry in _table()["runners"].items()]
    return [
        runner
        for runner in known
        if printed.has([*runner.summary, *runner.shown_by])
        or (runner.command and re.search(rf"(?<!\S)({runner.command})(?!\S)", command))
    ]


def in_watch_mode(command: str, printed: Printed) -> RunnerFormat | None:
    for runner in runners_in(command, printed):
        was_asked = runner.to_stop_watching and WATCH_FLAG.search(_spelt_out(command, printed))
        if printed.has(runner.watching) or (was_asked and printed.has(runner.summary)):
            return runner
    return None


def tally_printed(runner: RunnerFormat, printed: Printed) -> Tally:
    not_tests = _not_tests(runner, printed)
    counts = _counts(runner, printed)
    if counts is not None:
        counts -= Counter(kind for kind, _ in not_tests)
    if failed := len(list(printed.matches(runner.failed_test))):
        counts = Counter(failed=failed) | (counts or Counter[str]())
    sign = None
    if any(kind == "failed" for kind, _ in not_tests):
        sign = "not_built"
    elif _names(runner.begins, printed) - _names(runner.ends, printed) and GAP not in printed.lines:
        sign = "cut_short"
    return Tally(counts, _first_failure(runner, printed), sign)


def _counts(runner: RunnerFormat, printed: Printed) -> Counter[str] | None:
    matches = list(printed.matches([*runner.summary, *runner.more_counts]))
    counts = Counter[str]()
    for _, match in matches:
        for name, text in match.groupdict("0").items():
            counts[name.partition("_")[0]] += int(text) if text.isdecimal() else 1
    if total := counts.pop("total", 0):
        counts["passed"] += max(0, total - counts["failed"] - counts["skipped"])
    return counts if matches else None


def _not_tests(runner: RunnerFormat, printed: Printed) -> set[tuple[str, str]]:
    """The kind and name of each. A suite that is only named after a file is not one of them."""
    suites = {line.removeprefix("▶ ") for line in printed.lines if line.startswith("▶ ")}
    return {
        (kind, name)
        for place, match in printed.matches(runner.not_a_test)
        for kind, name in match.groupdict().items()
        if name not in suites and not END_OF_A_SUITE.match(printed.lines[place - 1])
    }


def _names(patterns: Patterns, printed: Printed) -> Counter[str]:
    return Counter(match.groupdict().get("name", "") for _, match in printed.matches(patterns))


def _first_failure(runner: RunnerFormat, printed: Printed) -> list[str]:
    start = printed.place_of(runner.failure)
    if start is None:
        return []
    ends = printed.matches([*runner.failure, *runner.after_failure, *runner.summary])
    return printed.lines[start : min((end for end, _ in ends if end > start), default=None)]


def with_json(command: str) -> str:
    return re.sub(r"^((\w+=\S* +)*go +test( +-C +\S+)?)(?!\S)", r"\1 -json", command)


def without_events(output: str) -> str:
    """The output as `go test -v` would have printed it."""
    if not any(start in output for start in GO_EVENT_STARTS):
        return output
    return "".join(event.get("Output", "") for event in _events(output))


def tally_go(output: str) -> Tally:
    """A table of cases counts as its cases. It also reads `go test -v`, as a script may run it."""
    actions: dict[GoTest, str] = {}
    said = defaultdict[GoTest, list[str]](list)
    test = ("", "")
    for event in _events(output):
        package, line = event.get("Package", ""), event.get("Output", "").rstrip()
        if "Test" in event:
            test = (package, event["Test"])
        if "Test" in event and event.get("Action") in ("run", *GO_KINDS):
            actions[test] = event["Action"]
        elif found := GO_PRINTED_EVENT.search(line):
            test = (package, found[3])
            if actions.get(test) != "fail":
                actions[test] = (found[1] or found[2]).lower()
        else:
            said[test].append(line)
    cases = _cases(actions)
    counts = Counter(GO_KINDS[action] for action in cases.values() if action in GO_KINDS)
    failed = next((test for test, action in cases.items() if action == "fail"), None)
    failure = [f"--- FAIL: {failed[1]}", *_from_the_complaint(said[failed])] if failed else []
    is_cut_short = "run" in cases.values() and GAP not in output
    return Tally(counts if actions else None, failure, "cut_short" if is_cut_short else None)


def _events(output: str) -> Iterator[dict[str, str]]:
    for line in output.split("\n"):
        if not line.startswith(GO_EVENT_STARTS):
            yield {"Output": line + "\n"}
            continue
        with suppress(ValueError):  # a very long line has been cut
            yield {key: str(value) for key, value in json.loads(line).items()}


def _cases(actions: dict[GoTest, str]) -> dict[GoTest, str]:
    """The tests that have no subtests, and those that failed though no subtest did."""
    inside = defaultdict[GoTest, set[str]](set)
    for (package, name), action in actions.items():
        parent = name
        while parent := parent.rpartition("/")[0]:
            inside[package, parent].add(action)
    return {
        test: action
        for test, action in actions.items()
        if not inside[test] or (action == "fail" and "fail" not in inside[test])
    }


def _from_the_complaint(lines: list[str]) -> list[str]:
    """What the test printed first is left out, if it would push the complaint off the screen."""
    place = next((place for place, line in enumerate(lines) if GO_COMPLAINT.match(line)), 0)
    return lines[place:] if place > LINES_SHOWN // 2 else lines
