"""Building coderetreat.pyz from what is installed here, with no network and no model answer."""

import hashlib
import tomllib
import zipfile
from collections.abc import Iterator, Sequence
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import BinaryIO

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from coderetreat import __version__
from coderetreat.catalogue.cards import OWN_CARDS, Card, own_cards_text
from coderetreat.system.errors import InputError

TOOL = Path(__file__).resolve().parents[1]
CARDS_IN_THE_KIT = f"{TOOL.name}/catalogue/{OWN_CARDS.name}"
OLDEST_PYTHON = "3.11"  # which kit_main.py lets in
COMPILED = (".pyc", ".pyo", ".so", ".pyd", ".dll", ".dylib", ".exe", ".c")
ABOUT_THIS_MACHINE = ("INSTALLER", "REQUESTED", "direct_url.json")


def write_kit(stream: BinaryIO, own_cards: Sequence[Card] = ()) -> None:
    files = {name.as_posix(): source.read_bytes() for name, source in sorted(_contents())}
    files["coderetreat.egg-info/PKG-INFO"] = _own_metadata().encode()
    if own_cards:
        files[CARDS_IN_THE_KIT] = own_cards_text(own_cards).encode()
    # A kit that differs in anything, even one card, is unpacked afresh.
    digest = hashlib.sha256(b"".join(name.encode() + data for name, data in files.items()))
    files["KIT-ID"] = digest.hexdigest()[:16].encode()
    stream.write(b"#!/usr/bin/env python3\n")
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)


def is_a_kit(path: Path) -> bool:
    return _holds(path, "KIT-ID")


def holds_own_cards(path: Path) -> bool:
    return _holds(path, CARDS_IN_THE_KIT)


def _holds(path: Path, name: str) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return name in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return False


def _requirements() -> list[str]:
    try:
        return metadata.requires("coderetreat") or []
    except metadata.PackageNotFoundError:  # a checkout that is run in place
        project = tomllib.loads((TOOL.parent / "pyproject.toml").read_text(encoding="utf-8"))
        return list(project["project"]["dependencies"])


def _own_metadata() -> str:
    """So that a kit can make another. The real metadata holds the README, and so an answer."""
    lines = ["Name: coderetreat", f"Version: {__version__}"]
    lines += [f"Requires-Dist: {requirement}" for requirement in _requirements()]
    return "\n".join(lines) + "\n"


def _contents() -> Iterator[tuple[Path, Path]]:
    """Each file's name in the kit, and where it is now."""
    yield Path("__main__.py"), TOOL / "kit_main.py"
    for package in (TOOL, _specs_folder()):
        for path in package.rglob("*"):
            if path.is_file() and _belongs(path.relative_to(package)):
                yield path.relative_to(package.parent), path
    for library in _libraries():
        if (listed := library.files) is None:
            raise InputError(f"Cannot list the files of {library.name}. Install it with pip or uv.")
        for file in listed:  # these include its licence, in its .dist-info folder
            if _belongs(Path(file)):
                yield Path(file), Path(str(file.locate()))


def _specs_folder() -> Path:
    installed = find_spec("life_specs")
    if installed and installed.origin:
        return Path(installed.origin).parent
    return TOOL.parent / "tests/life_specs"


def _belongs(name: Path) -> bool:
    is_elsewhere = any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    return not (is_elsewhere or name.suffix in COMPILED or name.name in ABOUT_THIS_MACHINE)


def _libraries() -> list[metadata.Distribution]:
    found: dict[str, metadata.Distribution] = {}
    waiting = _names_needed(_requirements())
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name not in found:
            try:
                found[name] = metadata.distribution(name)
            except metadata.PackageNotFoundError:
                raise InputError(f"The kit needs {name}, which is not installed here.") from None
            _require_it_to_run_on_the_oldest_python(found[name])
            waiting += _names_needed(found[name].requires or [])
    return list(found.values())


def _require_it_to_run_on_the_oldest_python(library: metadata.Distribution) -> None:
    """An installer picks a library's version for this Python, which may be newer than a pair's."""
    for needs in library.metadata.get_all("Requires-Python") or []:
        if OLDEST_PYTHON not in SpecifierSet(needs):
            raise InputError(
                f"The kit must run on Python {OLDEST_PYTHON}, but the {library.name} "
                f"{library.version} installed here needs Python {needs}. "
                f"Install an older {library.name}, or build the kit with Python {OLDEST_PYTHON}."
            )


def _names_needed(texts: list[str]) -> list[str]:
    requirements = map(Requirement, texts)
    return [requirement.name for requirement in requirements if _is_needed_somewhere(requirement)]


def _is_needed_somewhere(requirement: Requirement) -> bool:
    """The kit may be built on one system and run on another, with the oldest Python."""
    if requirement.marker is None:
        return True
    oldest = {
        "python_version": OLDEST_PYTHON,
        "python_full_version": f"{OLDEST_PYTHON}.0",
        "extra": "",
    }
    systems = (oldest | {"sys_platform": system} for system in ("win32", "darwin", "linux"))
    return any(map(requirement.marker.evaluate, systems))
