"""Reading the events that `go test -json` writes, one to a line."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress

from coderetreat.pair.watching.tally import Tally
from coderetreat.system.commands import GAP
from coderetreat.system.output_excerpt import LINES_SHOWN

KINDS = {"pass": "passed", "fail": "failed", "skip": "skipped"}
EVENT_STARTS = ('{"Time":', '{"Action":', '{"ImportPath":')
# Before Go 1.20 there is no event for a result that follows a print with no newline.
PRINTED_EVENT = re.compile(r"(?:=== (RUN) +|--- (PASS|FAIL|SKIP): )(\S+)")
COMPLAINT = re.compile(r" +\S+\.go:\d+: |panic: ")

Test = tuple[str, str]  # its package and its name


def with_json(command: str) -> str:
    return re.sub(r"^((\w+=\S* +)*go +test( +-C +\S+)?)(?!\S)", r"\1 -json", command)


def without_events(output: str) -> str:
    """The output as `go test -v` would have printed it."""
    if not any(start in output for start in EVENT_STARTS):
        return output
    return "".join(event.get("Output", "") for event in _events(output))


def tally_go(output: str) -> Tally:
    """A table of cases counts as its cases. It also reads `go test -v`, as a script may run it."""
    actions: dict[Test, str] = {}
    said = defaultdict[Test, list[str]](list)
    test = ("", "")
    for event in _events(output):
        package, line = event.get("Package", ""), event.get("Output", "").rstrip()
        if "Test" in event:
            test = (package, event["Test"])
        if "Test" in event and event.get("Action") in ("run", *KINDS):
            actions[test] = event["Action"]
        elif found := PRINTED_EVENT.search(line):
            test = (package, found[3])
            if actions.get(test) != "fail":
                actions[test] = (found[1] or found[2]).lower()
        else:
            said[test].append(line)
    cases = _cases(actions)
    counts = Counter(KINDS[action] for action in cases.values() if action in KINDS)
    failed = next((test for test, action in cases.items() if action == "fail"), None)
    failure = [f"--- FAIL: {failed[1]}", *_from_the_complaint(said[failed])] if failed else []
    is_cut_short = "run" in cases.values() and GAP not in output
    return Tally(counts if actions else None, failure, "cut_short" if is_cut_short else None)


def _events(output: str) -> Iterator[dict[str, str]]:
    for line in output.split("\n"):
        if not line.startswith(EVENT_STARTS):
            yield {"Output": line + "\n"}
            continue
        with suppress(ValueError):  # a very long line has been cut
            yield {key: str(value) for key, value in json.loads(line).items()}


def _cases(actions: dict[Test, str]) -> dict[Test, str]:
    """The tests that have no subtests, and those that failed though no subtest did."""
    inside = defaultdict[Test, set[str]](set)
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
    place = next((place for place, line in enumerate(lines) if COMPLAINT.match(line)), 0)
    return lines[place:] if place > LINES_SHOWN // 2 else lines
