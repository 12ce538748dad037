"""The lines that differ between two versions of a program's files."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

from coderetreat.sources.headings import headings

Texts = Mapping[str, str | None]  # by file name; None for a file whose text is not known


@dataclass(frozen=True)
class Diff:
    file: str
    lines: list[str] | None  # of a unified diff, without its heading; None if it cannot be known

    def count(self, sign: str) -> int:
        return sum(line.startswith(sign) for line in self.lines or ())


class Edit(NamedTuple):
    sign: str  # "-", "+", or " " for a line that stays
    old: int  # where it is, or would be, in each version
    new: int


def diffs(before: Texts, after: Texts, context: int = 3) -> list[Diff]:
    """A Diff for each file that differs. A change of line endings is ignored."""
    found = []
    for name in sorted({*before, *after}):
        old, new = before.get(name, ""), after.get(name, "")
        if old == new:
            continue
        if old is None or new is None:
            found.append(Diff(name, None))
        elif lines := _unified(name, old.splitlines(), new.splitlines(), context):
            found.append(Diff(name, lines))
    return found


def edits(old: list[str], new: list[str]) -> Iterator[Edit]:
    """Every line of both. difflib is quadratic, so it gets only the gaps between anchors."""
    old_start = new_start = 0
    for old_end, new_end in [*_anchors(old, new), (len(old), len(new))]:
        matcher = SequenceMatcher(None, old[old_start:old_end], new[new_start:new_end])
        for kind, old_from, old_to, new_from, new_to in matcher.get_opcodes():
            olds = range(old_start + old_from, old_start + old_to)
            news = range(new_start + new_from, new_start + new_to)
            if kind == "equal":
                yield from (Edit(" ", *places) for places in zip(olds, news, strict=True))
            else:
                yield from (Edit("-", place, news.start) for place in olds)
                yield from (Edit("+", olds.stop, place) for place in news)
        if old_end < len(old):
            yield Edit(" ", old_end, new_end)
        old_start, new_start = old_end + 1, new_end + 1


def _anchors(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The most lines that occur once in each version and keep their order: a patience diff."""
    in_old, in_new = Counter(old), Counter(new)
    places = {line: place for place, line in enumerate(new)}
    ends: list[tuple[int, int]] = []  # of the best run of each length
    previous = {}
    for place, line in enumerate(old):
        if line.strip() and in_old[line] == in_new[line] == 1:
            anchor = place, places[line]
            length = bisect_left(ends, anchor[1], key=lambda end: end[1])
            previous[anchor] = ends[length - 1] if length else None
            ends[length : length + 1] = [anchor]
    run = ends[-1:]
    while run and (earlier := previous[run[-1]]):
        run.append(earlier)
    return run[::-1]


def _unified(name: str, old: list[str], new: list[str], context: int) -> list[str]:
    """A unified diff in which each hunk changes one definition, and its @@ line names that."""
    script = list(edits(old, new))
    hunks = _hunks(name, old, new, script, context)
    lines, shown = [], 0
    for hunk, following in zip(hunks, [*hunks[1:], None], strict=False):
        start = max(shown, hunk.start - context)
        shown = min(hunk.end + context, following.start if following else len(script))
        lines.append(f"@@ {_extent(script[start:shown])} @@ {hunk.heading or ''}".rstrip())
        for sign, in_old, in_new in script[start:shown]:
            lines.append(sign + (new[in_new] if sign == "+" else old[in_old]))
    return lines


@dataclass
class _Hunk:
    start: int  # its first changed line and the one after its last, as places in the edits
    end: int
    heading: str | None = None  # None while it changes only blank lines

    def takes(self, heading: str | None) -> bool:
        """A new class stays in one piece with its methods."""
        if heading is None or self.heading is None:
            return True
        return heading == self.heading or heading.startswith(f"{self.heading}.")


def _hunks(
    name: str, old: list[str], new: list[str], script: list[Edit], context: int
) -> list[_Hunk]:
    old_headings, new_headings = headings(name, old), headings(name, new)
    hunks: list[_Hunk] = []
    for place, edit in enumerate(script):
        if edit.sign == " ":
            continue
        if edit.sign == "+":
            text, heading = new[edit.new], new_headings[edit.new]
        else:
            text, heading = old[edit.old], old_headings[edit.old]
        heading_or_blank = heading if text.strip() else None
        if hunks and place - hunks[-1].end <= 2 * context and hunks[-1].takes(heading_or_blank):
            hunks[-1].end = place + 1
        else:
            hunks.append(_Hunk(place, place + 1))
        if hunks[-1].heading is None:
            hunks[-1].heading = heading_or_blank
    return hunks


def _extent(script: list[Edit]) -> str:
    old_count = sum(edit.sign != "+" for edit in script)
    new_count = sum(edit.sign != "-" for edit in script)
    # Lines are numbered from 1. A side with no lines is given the number of the line before.
    old_start = script[0].old + 1 if old_count else script[0].old
    new_start = script[0].new + 1 if new_count else script[0].new
    return f"-{old_start},{old_count} +{new_start},{new_count}"
