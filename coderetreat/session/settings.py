"""A pair's coderetreat.toml, and which rules a target is held to."""

import json
import math
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from coderetreat.catalogue.cards import (
    ACTIVITY,
    CARDS_FILE,
    Card,
    cards,
    cards_of_kind,
    read_own_cards,
)
from coderetreat.catalogue.katas import kata_folder
from coderetreat.catalogue.sessions import Session, constraint_named, session
from coderetreat.catalogue.targets import Target
from coderetreat.referee.constraints import ALIASES, NAMES, NO_CONSTRAINT, display_name
from coderetreat.referee.ruleset import Ruleset
from coderetreat.system import errors
from coderetreat.system.errors import InputError, is_toml, unknown, values_or_error
from coderetreat.system.files import bytes_in
from coderetreat.system.text import decode, shortened

FILE = "coderetreat.toml"
VERSION = 2
OWN_CARDS = Path(".coderetreat", CARDS_FILE)  # so that any machine can read the folder
MAKER = "coderetreat start"
BABY_STEP_MINUTES = 2
MOST_ERRORS = 20
KEYS: dict[str, tuple[tuple[type, ...], str]] = {
    "version": ((int,), "a whole number"),
    "made_by": ((str,), "text"),
    "constraints": ((list,), "a list of names"),
    "strict": ((bool,), "true or false"),
    "allow": ((list,), "a list of names"),
    "activities": ((list,), "a list of names"),
    "baby_steps": ((int, float), "a number of minutes"),
    "test": ((str,), "a command, in quotes"),
    "adapter": ((str,), "a command, in quotes"),
}


@dataclass(frozen=True)
class Settings:
    ruleset: Ruleset = field(default_factory=Ruleset)
    activities: tuple[str, ...] = ()
    baby_steps: float | None = None  # minutes
    test: str | None = None  # the command that runs their tests, if not pytest
    own_cards: tuple[Card, ...] = ()
    adapter: str | None = None  # the command that starts a driver of their own

    @classmethod
    def with_cards(cls, ruleset: Ruleset, chosen: list[Card]) -> "Settings":
        activities = tuple(card.name for card in chosen if not card.is_own)
        return cls(ruleset, activities, own_cards=tuple(card for card in chosen if card.is_own))

    def __post_init__(self) -> None:
        for name in self.activities:
            if name not in cards_of_kind(ACTIVITY):
                raise unknown("activity", name, cards_of_kind(ACTIVITY))
        if self.baby_steps is not None and not 0 < self.baby_steps < math.inf:
            raise InputError("baby_steps must be more than 0 minutes.")

    @property
    def cards(self) -> list[Card]:
        return [*(cards()[name] for name in self.activities), *self.own_cards]

    @property
    def start_line(self) -> str:
        """What a pair types, beside the kit, to get a folder with these settings."""
        ruleset = self.ruleset
        words = [*map(display_name, ruleset.constraints), *(card.name for card in self.cards)]
        if ruleset.strict:
            words.append("--strict")
        words += [f"--allow {rule}" for rule in ruleset.allow]
        return " ".join(["python coderetreat.pyz start", *words])

    @property
    def sessions(self) -> list[Session]:
        """The sessions to show. With only a card there are none, as "no constraint" is untrue."""
        otherwise = () if self.cards else (NO_CONSTRAINT,)
        return [session(name) for name in self.ruleset.constraints or otherwise]

    @property
    def topics(self) -> list[Session | Card]:
        return [*self.sessions, *self.cards]

    @property
    def questions(self) -> list[str]:
        """For the retrospective."""
        return [question for topic in self.topics for question in topic.questions]


def settings_text(settings: Settings) -> str:
    ruleset = settings.ruleset
    optional = {
        "activities": settings.activities,
        "baby_steps": settings.baby_steps,
        "test": settings.test,
    }
    values = {
        "constraints": [display_name(name) for name in ruleset.constraints],
        "strict": ruleset.strict,
        "allow": ruleset.allow,
        **{key: value for key, value in optional.items() if value},
    }
    lines = [
        "# The rules in force in this folder.",
        f"version = {VERSION}",
        f'made_by = "{MAKER}"  # lets `delete` remove this folder',
    ]
    lines += [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items()]
    return "\n".join(lines) + "\n"


def has_settings(folder: Path) -> bool:
    return (folder / FILE).is_file()


