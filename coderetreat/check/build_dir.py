"""What must happen before a pair's code can be run, if it is not in Python."""

import os
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from coderetreat.adapters.calls import BuiltDriver, CallOptions
from coderetreat.catalogue.targets import Target
from coderetreat.check.verdict import Stop, Verdict
from coderetreat.drivers import languages
from coderetreat.drivers.building import built, built_by_them
from coderetreat.life.errors import CodeError
from coderetreat.session.settings import read_settings
from coderetreat.sources.languages import PYTHON, Language
from coderetreat.system.commands import NotFoundError
from coderetreat.system.errors import InputError
from coderetreat.system.text import listed

MARK = "CODERETREAT_BUILD_DIR"  # a variable that all the descendants of a driver inherit
FILL_IN = (
    "This is {}, so an adapter must say how to call it. Save this as {}, fill it in, and check "
    "the folder again:"
)
NO_NAME = "{} is there, but defines none of {}, so it is read as ordinary code."
NO_DRIVER = (
    "This is {}, so it needs a driver: a small program that answers questions about your code, one "
    "to a line. Save one like this, make it call your code, and add --adapter COMMAND:"
)


@dataclass(frozen=True)
class BuildDir:
    """Where drivers are built. They last as long as the command does."""

    folder: Path
    announce: Callable[[str], None]  # told of a build or a pair's own command, before it starts

    def prepare(
        self, target: Target, language: Language | None, options: CallOptions
    ) -> CallOptions | Stop:
        """The options with which to run it, or why it cannot be run."""
        if target.kata:
            return options
        command = options.adapter or read_settings(target.folder).adapter
        try:
            if not command and (target.path / languages.ADAPTER).exists():
                return options
            way_in = command or languages.adapter_in(target.path)
            if way_in is None:
                return _without_an_adapter(target, language) or options
            if options.game and (options.has_a_new_world or options.game.has_a_past):
                why = f"The specs of the {options.twist} twist need Python, so nothing was run."
                return Stop(Verdict.NOT_RUN, why)
            driver = self._build(way_in, target)
            driver.launch.variables[MARK] = str(self.folder)
            return replace(options, driver=driver)
        except NotFoundError as error:
            return Stop(Verdict.NOT_RUN, str(error))
        except (CodeError, InputError) as error:
            return Stop(Verdict.ERROR, str(error))
        except OSError as error:
            return Stop(Verdict.ERROR, f"Cannot copy {error.filename}: {error.strerror}.")

    def _build(self, way_in: str | languages.AdapterFile, target: Target) -> BuiltDriver:
        """`way_in` is a command of their own, or an adapter for one of our drivers."""
        scratch = Path(tempfile.mkdtemp(dir=self.folder))
        if isinstance(way_in, str):
            self.announce(f"{target.title}: about to run its command: {way_in}")
            return built_by_them(way_in, target.folder.resolve(), scratch)
        if way_in.language.builds:
            self.announce(f"{target.title}: building the {way_in.language.name}...")
        return built(way_in, target.folder.resolve(), scratch)


@contextmanager
def temporary_build_dir(announce: Callable[[str], None]) -> Iterator[BuildDir]:
    with tempfile.TemporaryDirectory(prefix="coderetreat-", ignore_cleanup_errors=True) as folder:
        try:
            yield BuildDir(Path(folder).resolve(), announce)
        finally:
            _end_detached_processes(Path(folder).resolve())


def _end_detached_processes(folder: Path) -> None:
    """They have left the process group that was ended. On Windows, a job has held them."""
    if sys.platform == "linux" and any(folder.iterdir()):
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if os.fsencode(f"{MARK}={folder}\0") in (process / "environ").read_bytes():
                    os.kill(int(process.name), signal.SIGKILL)


def _without_an_adapter(target: Target, language: Language | None) -> Stop | None:
    if language is None and read_settings(target.folder).test:
        return Stop(Verdict.UNFINISHED, "There is no code here yet.")
    if language is None or language == PYTHON:
        return None
    if known := languages.adapter_languages().get(language.name):
        if file := languages.namesake_in(target.path, known):
            return Stop(Verdict.NOT_RUN, NO_NAME.format(file.name, listed(known.names)))
        place, text = languages.blank_adapter(target.path, known)
        return Stop(Verdict.NOT_RUN, FILL_IN.format(language.name, place), adapter=text)
    example = languages.example_driver(language.name)
    return Stop(Verdict.NOT_RUN, NO_DRIVER.format(language.name), adapter=example)
