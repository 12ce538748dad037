"""Gathering what a run of a test command shows. Nothing here decides the light."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from coderetreat.pair.watching.go_events import tally_go, without_events
from coderetreat.pair.watching.known_runners import in_watch_mode, runners_in
from coderetreat.pair.watching.printed_counts import tally_printed
from coderetreat.pair.watching.summaries import Dialect, Printed, of_any_runner
from coderetreat.pair.watching.tally import Tally
from coderetreat.system.output_excerpt import LINES_SHOWN, beginning, ending, error_at
from coderetreat.system.processes import CRASH_SIGNALS, crash_named_by

TAIL_LINES = 40
NOT_FOUND_STATUSES = (127, 9009)  # from a shell and from cmd.exe, in whatever language they speak


@dataclass(frozen=True)
class Finding:
    kind: str
    shown: str  # the lines that give its cause


@dataclass(frozen=True)
class Evidence:
    status: int | None  # None if `watch` had to stop the command
    counts: Counter[str] | None
    runners: list[Dialect]  # the known runners that the command or its output shows
    uncounted: list[Dialect]  # those of them that gave no count
    watching: Dialect | None
    sign: Finding | None  # that some tests did not run
    crash: Finding | None
    failure: str
    cause: str  # the best guess at why a run came to nothing
    tail: str


def gather(command: str, output: str, status: int | None, reports: Tally, folder: Path) -> Evidence:
    printed = Printed(without_events(output))
    runners = runners_in(command, printed)
    tallies = [
        tally_go(output) if runner.name == "go" else tally_printed(runner, printed, folder)
        for runner in runners
    ]
    told = zip(runners, tallies, strict=True)
    uncounted = [runner for runner, tally in told if tally.counts is None]
    if reports.sign == "bad_report" and runners and not uncounted:
        reports = Tally(reports.counts, reports.failure)  # the printed counts make up for it
    tallies.append(reports)
    failures = [tally.failure for tally in tallies if tally.failure and tally.counts]
    tail, error = ending(printed.lines, TAIL_LINES), printed.place_of(of_any_runner("error"))
    cause = beginning(reports.failure) or ending(printed.lines, LINES_SHOWN // 2)
    if error is not None:
        cause = error_at(printed.lines, error)
    return Evidence(
        status=status,
        counts=_counts(tallies[:-1], reports),
        runners=runners,
        uncounted=uncounted if reports.counts is None else [],
        watching=in_watch_mode(command, printed),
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
    return total | (reports.counts or Counter[str]())


def _sign(
    printed: Printed, runners: list[Dialect], tallies: list[Tally], status: int | None, cause: str
) -> Finding | None:
    signs = of_any_runner("signs")
    if (place := printed.place_of(signs["missing"])) is not None:
        return Finding("missing", printed.lines[place].lstrip("# "))
    if (place := printed.place_of(signs["not_built"])) is not None:
        return Finding("not_built", error_at(printed.lines, place))
    kinds = [kind for runner in runners for kind, sign in runner.signs.items() if printed.has(sign)]
    kinds += [tally.sign for tally in tallies if tally.sign]
    if status in NOT_FOUND_STATUSES:
        kinds.append("missing")
    if (
        runners
        and status == 0
        and (place := printed.place_of(of_any_runner("uncaught"))) is not None
    ):
        return Finding("cut_short", ending(printed.lines[: place + 1], LINES_SHOWN // 2))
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