def names_start_as_maker(folder: Path) -> bool:
    """Whether the settings say that `start` made the folder, even if they are not valid TOML."""
    text = decode(bytes_in(folder / FILE))
    lines = (line.partition("#")[0].replace("'", '"').split() for line in text.splitlines())
    expected = f'made_by="{MAKER}"'.replace(" ", "")
    return any("".join(line) == expected for line in lines) and not (folder / FILE).is_symlink()


def read_settings(folder: Path) -> Settings:
    if not has_settings(folder):
        return Settings()
    table, own = _table(folder / FILE), read_own_cards(folder / OWN_CARDS)
    try:
        _validate(table)
        constraints = tuple(dict.fromkeys(map(constraint_named, table.get("constraints", []))))
        ruleset = Ruleset(constraints, table.get("strict", False), tuple(table.get("allow", [])))
        activities = tuple(table.get("activities", []))
        minutes, test, adapter = map(table.get, ("baby_steps", "test", "adapter"))
        return Settings(ruleset, activities, minutes, test, own, adapter)
    except InputError as error:
        raise InputError(f"{folder / FILE}: {error}") from None


def error_in_settings(folder: Path) -> str | None:
    try:
        read_settings(folder)
    except InputError as error:
        return str(error)
    return None


def settings_despite_errors(folder: Path) -> Settings:
    """Reads the test command and baby steps, even if another line of the file has a mistake."""
    table: dict[str, Any] = {}
    with suppress(OSError, InputError):
        table = _table_without_errors(folder / FILE)
    test, minutes = table.get("test"), table.get("baby_steps", 0)
    are_minutes = type(minutes) in (int, float) and 0 < minutes < math.inf
    return Settings(
        baby_steps=minutes if are_minutes else None, test=test if isinstance(test, str) else None
    )


def ruleset_for(target: Target, asked: Ruleset) -> Ruleset:
    """--constraint replaces the target's own rules. --strict and --allow alone adjust them."""
    if asked.constraints:
        return asked
    own = _of_a_kata(target.kata) if target.kata else read_settings(target.folder).ruleset
    allow = tuple(dict.fromkeys(own.allow + asked.allow))
    return Ruleset(own.constraints, own.strict or asked.strict, allow)


def _of_a_kata(name: str) -> Ruleset:
    """Those in a settings file beside it, or else the constraint that it is named after."""
    folder = kata_folder(name)
    constraint = ALIASES.get(folder.name, folder.name)
    if has_settings(folder) or constraint not in NAMES:
        return read_settings(folder).ruleset
    return Ruleset((constraint,), name == constraint and session(constraint).model_is_strict)


def _table(path: Path) -> dict[str, Any]:
    try:
        lines = _lines_of(path)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    result = values_or_error(lines, str(path))
    if isinstance(result, dict):
        return result
    line = lines[result.first_line - 1]
    if is_toml([line]):
        raise InputError(f"{path}:{result.line} is not valid TOML: {result.cause}.")
    raise InputError(_error_at(path, result.first_line, line))


def _table_without_errors(path: Path) -> dict[str, Any]:
    lines = _lines_of(path)
    for _ in range(MOST_ERRORS):
        result = values_or_error(lines, str(path))
        if isinstance(result, dict):
            return result
        lines[result.first_line - 1] = ""
    return {}


def _lines_of(path: Path) -> list[str]:
    return decode(path.read_bytes()).replace("\r\n", "\n").split("\n")


def _error_at(path: Path, number: int, line: str) -> str:
    key, sign, value = (part.strip() for part in line.partition("="))
    cause = 'Each line must be like name = "value".'
    if sign and key in KEYS:
        cause = f"{key} must be {KEYS[key][1]}."
        if KEYS[key][0] == (bool,):
            cause = f"{key} must be true or false, in small letters."
        elif "\\" in value:
            cause = "Text with a backslash goes in 'single quotes'."
        elif {str, list} & {*KEYS[key][0]}:
            cause += ' Text goes between "straight quotes".'
    return f"{path}:{number}: `{shortened(line.strip(), 80)}` is not valid TOML. {cause}"


def _validate(table: dict[str, Any]) -> None:
    version = table.get("version", 1)
    if type(version) is int and version > VERSION:
        raise InputError(errors.too_new(version, VERSION))
    if version not in range(1, VERSION + 1):
        raise InputError(f"it needs the line `version = 1`, or `version = {VERSION}`.")
    errors.require_kinds(table, KEYS)
