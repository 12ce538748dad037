"""Recognising an adapter: a few lines that say how to call a pair's code, and are no part of it."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePosixPath

from coderetreat.sources.listing import PairFile
from coderetreat.sources.syntax import binding, parsed
from coderetreat.sources.tokens import tokens_in

ADAPTER = "adapter.py"
IN_PYTHON = ("build", "step", "read", "generations", "next_generation", "next_gen", "next_state")


@dataclass(frozen=True)
class AdapterLanguage:
    """An entry in adapters.toml."""

    name: str
    files: Sequence[str]  # what an adapter may be called
    names: Sequence[str]  # of its functions for the plane, a grid and one cell
    needs: str  # the toolchain, in words
    run: Sequence[str]
    blank: str  # an adapter to fill in
    builds: Sequence[Sequence[str]] = ()  # commands, tried in turn until one works
    variables: Mapping[str, str] = field(default_factory=dict)
    package: str = ""  # a pattern that finds the package that a file is in
    in_a_package: str = ""  # the line that lets an adapter see that package
    leaves_out_tests: bool = False  # the build would take them in, and fail for lack of a library

    def claims(self, name: str) -> bool:
        """Whether the file at this path has one of the names for an adapter."""
        return PurePosixPath(name).name.lower() in map(str.lower, self.files)


@cache
def adapter_languages() -> dict[str, AdapterLanguage]:
    table = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: AdapterLanguage(name, **entry) for name, entry in table.items()}


def is_an_adapter(name: str, text: str) -> bool:
    """`name` is the file's path in the pair's folder. A driver of their own counts as one."""
    if not may_be_an_adapter(name):
        return False
    if "@life " in text or language_of_adapter(name, text):
        return True
    tree = parsed(text)
    return name == ADAPTER and (tree is None or any(binding(tree, word) for word in IN_PYTHON))


def may_be_an_adapter(name: str) -> bool:
    return PurePosixPath(name).stem.lower() in ("adapter", "driver")


def is_an_adapter_file(file: PairFile) -> bool:
    return may_be_an_adapter(file.name) and is_an_adapter(file.name, file.text())


def language_of_adapter(name: str, text: str) -> AdapterLanguage | None:
    """None unless the file is named as an adapter, and defines one of the three names."""
    for language in adapter_languages().values():
        if language.claims(name):
            words = [token.text for token in tokens_in(text, PairFile(Path(name), name))]
            for place, word in enumerate(words):
                is_a_call = words[place - 1] == "." and words[place - 2] != "exports"
                if word in language.names and not is_a_call:
                    return language
    return None
