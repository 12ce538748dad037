"""Finding a pair's adapter in another language, or writing one for them to fill in."""

import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from coderetreat.sources.adapters import AdapterLanguage, language_of_adapter, may_be_an_adapter
from coderetreat.sources.listing import PairFile, source_files


@dataclass(frozen=True)
class Adapter:
    file: PairFile
    language: AdapterLanguage


def adapter_in(path: Path) -> Adapter | None:
    """The one nearest the top of the folder."""
    files = [file for file in source_files(path) if may_be_an_adapter(file.name)]
    for file in sorted(files, key=lambda file: file.name.count("/")):
        if language := language_of_adapter(file.name, file.text()):
            return Adapter(file, language)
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
