"""Making a pair's folder."""

import re
from itertools import count
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from coderetreat.referee.ruleset import Ruleset
from coderetreat.sessions import settings
from coderetreat.sessions.definitions import sessions_for
from coderetreat.system.errors import InputError
from coderetreat.system.invocation import command
from coderetreat.workspace.deleting import was_emptied

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("starter")),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
LEFT_BY_FILE_MANAGERS = {".DS_Store", "Thumbs.db", "desktop.ini"}


def default_folder() -> Path:
    """This folder if `delete` emptied it, or else the next free session-N."""
    here = Path.cwd()
    if settings.has_settings(here):
        raise InputError(f"This folder is a session already. End it first: {command()} delete")
    if _is_empty(here) and (re.fullmatch("session-[0-9]+", here.name) or was_emptied(here)):
        return Path()
    names = (Path(f"session-{number}") for number in count(1))
    return next(name for name in names if not name.exists() and not name.is_symlink())


def start(folder: Path, ruleset: Ruleset) -> None:
    if folder.exists() and not (folder.is_dir() and _is_empty(folder)):
        problem = "already has files in it" if folder.is_dir() else "is a file"
        raise InputError(f"{folder} {problem}. Choose a new or empty folder.")
    context = {
        "sessions": sessions_for(ruleset.constraints),
        "ruleset": ruleset,
        "command": command(from_folder=folder),
    }
    files = {settings.FILE: settings.settings_text(ruleset)} | {
        name.removesuffix(".j2"): TEMPLATES.get_template(name).render(context)
        for name in TEMPLATES.list_templates(extensions=["j2"])
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            with (folder / name).open("x", encoding="utf-8", errors="replace") as file:
                file.write(text)
    except OSError as error:
        raise InputError(f"Cannot make {folder}: {error.strerror}. Choose another --dir.") from None


def _is_empty(folder: Path) -> bool:
    return all(path.name in LEFT_BY_FILE_MANAGERS for path in folder.iterdir())
