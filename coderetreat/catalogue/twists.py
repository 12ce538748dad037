"""A kata's answer to a twist. It is kept as a change: katas/NAME/twists/TWIST.diff."""

import linecache
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from coderetreat.catalogue.diffs import Files, applied
from coderetreat.catalogue.folders import constraint_of, is_variant, kata_folder
from coderetreat.life.games import GAMES
from coderetreat.system.errors import InputError, unknown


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
    after = applied(text.removeprefix(cost), before, str(path))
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
    return {path.name: path.read_text(encoding="utf-8-sig") for path in paths}


def twisted_entry(twist: str) -> str:
    """Zombies need a past, so their answers export a run of generations and not one step."""
    return "generations" if twist == "zombies" else "next_generation"


def twisted_module(kata: str, twist: str) -> ModuleType:
    """The twisted code, run in memory under a name of its own."""
    text = required_answer(kata, twist).after["__init__.py"]
    module = ModuleType(f"katas.{kata}.twists.{twist}")
    label = f"katas/{kata}/__init__.py with {twist}"
    linecache.cache[label] = (len(text), None, text.splitlines(True), label)  # for tracebacks
    sys.modules[module.__name__] = module  # a dataclass looks up its own module
    exec(compile(text, label, "exec"), vars(module))
    return module
