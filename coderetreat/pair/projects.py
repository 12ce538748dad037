"""A pair's own empty project, from which each of their sessions can start."""

import json
import os
import re
import stat
from dataclasses import dataclass
from pathlib import Path

from coderetreat.pair import settings
from coderetreat.pair.deleting import holds_a_home
from coderetreat.sources.languages import PYTHON, Language
from coderetreat.sources.listing import PairFile, main_language, source_files
from coderetreat.sources.vendored import is_history_or_output
from coderetreat.system.errors import InputError
from coderetreat.system.files import contents_to_copy, copy

THEIR_README = "PROJECT.md"  # because README.md is the session's card
WRAPPERS = ("mvnw", "gradlew")
NPM_PLACEHOLDER = "no test specified"
TEST_COMMANDS = {  # by the file that calls for it; the first that is there wins
    "mvnw": "./mvnw test",
    "gradlew": "./gradlew test",
    "pom.xml": "mvn test",
    "build.gradle*": "gradle test",
    "package.json": "npm test",
    "*.sln*": "dotnet test",
    "*.[cfv][sb]proj": "dotnet test",
    "Cargo.toml": "cargo test",
    "go.mod": "go test ./...",
    "[Mm]akefile": "make test",
    "Gemfile": "bundle exec rspec",
    ".rspec": "rspec",
}


@dataclass(frozen=True)
class Project:
    folder: Path
    contents: list[str]
    language: Language | None

    def test_command(self) -> str | None:
        """None for Python, whose tests the tool runs by itself."""
        if self.language is PYTHON:
            return None
        for pattern, command in TEST_COMMANDS.items():
            if any(map(_can_run_tests, self.folder.glob(pattern))):
                return command
        raise InputError(
            f"No build file in {self.folder} says how its tests are run. "
            'Add --test "your test command".'
        )

    def copy_to(self, session: Path) -> None:
        copy(self.contents, self.folder, session)
        for name in self.contents:
            if name.lower() == "readme.md":
                free = THEIR_README
                while os.path.lexists(session / free):
                    free = f"_{free}"
                (session / name).rename(session / free)
            elif name in WRAPPERS and not (session / name).is_symlink():  # a zip loses this bit
                (session / name).chmod((session / name).stat().st_mode | stat.S_IXUSR)


def project_in(named: Path, session: Path) -> Project:
    """It only reads, so a refusal leaves nothing behind."""
    if not os.path.isdir(named):
        raise InputError(f"There is no folder {named} to start from.")
    folder = named.resolve()
    if holds_a_home(folder):
        raise InputError(f"{folder} is a home folder, or holds one. Name your project's folder.")
    if session.resolve().is_relative_to(folder):
        raise InputError(
            f"{session} would lie inside {folder}, which would be copied into itself. "
            "Run `start` from outside your project."
        )
    contents = contents_to_copy(
        folder, lambda path, name: name == settings.FILE or is_history_or_output(path, name)
    )
    return Project(folder, contents, main_language(source_files(folder)))


def _can_run_tests(build_file: Path) -> bool:
    text = PairFile(build_file, build_file.name).text()
    if build_file.name == "package.json":
        try:
            return NPM_PLACEHOLDER not in json.loads(text)["scripts"]["test"]
        except (LookupError, TypeError):
            return False
        except (ValueError, RecursionError) as error:
            raise InputError(f"{build_file} is not valid JSON: {error}.") from None
    if build_file.name.lower() == "makefile":
        return bool(re.search(r"(?m)^([\w-]+ +)*test( +[\w-]+)* *:(?!=)", text))
    if build_file.name == "Gemfile":
        return bool(re.search(r"(?m)^\s*gem\W+rspec\b", text))
    return True
