"""Both ends of asking a child process to load a target."""

import shutil
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path

from coderetreat.calling.attempts import confine_to
from coderetreat.calling.calling import CallOptions
from coderetreat.calling.entries import ADAPTER
from coderetreat.calling.loading import Loaded, load
from coderetreat.catalogue.targets import Target
from coderetreat.life.solution import CodeError
from coderetreat.pair.settings import read_settings
from coderetreat.sources.languages import PYTHON
from coderetreat.sources.listing import source_files
from coderetreat.system.children import Child
from coderetreat.system.errors import InputError
from coderetreat.system.guards import ignore_cached_bytecode
from coderetreat.system.parent import Parent

LARGEST_DATA_FILE = 1024**2


def request_loading(child: Child, target: Target, options: CallOptions) -> None:
    _copy_data_files(target.path, child.scratch)
    child.send(path=str(target.path.resolve()), kata=target.kata, options=asdict(options))


def load_requested(parent: Parent) -> Loaded:
    request = parent.receive()
    path = Path(request["path"])
    target = Target(path.name, path, request["kata"])
    parent.folder = target.folder
    if not target.kata:
        _require_python(target)
        ignore_cached_bytecode()
    try:
        return load(target, CallOptions(**request["options"]), partial(confine_to, Path.cwd()))
    except (CodeError, InputError):
        raise
    except Exception as error:  # whatever their code raises is a CodeError, so this is our fault
        raise CodeError(
            f"The tool failed while working out how to call this code ({error!r}). That says "
            f"nothing about the code. An {ADAPTER} can say how to call it."
        ) from None


def _require_python(target: Target) -> None:
    files = source_files(target.path)
    is_in_use = files or read_settings(target.folder).test
    if is_in_use and all(file.language is not PYTHON for file in files):
        raise CodeError("There is no Python here, and only Python is run.")


def _copy_data_files(folder: Path, scratch: Path) -> None:
    """Their code runs in the scratch folder so as to leave no file, but may need to read one."""
    for file in folder.glob("*.*") if folder.is_dir() else ():
        with suppress(OSError):
            is_data = file.is_file() and file.suffix not in (".py", ".pyz", ".ini")
            if (
                is_data
                and not file.name.startswith(".")
                and file.stat().st_size <= LARGEST_DATA_FILE
            ):
                shutil.copyfile(file, scratch / file.name)
