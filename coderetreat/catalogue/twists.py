"""A kata's answer to a twist. It is kept as a change: katas/NAME/twists/TWIST.diff."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

from coderetreat.catalogue.diffs import Files, StaleDiffError, applied
from coderetreat.catalogue.folders import constraint_of, is_variant, kata_folder
from coderetreat.drivers.languages import ADAPTER
from coderetreat.life.rules import GAMES
from coderetreat.sources.syntax import parsed
from coderetreat.system.errors import InputError, unknown
from coderetreat.system.text import decode

CODE, DOOR = "__init__.py", "next_generation"


@dataclass(frozen=True)
class TwistAnswer:
    cost: str  # what the change cost this design, and why
    before: Files
    after: Files

    @property
    def design_before(self) -> Files:
        """The kata, less a door that the twist replaces with an adapter: that was no design."""
        door = _door_in(self.before[CODE])
        if door is None or ADAPTER not in self.after or _door_in(self.after[CODE]):
            return self.before
        lines = self.before[CODE].splitlines()
        del lines[door.lineno - 1 : door.end_lineno]
        return self.before | {CODE: "\n".join(lines).rstrip() + "\n"}


def _door_in(code: str) -> ast.FunctionDef | None:
    functions = (node for node in ast.parse(code).body if isinstance(node, ast.FunctionDef))
    return next((function for function in functions if function.name == DOOR), None)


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
