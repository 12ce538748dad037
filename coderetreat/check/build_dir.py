"""What must happen before a pair's code can be run, if it is not in Python."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from coderetreat.adapters.calls import BuiltDriver, CallOptions
from coderetreat.catalogue.targets import Target
from coderetreat.check.verdict import Obstacle, Stop
from coderetreat.drivers.building import built, built_by_them
from coderetreat.drivers.languages import (
    ADAPTER,
    adapter_in,
    adapter_languages,
    blank_adapter,
    namesake_in,
)
from coderetreat.life.solution import CodeError
from coderetreat.session.settings import read_settings
from coderetreat.sources.languages import PYTHON, Language
from coderetreat.system.commands import NotFoundError
from coderetreat.system.errors import InputError
from coderetreat.system.text import listed

FILL_IN = (
    "This is {}, so an adapter must say how to call it. Save this as {}, fill it in, and check "
    "the folder again:"
)
NO_NAME = "{} is there, but defines none of {}, so it is read as ordinary code."
NO_DRIVER = (
    "This is {}, for which the tool has no driver. To use one of your own, add --adapter COMMAND. "
    "Your facilitator has the page that says how: docs/languages.md, in the tool's repository."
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
            if command:
                return self._with_their_driver(command, target, options)
            if (target.path / ADAPTER).exists():
                return options
            return self._with_our_driver(target, language, options)
        except NotFoundError as error:
            return Stop(Obstacle.NOT_RUN, str(error))
        except (CodeError, InputError) as error:
            return Stop(Obstacle.ACCIDENT, str(error))
        except OSError as error:
            return Stop(Obstacle.ACCIDENT, f"Cannot copy {error.filename}: {error.strerror}.")

    def _with_their_driver(
        self, command: str, target: Target, options: CallOptions
    ) -> CallOptions | Stop:
        def build(scratch: Path) -> BuiltDriver:
            self.announce(f"{target.title}: about to run its command: {command}")
            return built_by_them(command, target.folder.resolve(), scratch)

        return self._with(build, options)

    def _with_our_driver(
        self, target: Target, language: Language | None, options: CallOptions
    ) -> CallOptions | Stop:
        adapter = adapter_in(target.path)
        if adapter is None:
            return _without_an_adapter(target, language) or options

        def build(scratch: Path) -> BuiltDriver:
            if adapter.language.builds:
                self.announce(f"{target.title}: building the {adapter.language.name}...")
            return built(adapter, target.folder.resolve(), scratch)

        return self._with(build, options)

    def _with(
        self, build: Callable[[Path], BuiltDriver], options: CallOptions
    ) -> CallOptions | Stop:
        if options.game and (options.has_a_new_world or options.game.has_a_past):
            why = f"The specs of the {options.twist} twist need Python, so nothing was run."
            return Stop(Obstacle.NOT_RUN, why)
        return replace(options, driver=build(Path(tempfile.mkdtemp(dir=self.folder))))


@contextmanager
def temporary_build_dir(announce: Callable[[str], None]) -> Iterator[BuildDir]:
    with tempfile.TemporaryDirectory(prefix="coderetreat-", ignore_cleanup_errors=True) as folder:
        yield BuildDir(Path(folder).resolve(), announce)


def _without_an_adapter(target: Target, language: Language | None) -> Stop | None:
    if language is None and read_settings(target.folder).test:
        return Stop(Obstacle.UNFINISHED, "There is no code here yet.")
    if language in (None, PYTHON):
        return None
    assert language
    if known := adapter_languages().get(language.name):
        if file := namesake_in(target.path, known):
            return Stop(Obstacle.NOT_RUN, NO_NAME.format(file.name, listed(known.names)))
        place, text = blank_adapter(target.path, known)
        return Stop(Obstacle.NOT_RUN, FILL_IN.format(language.name, place), adapter=text)
    return Stop(Obstacle.NOT_RUN, NO_DRIVER.format(language.name))
