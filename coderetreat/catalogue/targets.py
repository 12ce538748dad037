"""What a TARGET on the command line names: a kata, a variant, a folder or a source file."""

import os
from dataclasses import dataclass, replace
from pathlib import Path

from coderetreat.catalogue import katas
from coderetreat.catalogue.kata_diffs import required_answer
from coderetreat.sources.languages import language_of
from coderetreat.sources.listing import PairFile
from coderetreat.sources.python import Source, read_sources, source_from
from coderetreat.system.errors import InputError, unknown


@dataclass(frozen=True)
class Target:
    name: str
    path: Path
    kata: str | None = None  # NAME or NAME.VARIANT, if it is under katas/
    shown_as: str | None = None
    twist: str | None = None  # set for a model answer that is to be read as this twist leaves it
    is_unpacked: bool = False  # from a zip, into a temporary folder

    def as_named(self, text: str) -> str:
        """The text, with a zip's name in place of its temporary folder."""
        return text.replace(str(self.path), self.name) if self.is_unpacked else text

    @property
    def title(self) -> str:
        return self.shown_as or (self.path.resolve().name if self.name == "." else self.name)

    @property
    def folder(self) -> Path:
        return self.path if self.path.is_dir() else self.path.parent

    def python_sources(self) -> list[Source]:
        if self.kata and self.twist:
            texts = required_answer(self.kata, self.twist).after
            return [source_from(PairFile(self.path / name, name), texts[name]) for name in texts]
        return [source for source in read_sources(self.path) if not self.leaves_out(source.path)]

    def leaves_out(self, path: Path) -> bool:
        """A kata's variants lie in its folder, but are not its code."""
        variants = (self.path / katas.VARIANTS).resolve()
        return bool(self.kata) and path.resolve().is_relative_to(variants)


def kata_target(name: str) -> Target:
    return Target(name, _path_of(name), name)


def find_target(text: str) -> Target:
    path, answers = Path(text), katas.answer_names()
    exists = os.path.exists(text)
    if text in answers and exists:
        raise InputError(
            f"{text} is both a kata and a path here. "
            f"Write ./{text} for the path, or katas.{text} for the model answer."
        )
    if exists:
        if not (path.is_dir() or (path.is_file() and language_of(path))):
            raise InputError(f"{text} is not a folder, a zip or a file of source code.")
        kata_at = {_path_of(name): name for name in answers}
        return Target(text, path, kata_at.get(path.resolve()))
    if text.removeprefix("katas.") in answers:
        return replace(kata_target(text.removeprefix("katas.")), name=text)
    if not answers:
        raise InputError(f"There is no file or folder {text}. {katas.ABSENT}")
    constraint = katas.constraint_of(text.removeprefix("katas."))
    is_a_kata = constraint in (*answers, *map(katas.alias_of, answers))
    known = answers if is_a_kata else katas.main_answers()
    raise InputError(
        f"There is no such file or folder. {unknown('kata', text, map(katas.alias_of, known))}"
    )


def _path_of(name: str) -> Path:
    return katas.answer_file(name) if katas.is_variant(name) else katas.kata_folder(name)
