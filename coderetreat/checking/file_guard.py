"""Keeping a pair's code from changing their real folder, or deleting files elsewhere."""

import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from coderetreat.checking.scratch import Copy

MOST_DESCRIPTORS = 64
DESTROYING = {"os.remove", "os.rename", "os.rmdir", "os.truncate", "shutil.rmtree", "shutil.move"}
MAKING = {"os.mkdir", "os.chmod", "os.link", "os.symlink", "sqlite3.connect"}


def protect_files_outside(copy: Copy) -> None:
    """It lasts as long as the process. It is for accidents, as when discovery calls `clean_up`."""
    theirs, ours = copy.original.resolve(), copy.scratch.resolve()
    temporary = Path(tempfile.gettempdir()).resolve()
    our_descriptors = set(filter(_is_open, range(MOST_DESCRIPTORS)))

    def is_refused(event: str, arguments: tuple[Any, ...]) -> bool:
        if event == "open" and isinstance(arguments[0], int):  # a number we passed, used as a file
            return arguments[0] in our_descriptors
        if event == "open" and not arguments[2] & (os.O_WRONLY | os.O_RDWR):
            return False
        given = arguments[: 1 if event == "open" else 2]
        names = (os.fsdecode(name) for name in given if isinstance(name, str | bytes | os.PathLike))
        return any(is_protected(Path(name).resolve(), event in DESTROYING) for name in names)

    def is_protected(path: Path, is_destroyed: bool) -> bool:
        if path.is_relative_to(ours):  # their modules are imported again after the search
            return is_destroyed and any(
                file.resolve().is_relative_to(path) for file in copy.modules
            )
        return path.is_relative_to(theirs) or (is_destroyed and not path.is_relative_to(temporary))

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        touches_a_file = event == "open" or event in DESTROYING or event in MAKING
        if touches_a_file and is_refused(event, arguments):
            raise PermissionError("while it is being checked, code may change only its own copy")

    sys.addaudithook(audit)
    # Python saves a .pyc by renaming a temporary file, which the hook would refuse and so strand.
    sys.dont_write_bytecode = True


def _is_open(descriptor: int) -> bool:
    try:
        os.fstat(descriptor)
    except OSError:
        return False
    return True
