"""Building a pair's adapter with its driver, in a copy of their folder."""

import os
import shutil
import time
from collections.abc import Sequence
from pathlib import Path

from coderetreat.adapters.calls import BuiltDriver
from coderetreat.drivers.languages import AdapterFile, is_in, package_of
from coderetreat.drivers.protocol import cause_in
from coderetreat.life.errors import CodeError
from coderetreat.sources.listing import PairFile, source_files
from coderetreat.sources.tests import names_of_tests
from coderetreat.sources.vendored import HISTORY, compiled_javascript, is_history_or_output
from coderetreat.system.commands import (
    Launch,
    NotFoundError,
    RunningCommand,
    launch,
    launch_as_typed,
)
from coderetreat.system.files import contents_to_copy, copy

SECONDS_TO_BUILD = 120
DRIVERS = Path(__file__).with_name("programs")
NEVER_COPIED = ("node_modules", "module-info.java")  # a Java module may require a test library
OF_TYPESCRIPT = ("ts", "tsx", "js", "tsconfig.json")


def built_by_them(command: str, folder: Path, scratch: Path) -> BuiltDriver:
    """Their command may need anything in the folder, even the output of a build."""
    names = contents_to_copy(folder, lambda path, _: path.name in HISTORY)
    copy(names, folder, scratch / "copy")
    return BuiltDriver(launch_as_typed(command, scratch / "copy"), command)


def built(adapter: AdapterFile, folder: Path, scratch: Path) -> BuiltDriver:
    language, here = adapter.language, scratch / "copy"
    sources = _copy_their_code(adapter, folder, here)
    shutil.copytree(DRIVERS, scratch / "driver")
    (scratch / "package.json").write_text("{}", encoding="utf-8")  # or Node would look further up
    package = package_of(adapter.file, language)
    roots = [_root_of(file, package_of(file, language)) for file in (adapter.file, *sources)]
    values = {
        "driver": str(scratch / "driver"),
        "original": str(folder),
        "adapter": adapter.file.name,
        "package": package and f"{package}.",
        "roots": os.pathsep.join(dict.fromkeys(roots)),
        "libraries": os.pathsep.join(map(str, [scratch / "driver", *here.rglob("*.jar")])),
    }

    def filled_in(command: Sequence[str]) -> Launch:
        words: list[str] = []
        for word in command:
            if word == "{sources}":
                words += [file.name for file in sources if file == adapter.file or not file.is_test]
            else:
                words.append(word.format_map(values))
        variables = {name: text.format_map(values) for name, text in language.variables.items()}
        try:
            return launch(words, here, variables)
        except NotFoundError:
            raise NotFoundError(
                f"This is {language.name}, which needs {language.needs}. "
                f"{words[0]} was not found on this machine, so nothing was run."
            ) from None

    try:
        _build([filled_in(command) for command in language.builds], here)
    except CodeError as error:
        # javac blames the file beside an adapter that has no package line.
        if "bad source file" in str(error) and not package:
            _require_the_package_beside(adapter, sources)
        raise
    return BuiltDriver(
        filled_in(language.run), adapter.file.name, adapter.file.text(), language.names
    )


def _copy_their_code(adapter: AdapterFile, folder: Path, here: Path) -> list[PairFile]:
    """Gives the files in the adapter's language. Their copies are UTF-8, as the build assumes."""
    sources = [file for file in source_files(folder) if is_in(adapter.language, file)]
    theirs = {file.name for file in sources}

    def is_left_out(path: Path, name: str) -> bool:
        if adapter.language.leaves_out_tests and path.suffix == adapter.file.path.suffix:
            file = PairFile(path, name)
            is_a_test = file.is_test or names_of_tests(file, file.text())
            return name != adapter.file.name and bool(is_a_test or name not in theirs)
        return path.name in NEVER_COPIED or is_history_or_output(path, name)

    names = contents_to_copy(folder, is_left_out)
    stale = compiled_javascript([name for name in names if name.endswith(OF_TYPESCRIPT)])
    copy([name for name in names if name not in stale], folder, here)
    sources = [file for file in sources if os.path.lexists(here / file.name)]
    for file in sources:
        (here / file.name).unlink()  # it may be a link
        (here / file.name).write_text(file.text(), encoding="utf-8", newline="")
    return sources


def _require_the_package_beside(adapter: AdapterFile, sources: list[PairFile]) -> None:
    for file in sources:
        package = package_of(file, adapter.language)
        if package and Path(file.name).parent == Path(adapter.file.name).parent:
            raise CodeError(f"{adapter.file.name} must begin with `package {package};`.")


def _root_of(file: PairFile, package: str) -> str:
    """The folder from which its package is the path to it, such as src/main/java."""
    folder = Path(file.name).parent.as_posix()
    return folder.removesuffix(package.replace(".", "/")).rstrip("/") or "."


def _build(attempts: list[Launch], here: Path) -> None:
    deadline, complaints = time.monotonic() + SECONDS_TO_BUILD, ""
    for attempt in attempts:
        with RunningCommand(attempt) as running:
            # Short waits, because Windows does not deliver Ctrl-C during one.
            while (status := running.wait(0.2)) is None:
                if time.monotonic() > deadline:
                    raise CodeError(f"The build had not ended after {SECONDS_TO_BUILD} seconds.")
        if status == 0:
            return
        complaints += running.output()
    if attempts:
        raise CodeError(f"It could not be compiled:\n{cause_in(complaints, here)}")
