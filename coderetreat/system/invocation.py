"""The command as the user typed it, so that messages show something they can type again."""

import os
import shutil
import sys
import zipfile
from contextlib import suppress
from pathlib import Path


def command(from_folder: Path | None = None) -> str:
    """`from_folder` is where it will be typed, if that is not the current folder."""
    script = Path(sys.argv[0])
    python = _program(sys.orig_argv[0], from_folder)
    if script.name == "__main__.py":
        return f"{python} -m coderetreat"
    if script.name in ("coderetreat", "coderetreat.exe"):
        return _program(sys.argv[0], from_folder)
    if zipfile.is_zipfile(script):  # the kit, whatever it has been renamed to
        return f"{python} {_path(script, from_folder)}"
    return "coderetreat"


def quoted(text: str) -> str:
    """Double quotes are the one form that every shell understands."""
    return f'"{text}"' if set(text) & set(" \t&();'<>|#") else text


def _program(typed: str, from_folder: Path | None) -> str:
    path = Path(typed)
    on_path = shutil.which(path.name)
    if typed == path.name or (on_path and Path(on_path).parent == path.parent):
        return path.name.removesuffix(".exe")
    return _path(path, from_folder)


def _path(path: Path, from_folder: Path | None) -> str:
    text = str(path)
    if from_folder and not path.is_absolute():
        text = str(path.absolute())
        with suppress(ValueError):  # on another drive
            text = os.path.relpath(path.absolute(), from_folder.resolve())
    return quoted(text)
