"""Turning a test command's output and exit status into a Result."""

import re
from dataclasses import replace

from coderetreat.pair.watching.excerpts import LINES_SHOWN
from coderetreat.pair.watching.results import Result
from coderetreat.pair.watching.summaries import (
    Dialect,
    dialects,
    first_match,
    in_watch_mode,
    of_any_runner,
)
from coderetreat.system.processes import CRASH_SIGNALS, crash_named_by
from coderetreat.system.text import shortened

TAIL_LINES = 40
WORST_FIRST = ("red", "amber", "green")
NO_TEST = "No test ran."
ALL_SKIPPED = "Every test that was reported was skipped, so nothing was proved."
NOT_BUILT = "Tests could not be compiled or loaded, so they did not run."
CUT_SHORT = "The tests stopped before their end. Does the code exit?"
ONLY_THE_STATUS = "The exit status is all that `watch` knows: the output has no counts it can read."


def result_of(output: str, status: int) -> Result:
    """The result of a command that ended by itself."""
    result = _read(output, status)
    if status and not result.failed:
        if first_match(of_any_runner("does_not_compile"), output) and not result.trouble:
            return replace(result, output=_build_error(output), trouble=NOT_BUILT, aside=None)
        if result.trouble != NOT_BUILT and (crash := _crash(output, status)):
            return replace(result, trouble=None, aside=f"The tests crashed with {crash}.")
    return result


def result_of_unfinished(command: str, output: str, seconds: float) -> Result:
    """The result of a command that `watch` had to stop."""
    trouble = f"Time ran out after {seconds:g} seconds. Is there an endless loop? See --timeout."
    summed_up = (each for each in dialects() if first_match(each.summary, output))
    if dialect := in_watch_mode(command, output):
        trouble = f"{dialect.name} stays in its own watch mode. {dialect.to_stop_watching}"
    elif dialect := next((each for each in summed_up if each.to_stop_watching), None):
        trouble = (
            f"{dialect.name} gave its summary, but the command had not ended after {seconds:g} "
            f"seconds. Is it in its own watch mode? {dialect.to_stop_watching}"
        )
    return replace(_read(output, None), trouble=trouble, aside=None)


def _read(output: str, status: int | None) -> Result:
    """A script may call several runners, and then the worst light counts."""
    results = [_read_as(each, output, status) for each in dialects() if each.is_spoken_in(output)]
    unread = Result(None, None, status=status, output=_tail(output), aside=ONLY_THE_STATUS)
    return min(results, key=lambda each: WORST_FIRST.index(each.light), default=unread)


def _read_as(dialect: Dialect, output: str, status: int | None) -> Result:
    counts = dialect.counts(output)
    if counts is None:
        aside = f"{ONLY_THE_STATUS} {dialect.to_get_counts}".strip()
        result = Result(None, None, status=status, aside=aside)
    else:
        result = Result(counts["passed"], counts["failed"], counts["skipped"], status=status)
    is_cut_short = first_match(dialect.cut_short, output)
    if result.failed:
        if not (result.passed or first_match(dialect.summary, output)):
            result = replace(result, passed=None)  # this runner may list only failures
        account = _first_failure(dialect, output)
        return replace(result, output=account, trouble=CUT_SHORT if is_cut_short else None)
    if broken := first_match(dialect.broken, output):
        account = _build_error(output) or _from(output, broken.start())
        return replace(result, output=account, trouble=NOT_BUILT, aside=None)
    if trouble := CUT_SHORT if is_cut_short else _why_nothing_was_proved(dialect, output, result):
        return replace(result, output=_tail(output, LINES_SHOWN // 2), trouble=trouble, aside=None)
    return replace(result, output=_tail(output) if status else None)


def _why_nothing_was_proved(dialect: Dialect, output: str, result: Result) -> str | None:
    if result.passed is not None:
        return None if result.passed else ALL_SKIPPED if result.skipped else NO_TEST
    is_empty = first_match(dialect.no_test, output) and not first_match(dialect.some_ran, output)
    return NO_TEST if is_empty else None


def _first_failure(dialect: Dialect, output: str) -> str:
    if not (first := first_match(dialect.failure, output)):
        return _tail(output)
    ends = (
        first_match([each], output, first.end())
        for each in (first.re.pattern, *dialect.next_test, *dialect.summary)
    )
    end = min((each.start() for each in ends if each), default=len(output))
    return _from(output[:end], first.start())


def _build_error(output: str) -> str | None:
    found = first_match([*of_any_runner("does_not_compile"), of_any_runner("error")], output)
    return _from(output, found.start()) if found else None


def _crash(output: str, status: int) -> str | None:
    """The kind of crash, if there was one.

    The output is trusted before the exit status. make replaces the status with its own, and Ruby
    turns a segmentation fault into an abort.
    """
    crashes = of_any_runner("crashes").items()
    said = (CRASH_SIGNALS[name] for name, words in crashes if first_match([words], output))
    return next(said, crash_named_by(status))


def _from(output: str, start: int) -> str:
    return "\n".join(_worth_showing(output[start:].split("\n")[:500])[:LINES_SHOWN])


def _tail(output: str, lines: int = TAIL_LINES) -> str:
    return "\n".join(_worth_showing(output.split("\n")[-500:])[-lines:])


def _worth_showing(lines: list[str]) -> list[str]:
    return [shortened(line) for line in lines if not re.search(of_any_runner("noise"), line)]
