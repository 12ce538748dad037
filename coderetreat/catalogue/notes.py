"""What a kata's README says of it. It is kept there so that no spoiler travels in the kit."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markupsafe import Markup

from coderetreat.catalogue.kata import kata_folder
from coderetreat.sources.python import Function, Source, read_sources

QUESTIONS = ("Where is the rule decided?", "What is a cell?")


@dataclass(frozen=True)
class Pointer:
    answer: Markup
    lines: frozenset[tuple[str, int]]  # file name and line number


@dataclass(frozen=True)
class Notes:
    sections: dict[str, Markup]  # by heading
    pointers: list[Pointer]
    gist: str  # where the rule is decided, in a few words
    sources: list[Source]
    tests: list[Source]


def notes_on(kata: str) -> Notes:
    folder = kata_folder(kata)
    readme, files = folder / "README.md", read_sources(folder)
    sources, tests = ([each for each in files if each.is_test == kind] for kind in (False, True))
    text = readme.read_text(encoding="utf-8") if readme.exists() else ""
    parts = re.split(r"(?m)^## (.+)\n", text)
    sections = dict(zip(parts[1::2], parts[2::2], strict=True))
    pointers = [
        Pointer(_html(_shortened(sections[question])), _lines_named_in(sections[question], sources))
        for question in QUESTIONS
        if question in sections
    ]
    bold = re.search(r"\*\*(.+?)[.,:]?\*\*", sections.get(QUESTIONS[0], ""))
    gist = bold[1][0].lower() + bold[1][1:] if bold else ""
    html = {heading: _html(body) for heading, body in sections.items()}
    return Notes(html, pointers, gist, sources, tests)


def _shortened(answer: str) -> str:
    """Beside the marked lines, a name needs no path."""
    return re.sub(r"`(?:\w+\.)+(\w+)`", r"`\1`", answer)


def _html(markdown: str) -> Markup:
    return Markup(MarkdownIt(options_update={"html": False}).render(markdown))


def _lines_named_in(answer: str, sources: list[Source]) -> frozenset[tuple[str, int]]:
    """The lines that define each `name` in the answer, wherever they are today."""
    names = set(re.findall(r"`([\w.]+)`", answer))
    return frozenset(
        (source.path.name, line)
        for source in sources
        for name, node in definitions(source.tree.body)
        if name in names
        for line in _lines_of(node)
    )


def _lines_of(node: ast.stmt) -> list[int]:
    """To name a class is to speak of what it holds, and not of all its methods."""
    if isinstance(node, ast.ClassDef):
        fields = (each for each in node.body if isinstance(each, ast.Assign | ast.AnnAssign))
        return [node.lineno, *(line for each in fields for line in _lines_of(each))]
    return list(range(node.lineno, (node.end_lineno or node.lineno) + 1))


def definitions(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, ast.stmt]]:
    for node in body:
        if isinstance(node, Function | ast.ClassDef):
            yield prefix + node.name, node
            yield from definitions(node.body, f"{prefix}{node.name}.")
        elif isinstance(node, ast.Return):
            yield f"{prefix}return", node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            yield from ((prefix + ast.unparse(target), node) for target in targets)
