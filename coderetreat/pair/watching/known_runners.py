"""Telling which test runners a command starts, and whether one is in its own watch mode."""

import json
import re
from pathlib import Path, PureWindowsPath

from coderetreat.pair.watching.summaries import Dialect, Printed, dialects
from coderetreat.sources.listing import PairFile

PACKAGE_MANAGERS = {"npm", "yarn", "pnpm"}
WORD = re.compile(r"""[^\s"';&|()]+""")
PROGRAM_SUFFIX = re.compile(r"(?i)\.(exe|bat|cmd|m?js)$")
WATCH_FLAG = re.compile(r" --watch(All)?\b(?![= ]false)")


def spelt_out(command: str, folder: Path) -> str:
    """The command and the scripts of package.json that it runs, one to a line.

    A program has its bare name, so that ./mvnw and mvnw.cmd are both mvnw.
    """
    scripts, commands, lines = _scripts(folder), [command], []
    while commands:
        words = WORD.findall(commands.pop())
        names = [PROGRAM_SUFFIX.sub("", PureWindowsPath(word).name) for word in words]
        lines.append(" ".join(names))
        if PACKAGE_MANAGERS.intersection(names):
            wanted = ["test" if word == "t" else word for word in words]
            commands += [str(scripts.pop(name)) for name in wanted if name in scripts]
    return "\n".join(lines)


def runners_in(command: str, printed: Printed) -> list[Dialect]:
    """The runners that the command, once it is spelt out, or its output shows."""
    return [
        dialect
        for dialect in dialects()
        if printed.has([*dialect.summary, *dialect.shown_by])
        or (dialect.command and re.search(rf"(?<!\S)({dialect.command})(?!\S)", command))
    ]


def in_watch_mode(command: str, printed: Printed) -> Dialect | None:
    for runner in runners_in(command, printed):
        was_asked = runner.to_stop_watching and WATCH_FLAG.search(command)
        if printed.has(runner.watching) or (was_asked and printed.has(runner.summary)):
            return runner
    return None


def _scripts(folder: Path) -> dict[str, object]:
    try:
        return dict(json.loads(PairFile(folder / "package.json", "package.json").text())["scripts"])
    except (ValueError, LookupError, TypeError, RecursionError):  # the package manager will say so
        return {}
