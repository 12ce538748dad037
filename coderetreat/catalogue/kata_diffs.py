"""A kata's worked example and its answers to twists. Each is kept as diffs, applied in memory."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from coderetreat.catalogue.katas import constraint_of, is_variant, kata_folder
from coderetreat.life.rules import GAMES
from coderetreat.sources.diffs import Diff, diffs
from coderetreat.sources.syntax import parsed
from coderetreat.system.errors import InputError, unknown
from coderetreat.system.text import decode

Files = dict[str, str]  # the text of each file, by a short name such as test_design.py
ONE_FILE = re.compile(r"^--- .+\n\+\+\+ (?P<path>\S+).*\n@@ (?:(?!--- |diff ).*\n)+", re.MULTILINE)
HUNK = re.compile(r"^@@ -(?P<line>\d+).*\n(?P<body>(?:(?!@@ ).*\n)*)", re.MULTILINE)

STEP = re.compile(
    r"\d+\. (?P<kind>Red|Green|Refactor): (?P<title>[^\n]+)\n"
    r"(?P<reason>.+?)^```diff\n(?P<diff>.*?)^```\s*",
    re.DOTALL | re.MULTILINE,
)

CODE_FILE = "__init__.py"


class StaleDiffError(InputError):
    """The code has been edited, and a diff of it no longer fits."""


def applied(diff: str, before: Files, where: str) -> Files:
    """`where` names the diff, for the message if it does not apply."""
    after = dict(before)
    for part in ONE_FILE.finditer(diff):
        name = PurePosixPath(part["path"]).name
        lines = after.get(name, "").splitlines()
        for hunk in reversed(list(HUNK.finditer(part[0]))):  # so that no hunk moves the next
            old, new = side_of(hunk["body"], "-"), side_of(hunk["body"], "+")
            start = _nearest_place(old, lines, int(hunk["line"]) - 1)
            if start is None:
                raise StaleDiffError(
                    f"{where} no longer applies to {name}: "
                    f"the lines that it expects near line {hunk['line']} are not in the file."
                )
            lines[start : start + len(old)] = new
        after[name] = "".join(f"{line}\n" for line in lines)
    if after == before:
        raise InputError(f"{where} holds no diff that changes a file.")
    return after


def side_of(hunk: str, sign: str) -> list[str]:
    # An editor may have trimmed the one space that marks a blank line of context.
    return [line[1:] for line in hunk.rstrip("\n").split("\n") if line[:1] in (sign, " ", "")]


def _nearest_place(wanted: list[str], lines: list[str], expected: int) -> int | None:
    starts = range(len(lines) + 1)
    places = [start for start in starts if lines[start : start + len(wanted)] == wanted]
    return min(places, key=lambda start: abs(start - expected), default=None)


@dataclass(frozen=True)
class Step:
    kind: str  # red, green or refactor
    title: str
    reason: str  # Markdown, on one line
    before: Files
    files: Files  # as they are after this step

    @property
    def light(self) -> str:
        return "red" if self.kind == "red" else "green"

    @property
    def heading(self) -> str:
        return f"{self.kind.capitalize()}: {self.title}"

    @property
    def diffs(self) -> list[Diff]:
        return diffs(self.before, self.files)


def steps_of(kata: str) -> list[Step]:
    """The worked example in the kata's steps.md, or an empty list if it has no such file."""
    path = kata_folder(kata) / "steps.md"
    if is_variant(kata) or not path.is_file():
        return []
    steps = []
    files: Files = {}
    _introduction, *sections = re.split(r"(?m)^## ", path.read_text(encoding="utf-8"))
    for number, section in enumerate(sections, 1):
        where = f"Step {number} of {path}"
        found = STEP.match(section)
        if not found:
            raise InputError(
                f"{where} needs a heading such as `## {number}. Red: a title`, a reason and a diff."
            )
        before, files = files, applied(found["diff"], files, where)
        reason = " ".join(found["reason"].split())
        steps.append(Step(found["kind"].lower(), found["title"], reason, before, files))
    return steps


@dataclass(frozen=True)
class TwistAnswer:
    cost: str  # what the change cost this design, and why
    before: Files
    after: Files


def twist_file(kata: str, twist: str) -> Path | None:
    path = kata_folder(kata) / "twists" / f"{twist}.diff"
    return path if twist in GAMES and not is_variant(kata) and path.is_file() else None


def twist_answer(kata: str, twist: str) -> TwistAnswer | None:
    path = twist_file(kata, twist)
    if path is None:
        return None
    text = path.read_text(encoding="utf-8-sig")
    cost = re.split(r"(?m)^(?:diff --git|---) ", text)[0]
    before = python_files(kata)
    try:
        after = applied(text.removeprefix(cost), before, f"katas/{kata}/twists/{path.name}")
    except StaleDiffError as error:
        raise StaleDiffError(f"{error} To mend it, run `tox -e carry`.") from None
    if not all(map(parsed, (*before.values(), *after.values()))):
        raise StaleDiffError(f"katas/{kata} does not parse, before {twist} or after it.")
    return TwistAnswer(" ".join(cost.split()), before, after)


def required_answer(kata: str, twist: str) -> TwistAnswer:
    """The answer, or an error that says why there is none."""
    if twist not in GAMES:
        raise unknown("twist", twist, GAMES)
    if answer := twist_answer(kata, twist):
        return answer
    if is_variant(kata):
        raise InputError(f"{kata} is a variant, and answers no twist. Try {constraint_of(kata)}.")
    raise InputError(f"{kata} has no answer to {twist}. See katas/{kata}/README.md.")


def python_files(kata: str) -> Files:
    """The kata and its tests as they are today, without its variants."""
    paths = sorted(kata_folder(kata).glob("*.py"))
    return {path.name: decode(path.read_bytes()).replace("\r\n", "\n") for path in paths}
