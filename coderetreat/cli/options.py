"""Options and arguments that commands share."""

import math
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from coderetreat.catalogue.katas import ABSENT, alias_of, answer_names, kata_names
from coderetreat.catalogue.targets import Target, find_target, kata_target
from coderetreat.referee.constraints import ALIASES
from coderetreat.referee.ruleset import Ruleset
from coderetreat.session.session_marker import unwrapped
from coderetreat.session.settings import has_settings
from coderetreat.system.commands import words_of
from coderetreat.system.errors import InputError


class Number(click.FloatRange):
    """A range that also refuses nan and inf."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        return number if math.isfinite(number) else self.fail(f"{value} is no number.", param, ctx)


def _module_and_function(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    module, _colon, function = (text or "").rpartition(":")
    if text is not None and not (module and all(map(str.isidentifier, function.split(".")))):
        raise click.BadParameter(
            f"{text!r} is not MODULE:FUNCTION, such as life:tick or life:Board.tick."
        )
    return text


def _command(_: click.Context, __: click.Parameter, text: str | None) -> str | None:
    if text is not None:
        words_of(text)
    return text


POSITIVE = Number(min=0, min_open=True)

targets = click.argument("names", nargs=-1, metavar="[TARGET]...")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
entry = click.option(
    "--entry",
    metavar="MODULE:FUNCTION",
    callback=_module_and_function,
    help="The function or method to call, if the one found is not the one you mean.",
)
shape = click.option("--shape", type=click.Choice(["live", "grid"]), help="What --entry takes.")
edges = click.option(
    "--edges", type=click.Choice(["dead", "wrap"]), help="The edges of their grid."
)
constraint = click.option(
    "--constraint", multiple=True, metavar="NAME", help="Hold the code to this constraint."
)
test = click.option(
    "--test",
    metavar="COMMAND",
    callback=_command,
    help='How to run tests that are not in Python, such as "node --test".',
)
adapter = click.option(
    "--adapter",
    metavar="COMMAND",
    callback=_command,
    help="A driver of your own, for a language that the tool has none for.",
)
strict = click.option("--strict", is_flag=True, help="Add the stricter rules.")
allow = click.option("--allow", multiple=True, metavar="RULE", help="Switch one rule off.")
timeout = click.option(
    "--timeout",
    type=POSITIVE,
    default=30,
    metavar="SECONDS",
    help="For finding how to call a target, and again for its specs. [30]",
)


def ruleset(constraint: tuple[str, ...], strict: bool, allow: tuple[str, ...]) -> Ruleset:
    names = (ALIASES.get(name, name) for name in constraint)
    return Ruleset(tuple(dict.fromkeys(names)), strict, tuple(dict.fromkeys(allow)))


def target(name: str) -> Target:
    answers = {alias_of(answer): answer for answer in answer_names()}
    if name in answers and not (name in answer_names() or Path(name).exists()):
        return replace(kata_target(answers[name]), shown_as=name)
    if name.lower().endswith(".zip") and Path(name).is_file():
        return _unpacked(name)
    found = find_target(name)
    return replace(found, path=unwrapped(found.path))


def _unpacked(name: str) -> Target:
    """Its folder lasts as long as the command does."""
    from coderetreat.session.sharing import unpack  # only a zip needs it

    scratch = TemporaryDirectory(prefix="coderetreat-", ignore_cleanup_errors=True)
    folder = Path(click.get_current_context().with_resource(scratch), "session")
    folder.mkdir()
    unpack(Path(name), folder)
    return Target(name, unwrapped(folder), shown_as=Path(name).stem, is_unpacked=True)


def named_or_katas(names: tuple[str, ...]) -> list[Target]:
    if not names and not kata_names():
        command = click.get_current_context().info_name
        raise InputError(
            "Go into your session's folder, or name a folder or a source file: "
            f"`{command} .` takes this folder. {ABSENT}"
        )
    return [target(name) for name in names] or [kata_target(name) for name in kata_names()]


def named_or_here(names: tuple[str, ...]) -> list[Target]:
    if not names and has_settings(Path()):
        names = (".",)
    return named_or_katas(names)


def require_suffix(path: Path, *suffixes: str) -> None:
    """Checks --output before any work is done, so that a slip cannot overwrite a life.py."""
    if path.suffix.lower() not in suffixes:
        raise InputError(f"--output must end in {' or '.join(suffixes)}, but got {path}.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
