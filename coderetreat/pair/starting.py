"""Making a pair's folder."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from coderetreat.catalogue.cards import own_cards_text
from coderetreat.pair import origin
from coderetreat.pair.deleting import remove, was_emptied
from coderetreat.pair.projects import THEIR_README, Project
from coderetreat.pair.settings import FILE, OWN_CARDS, Settings, has_settings, settings_text
from coderetreat.referee.constraints import rules_of
from coderetreat.referee.other_languages import rules_in
from coderetreat.sources.languages import PYTHON
from coderetreat.sources.vendored import FILE_MANAGERS_NOTES
from coderetreat.system.errors import InputError
from coderetreat.system.invocation import command, running_kit

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("starter")),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
FOR_PYTHON = ("life.py", "test_life.py", "pytest.ini")


def default_folder() -> Path:
    """This folder if `delete` emptied it, or else the next free session-N."""
    here = Path.cwd()
    if has_settings(here):
        raise InputError(f"This folder is a session already. End it first: {command()} delete")
    if _is_empty(here) and (re.fullmatch("session-[0-9]+", here.name) or was_emptied(here)):
        return Path()
    names = (Path(f"session-{number}") for number in count(1))
    return next(name for name in names if not name.exists() and not name.is_symlink())


def start(folder: Path, settings: Settings, project: Project | None = None) -> None:
    """Makes the folder and its files. If that fails, it removes what it has made."""
    made: list[Path] = []
    try:
        if folder.exists() and not (folder.is_dir() and _is_empty(folder)):
            problem = "already has files in it" if folder.is_dir() else "is a file"
            raise InputError(f"{folder} {problem}. Choose a new or empty folder.")
        if project:
            _make_folders(folder, made)
            tops = [folder / name for name in (*project.contents, THEIR_README) if "/" not in name]
            made += [path for path in tops if not os.path.lexists(path)]
            project.copy_to(folder)
        for name, text in _files(folder, settings, project).items():
            _create(folder / name, text, made)
    except BaseException as error:
        for path in reversed(made):
            with suppress(OSError):
                remove(path, spared=[])
        if isinstance(error, OSError):
            cause = f"Cannot make {folder}: {error.strerror}. Choose another --dir."
            raise InputError(cause) from None
        raise


def _files(folder: Path, settings: Settings, project: Project | None) -> dict[str, str]:
    language = project.language if project else None
    is_python = language is PYTHON or not settings.test or "pytest" in settings.test
    context = {
        "sessions": settings.sessions,
        "activities": settings.cards,
        "settings": settings,
        "ruleset": settings.ruleset,
        "rules_of": rules_of,
        "is_python": is_python,
        "refereed": rules_in(language) if language else (),
        "command": command(from_folder=folder),
    }
    names = ["README.md"]
    if not (settings.test or project):
        names += FOR_PYTHON
    files = {name: TEMPLATES.get_template(f"{name}.j2").render(context) for name in names}
    if settings.own_cards:
        files[str(OWN_CARDS)] = own_cards_text(settings.own_cards)
    return files | {str(origin.MARK): origin.MARK_TEXT, FILE: settings_text(settings)}


def _create(file: Path, text: str, made: list[Path]) -> None:
    _make_folders(file.parent, made)
    with file.open("x", encoding="utf-8", errors="replace") as stream:
        made.append(file)
        stream.write(text)


def _make_folders(innermost: Path, made: list[Path]) -> None:
    for folder in (*reversed(innermost.parents), innermost):
        if not folder.exists():
            folder.mkdir()
            made.append(folder)


def _is_empty(folder: Path) -> bool:
    others = (path for path in folder.iterdir() if path.name not in FILE_MANAGERS_NOTES)
    return all(path.resolve() == running_kit() and was_emptied(folder) for path in others)
