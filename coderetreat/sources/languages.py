"""What a file's name says: its programming language, and whether it holds tests."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from operator import itemgetter
from pathlib import PurePath

TEST_FOLDER = re.compile(r"(?i:tests?|specs?|__tests__)")
# A folder with such a name may be a whole project.
NAMED_FOR_TESTS = re.compile(r"(?i:.*[._-](unit)?tests?)|.*[a-z]Tests?")
PYTHON_TEST = re.compile(r"test.*|.*_tests?|conftest")
OTHER_TEST = re.compile(
    r"(?i:(.*[._-])?(test|spec)s?|tests?[._-].*)|.*[a-z0-9](Test|Spec)s?|.*Should|[Tt]est[A-Z].*"
)


@dataclass(frozen=True)
class Language:
    name: str
    lexer: str  # what Pygments calls it


PYTHON = Language("Python", "python")
C, CPP = Language("C", "c"), Language("C++", "cpp")
SCRIPT = Language("scripts", "text")  # with no suffix, and #! for a first line
SHELLS = {"Bash", "Batchfile", "Fish", "PowerShell", "Tcsh", SCRIPT.name}

# Suffixes that we decide ourselves: those that several of Pygments' lexers claim, and common ones,
# for which loading Pygments would waste time.
_PREFERRED = {
    ".py": PYTHON,
    **dict.fromkeys((".js", ".mjs", ".cjs"), Language("JavaScript", "javascript")),
    **dict.fromkeys((".ts", ".mts", ".cts"), Language("TypeScript", "typescript")),
    **dict.fromkeys((".c", ".h"), C),
    ".jsx": Language("JavaScript", "jsx"),
    ".tsx": Language("TypeScript", "typescript"),
    ".java": Language("Java", "java"),
    ".cs": Language("C#", "csharp"),
    ".rs": Language("Rust", "rust"),
    ".fs": Language("F#", "fsharp"),
    ".m": Language("Objective-C", "objective-c"),
    ".pl": Language("Perl", "perl"),
    ".r": Language("R", "r"),
    **dict.fromkeys((".sql", ".pks", ".pkb"), Language("SQL", "sql")),
    ".d": Language("D", "d"),
    ".hh": CPP,
    ".vue": Language("Vue", "html"),
    **dict.fromkeys((".sc", ".sbt"), Language("Scala", "scala")),
    **dict.fromkeys((".xsl", ".xslt"), Language("XSLT", "xslt")),
    # Pygments has no lexer for these.
    **dict.fromkeys((".res", ".resi"), Language("ReScript", "reasonml")),
    ".svelte": Language("Svelte", "html"),
}
# Pygments keeps its lexers for prose, data and settings in these modules.
_NOT_FOR_PROGRAMS = {
    *("asc", "bibtex", "configs", "console", "css", "data", "diff", "dns", "email", "graphviz"),
    *("html", "installers", "json5", "make", "markup", "rdf", "special", "textfmts", "typst"),
}
# Notes, patterns and settings that Pygments does not know, or takes for a rare language.
_NOT_PROGRAMS = re.compile(
    r"\.(rtf|adoc|asciidoc|te?xt|textile|wiki|mdx|notes?|todo|e?ps|svg|puml|drawio|excalidraw"
    r"|rle|cells|life?|mcl?|rule|p[bgp]m|csv|tsv|dat|log|out|tap|snap|ipynb|[0-9]+"
    r"|conf|config|json\w*|gradle|mod|lock|sln|\w*proj|pyi|gemspec|rake|cabal|edn)?"
)


def language_of(path: PurePath) -> Language | None:
    """None for prose, data and settings, and for a language that Pygments does not know."""
    suffix = path.suffix.lower()
    if suffix in _PREFERRED:
        return _PREFERRED[suffix]
    if not suffix or _is_no_program(path):
        return None
    return _known_to_pygments().get(suffix)


def is_unknown(path: PurePath) -> bool:
    """Whether the suffix is one that we know neither as code nor as notes, data or settings."""
    suffix = path.suffix.lower()
    if not suffix or suffix in _PREFERRED or _is_no_program(path):
        return False
    return suffix not in _known_to_pygments()


def _is_no_program(path: PurePath) -> bool:
    return bool(_NOT_PROGRAMS.fullmatch(path.suffix.lower())) or ".gradle" in path.suffixes


@cache
def _known_to_pygments() -> dict[str, Language | None]:
    from pygments.lexers._mapping import LEXERS  # the public list does not give the modules

    known: dict[str, Language | None] = {}
    for module, name, aliases, patterns, _ in sorted(LEXERS.values(), key=itemgetter(1)):
        is_a_language = aliases and module.rpartition(".")[2] not in _NOT_FOR_PROGRAMS
        for pattern in patterns:
            language = Language(name, aliases[0]) if is_a_language else None
            known.setdefault(pattern.removeprefix("*").lower(), language)
    return known


def is_test_file(name: PurePath) -> bool:
    """Whether a path from the pair's folder names a test file. It may hold other code too."""
    pattern = PYTHON_TEST if language_of(name) is PYTHON else OTHER_TEST
    folders = name.parent.parts
    below_src = takewhile(lambda folder: folder not in ("src", "lib"), reversed(folders))
    return bool(
        pattern.fullmatch(name.stem)
        or any(map(TEST_FOLDER.fullmatch, folders))
        or any(map(NAMED_FOR_TESTS.fullmatch, below_src))
    )
