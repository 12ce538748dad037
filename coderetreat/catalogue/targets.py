"""What a TARGET on the command line names: a kata, a folder or a source file."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from coderetreat.catalogue.kata import ABSENT, FOLDER, kata_folder, kata_names
from coderetreat.sources.languages import language_of
from coderetreat.system.errors import InputError, unknown


@dataclass(frozen=True)
class Target:
    name: str
    path: Path
    kata: str | None = None
    shown_as: str | None = None

    @property
    def title(self) -> str:
        return self.shown_as or (self.path.resolve().name if self.name == "." else self.name)

    @property
    def folder(self) -> Path:
        return self.path if self.path.is_dir() else self.path.parent


def kata_target(name: str) -> Target:
    return Target(name, kata_folder(name), name)


def find_target(text: str, spoken: Callable[[str], str] = str) -> Target:
    """`spoken` gives the name by which a kata may be mentioned."""
    path, katas = Path(text), kata_names()
    exists = os.path.exists(text)
    if text in katas and exists:
        raise InputError(
            f"{text} is both a kata and a path here. "
            f"Write ./{text} for the path, or katas.{text} for the model answer."
        )
    if exists:
        if not (path.is_dir() or (path.is_file() and language_of(path))):
            raise InputError(f"{text} is neither a folder nor a file of source code.")
        is_kata = path.resolve().parent == FOLDER and path.resolve().name in katas
        return Target(text, path, path.resolve().name if is_kata else None)
    if text.removeprefix("katas.") in katas:
        return replace(kata_target(text.removeprefix("katas.")), name=text)
    if not katas:
        raise InputError(f"There is no file or folder {text}. {ABSENT}")
    raise InputError(
        f"There is no such file or folder. {unknown('kata', text, map(spoken, katas))}"
    )
