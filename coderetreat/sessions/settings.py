"""A pair's coderetreat.toml, and which rules a target is held to."""

import json
import tomllib
from pathlib import Path
from typing import Any

from coderetreat.referee.constraints import NAMES
from coderetreat.referee.ruleset import Ruleset
from coderetreat.sessions.definitions import constraint_named, session
from coderetreat.solutions.targets import Target
from coderetreat.system.errors import InputError, unknown
from coderetreat.system.text import decode

FILE = "coderetreat.toml"
VERSION = 1
MAKER = "coderetreat start"
KEYS = {
    "version": (int, "a whole number"),
    "made_by": (str, "text"),
    "constraints": (list, "a list of names"),
    "strict": (bool, "true or false"),
    "allow": (list, "a list of names"),
}


def settings_text(ruleset: Ruleset) -> str:
    return (
        "# The rules in force in this folder.\n"
        f"version = {VERSION}\n"
        f'made_by = "{MAKER}"  # lets `delete` remove this folder\n'
        f"constraints = {json.dumps(ruleset.constraints)}\n"
        f"strict = {json.dumps(ruleset.strict)}\n"
        f"allow = {json.dumps(ruleset.allow)}\n"
    )


def has_settings(folder: Path) -> bool:
    return (folder / FILE).is_file()


def was_made_by_start(folder: Path) -> bool:
    is_own_file = has_settings(folder) and not (folder / FILE).is_symlink()
    return is_own_file and _table(folder / FILE).get("made_by") == MAKER


def read_settings(folder: Path) -> Ruleset:
    if not has_settings(folder):
        return Ruleset()
    table = _table(folder / FILE)
    try:
        _validate(table)
        constraints = tuple(dict.fromkeys(map(constraint_named, table.get("constraints", []))))
        return Ruleset(constraints, table.get("strict", False), tuple(table.get("allow", [])))
    except InputError as error:
        raise InputError(f"{folder / FILE}: {error}") from None


def ruleset_for(target: Target, asked: Ruleset) -> Ruleset:
    """--constraint replaces the target's own rules. --strict and --allow alone adjust them."""
    if asked.constraints:
        return asked
    if target.kata in NAMES:
        own = Ruleset((target.kata,), session(target.kata).model_is_strict)
    else:
        own = read_settings(target.folder)
    allow = tuple(dict.fromkeys(own.allow + asked.allow))
    return Ruleset(own.constraints, own.strict or asked.strict, allow)


def _table(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(decode(path.read_bytes()))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid TOML: {error}.") from None


def _validate(table: dict[str, Any]) -> None:
    version = table.get("version")
    if type(version) is int and version > VERSION:
        raise InputError(
            f"version {version} is from a newer coderetreat; this one reads {VERSION}."
        )
    if version != VERSION:
        raise InputError(f"it needs the line `version = {VERSION}`.")
    for key, value in table.items():
        if key not in KEYS:
            raise unknown("key", key, KEYS)
        kind, description = KEYS[key]
        items = value if isinstance(value, list) else []
        if type(value) is not kind or not all(isinstance(item, str) for item in items):
            raise InputError(f"{key} must be {description}.")
