"""The languages that have a driver, and a pair's adapter in one: finding it, or drafting it.

An adapter is a few lines that say how to call a pair's code, and are no part of it.
"""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePosixPath

from coderetreat.sources.listing import PairFile, source_files
from coderetreat.sources.syntax import binding, parsed
from coderetreat.sources.tokens import tokens_in

ADAPTER = "adapter.py"
IN_PYTHON = ("build", "step", "read", "generations", "next_generation", "next_gen", "next_state")


@dataclass(frozen=True)
class AdapterLanguage:
    """An entry in languages.toml."""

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


@dataclass(frozen=True)
class AdapterFile:
    file: PairFile
    language: AdapterLanguage


def adapter_in(path: Path) -> AdapterFile | None:
    """The one nearest the top of the folder."""
    sources, typescript = source_files(path), adapter_languages()["TypeScript"]
    files = [file for file in sources if may_be_an_adapter(file.name)]
    for file in sorted(files, key=lambda file: file.name.count("/")):
        if language := language_of_adapter(file.name, file.text()):
            if language.name == "JavaScript" and any(is_in(typescript, one) for one in sources):
                language = typescript  # it may import what must first be compiled
            return AdapterFile(file, language)
    return None


def blank_adapter(path: Path, language: AdapterLanguage) -> tuple[str, str]:
    """Where to save it, which is beside the largest file of their code, and its text."""
    files = [file for file in source_files(path) if is_in(language, file)]
    model = max(files, key=lambda file: (not file.is_test, not _is_generated(file), file.size))
    name, text = language.files[0], language.blank
    if package := package_of(model, language):
        text = language.in_a_package.format(package=package) + text
    if re.search(r"\bmodule\.exports\b|\bexports\.\w+ *=", model.text()):
        text = re.sub(r"export function (\w+)", r"exports.\1 = function ", text)
    return str(PurePosixPath(model.name).with_name(name)), text


def namesake_in(path: Path, language: AdapterLanguage) -> PairFile | None:
    """A file that is named as an adapter is, whatever it defines."""
    return next((file for file in source_files(path) if language.claims(file.name)), None)


def is_in(language: AdapterLanguage, file: PairFile) -> bool:
    return file.language is not None and file.language.name == language.name


def package_of(file: PairFile, language: AdapterLanguage) -> str:
    found = language.package and re.search(language.package, file.text(), re.MULTILINE)
    return found[1] if found else ""


def _is_generated(file: PairFile) -> bool:
    """Visual Studio writes AssemblyInfo.cs and the like in this folder."""
    return PurePosixPath(file.name).parent.name == "Properties"


def example_driver(language: str) -> str:
    """The protocol, and a whole driver for a language that has none of ours."""
    examples = tomllib.loads(Path(__file__).with_name("examples.toml").read_text(encoding="utf-8"))
    return f"{examples['protocol']}\n{examples.get(language, examples['any'])}"
