"""The table of test runners in summaries.toml, and finding its patterns in what was printed."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

Patterns = Sequence[str]
WORD_OR_NUMBER = re.compile(r"([A-Za-z])(?!\1)[A-Za-z]|\d")


@dataclass(frozen=True)
class Dialect:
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


def dialects() -> list[Dialect]:
    return [Dialect(name, **entry) for name, entry in _table()["runners"].items()]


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
