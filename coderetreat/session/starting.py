"""Making a pair's folder, from our starter or from their own empty project."""

import json
import os
import re
import stat
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from coderetreat.catalogue.cards import own_cards_text
from coderetreat.referee.constraints import rules_of
from coderetreat.referee.other_languages import rules_in
from coderetreat.session.deleting import holds_a_home, remove, was_emptied
from coderetreat.session.session_marker import MARK, MARK_TEXT
from coderetreat.session.settings import FILE, OWN_CARDS, Settings, has_settings, settings_text
from coderetreat.session.story import digest_of
from coderetreat.sources.languages import PYTHON, Language
from coderetreat.sources.listing import main_language, source_files
from coderetreat.sources.vendored import FILE_MANAGERS_NOTES, is_history_or_output
from coderetreat.system.errors import InputError
from coderetreat.system.files import bytes_in, cache_folder, contents_to_copy, copy
from coderetreat.system.invocation import command, running_kit
from coderetreat.system.text import decode

THEIR_README = "PROJECT.md"  # because README.md is the session's card
WRAPPERS = ("mvnw", "gradlew")
NPM_PLACEHOLDER = "no test specified"
BUILDS_INTO = {"mvn": "target/", "gradle": "build/"}
# Node would run the first file, and hand it the names of the others.
NODE_WITH_A_PATTERN = re.compile(r'"test"\s*:\s*"node ((?:(?!--test\b)-\S+ )*[\w./-]*\*[\w./*-]*)"')
TEST_COMMANDS = {  # by the file that calls for it; the likeliest first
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

TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("starter")),
    undefined=StrictUndefined,
    trim_blocks=True,
    keep_trailing_newline=True,
)
FOR_PYTHON = ("life.py", "test_life.py", "pytest.ini")


@dataclass(frozen=True)
class Project:
    folder: Path
    contents: list[str]
    language: Language | None
    left_out: list[str]  # the folders that were taken for build output

    def test_commands(self) -> list[str]:
        """The likeliest first. There are none for Python, whose tests the tool runs by itself."""
        if self.language is PYTHON:
            return []
        by_tool: dict[str, str] = {}
        for pattern, test in TEST_COMMANDS.items():
            for build_file in filter(_can_run_tests, self.folder.glob(pattern)):
                tool = test.split()[0].removeprefix("./").removesuffix("w")
                by_tool.setdefault(tool, _for_every_file(build_file) or test)
        if not by_tool:
            raise InputError(
                f"No build file in {self.folder} says how its tests are run. "
                'Add --test "your test command".'
            )
        tools = sorted(by_tool, key=lambda tool: BUILDS_INTO.get(tool) not in self.left_out)
        return [by_tool[tool] for tool in tools]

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
    left_out = []

    def is_left_out(path: Path, name: str) -> bool:
        is_output = is_history_or_output(path, name)
        if is_output and path.is_dir() and not path.name.startswith((".", "__")):
            left_out.append(f"{name}/")
        return is_output or name == FILE

    contents = contents_to_copy(folder, is_left_out)
    return Project(folder, contents, main_language(source_files(folder)), left_out)


def _for_every_file(build_file: Path) -> str | None:
    found = NODE_WITH_A_PATTERN.search(decode(bytes_in(build_file)))
    return f"node --test {found[1]}" if found else None


def _can_run_tests(build_file: Path) -> bool:
    text = decode(bytes_in(build_file))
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


def default_folder() -> Path:
    """This folder if `delete` emptied it, or else the next free session-N."""
    here = Path.cwd()
    if has_settings(here):
        raise InputError(f"This folder is a session already. End it first: {command()} delete")
    if _is_empty(here) and (re.fullmatch("session-[0-9]+", here.name) or was_emptied(here)):
        return Path()
    names = (Path(f"session-{number}") for number in count(1))
    return next(name for name in names if not name.exists() and not name.is_symlink())


def last_project(session: Path) -> tuple[Path | None, str | None]:
    """The project that was last used beside this session, and any --test that came with it."""
    with suppress(OSError, RuntimeError, ValueError, LookupError, TypeError):
        stored = json.loads(_memory_for(session).read_bytes())
        if stored["version"] == 1:
            return Path(stored["project"]), stored["test"]
    return None, None


def remember_project(session: Path, project: Path | None, test: str | None) -> None:
    with suppress(OSError, RuntimeError):  # with no home folder, nothing is remembered
        memory = _memory_for(session)
        memory.unlink(missing_ok=True)
        if project:
            stored = {"version": 1, "project": str(project.resolve()), "test": test}
            memory.parent.mkdir(parents=True, exist_ok=True)
            memory.write_text(json.dumps(stored), encoding="utf-8")


def _memory_for(session: Path) -> Path:
    """It lies outside the session, so that it outlasts `delete`."""
    place = os.fsencode(session.resolve().parent)
    return cache_folder() / "projects" / f"{digest_of(place)[:16]}.json"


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
    return files | {str(MARK): MARK_TEXT, FILE: settings_text(settings)}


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
