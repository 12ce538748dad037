"""The lines that differ between two versions of a program, each under its definition."""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise, takewhile
from operator import eq
from typing import NamedTuple

from coderetreat.sources.syntax import Function, line_numbers, names_defined_by, parsed

MOST_LINES = 6000  # for difflib, whose time can grow with the square
Opcode = tuple[str, int, int, int, int]  # as difflib gives them
Texts = Mapping[str, str | None]  # by file name; None for a file whose text is not known

OPENS_NO_DEFINITION = re.compile(
    r"\W|(if|else|elsif|elif|unless|for|foreach|while|until|do|switch|case|when|match|default|try"
    r"|catch|rescue|finally|return|end)\b"
)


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
    """Every line of both."""
    if max(len(old), len(new)) > MOST_LINES:
        opcodes: Iterable[Opcode] = _as_one_change(old, new)
    else:
        opcodes = _slid_down(SequenceMatcher(None, old, new).get_opcodes(), old, new)
    for kind, old_from, old_to, new_from, new_to in opcodes:
        olds, news = range(old_from, old_to), range(new_from, new_to)
        if kind == "equal":
            yield from (Edit(" ", *places) for places in zip(olds, news, strict=True))
        else:
            yield from (Edit("-", place, new_from) for place in olds)
            yield from (Edit("+", old_to, place) for place in news)


def _slid_down(opcodes: Iterable[Opcode], old: list[str], new: list[str]) -> Iterator[Opcode]:
    """A new function may seem to begin with the closing line of the one above, and be named so."""
    slid = 0
    for change, following in pairwise([*opcodes, ("equal", 0, 0, 0, 0)]):
        kind, old_from, old_to, new_from, new_to = change
        if kind == "equal":
            yield kind, old_from + slid, old_to, new_from + slid, new_to
            continue
        lines, start, end = (new, new_from, new_to) if kind == "insert" else (old, old_from, old_to)
        room = 0 if kind == "replace" else following[2] - following[1]
        slid = sum(takewhile(bool, map(eq, lines[start:], lines[end : end + room])))
        yield "equal", old_from, old_from + slid, new_from, new_from + slid
        yield kind, old_from + slid, old_to + slid, new_from + slid, new_to + slid


def _as_one_change(old: list[str], new: list[str]) -> Iterator[Opcode]:
    """From the first line that differs to the last."""
    start = sum(takewhile(bool, map(eq, old, new)))
    ending = sum(takewhile(bool, map(eq, old[start:][::-1], new[start:][::-1])))
    yield "equal", 0, start, 0, start
    yield "replace", start, len(old) - ending, start, len(new) - ending
    yield "equal", len(old) - ending, len(old), len(new) - ending, len(new)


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


def headings(name: str, lines: list[str]) -> list[str]:
    """One for each line, such as "Cell.fate". It is empty for a line that is in no definition."""
    tree = parsed("\n".join(lines)) if name.endswith(".py") else None
    if tree is None:
        return _by_indentation(lines)
    found = [""] * len(lines)
    _name_the_lines(tree.body, found)
    return found


def _name_the_lines(body: list[ast.stmt], found: list[str], owner: str = "") -> None:
    for node in body:
        if owner and not isinstance(node, Function | ast.ClassDef):
            continue  # a field is part of its class
        name = owner + ", ".join(names_defined_by(node))
        for number in line_numbers(node):
            found[number - 1] = name
        if isinstance(node, ast.ClassDef):
            _name_the_lines(node.body, found, f"{name}.")


def _by_indentation(lines: list[str]) -> list[str]:
    """In code that is not parsed, it is the line that opens a block outside any function."""
    found = [""] * len(lines)
    filled = [(index, line.strip()) for index, line in enumerate(lines) if line.strip(" \t{")]
    depths = [len(lines[index]) - len(lines[index].lstrip()) for index, _ in filled]
    blocks: list[tuple[int, str]] = []  # those that are open, each with its depth
    for (index, text), depth, next_depth in zip(filled, depths, [*depths[1:], 0], strict=False):
        is_closing = re.match(r"[})\]]|end\b", text) is not None
        deepest_open = depth if is_closing else depth - 1  # a closing line is part of its block
        while blocks and blocks[-1][0] > deepest_open:
            blocks.pop()
        is_in_a_function = bool(blocks) and _is_a_function(blocks[-1][1])
        if next_depth > depth and not (is_in_a_function or OPENS_NO_DEFINITION.match(text)):
            blocks.append((depth, text.rstrip(" {:")))
        found[index] = blocks[-1][1] if blocks else ""
    return found


def _is_a_function(opening: str) -> bool:
    holds_others = re.search(r"\b(class|record|describe|context)\b", opening)
    return not holds_others and ("(" in opening or opening.startswith("def "))
