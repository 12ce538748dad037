"""What a kata's README says of it. It is kept there so that no spoiler travels in the kit."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup

from coderetreat.catalogue.katas import FOLDER, answer_file, is_variant, kata_folder, variant_names
from coderetreat.sources.python import Source, read_sources
from coderetreat.sources.syntax import Function, names_defined_by
from coderetreat.system.text import decode

QUESTIONS = ("Where is the rule decided?", "What is a cell?")


@dataclass(frozen=True)
class Pointer:
    answer: Markup
    lines: frozenset[tuple[str, int]]  # file name and line number


@dataclass(frozen=True)
class Notes:
    sections: dict[str, Markup]  # by heading
    gist: str  # where the rule is decided, in a few words
    sources: list[Source]  # what a page prints
    pointers: list[Pointer] = field(default_factory=list)
    tests: list[Source] = field(default_factory=list)
    unprinted: list[tuple[str, str]] = field(default_factory=list)  # other modules: name, summary
    variants: list[tuple[str, str]] = field(default_factory=list)  # full name and summary


def notes_on(name: str) -> Notes:
    return _on_a_variant(name) if is_variant(name) else _on_a_kata(name)


def twist_notes() -> dict[str, Markup]:
    """Each twist's lesson, by its name, and under "The shortcut" what no answer may do."""
    return {heading: _html(body) for heading, body in _sections_of(FOLDER / "twists.md").items()}


def _source_of(name: str) -> Source:
    return read_sources(answer_file(name))[0]


def _summary(source: Source) -> str:
    """The first line of its docstring."""
    return (ast.get_docstring(source.tree) or "").partition("\n")[0]


def _on_a_variant(name: str) -> Notes:
    """A variant has no README, so its notes are its docstring. Its gist ends at the first colon."""
    source = _source_of(name)
    idea = ast.get_docstring(source.tree) or ""
    gist = _in_lower_case(_summary(source).partition(":")[0].removesuffix("."))
    return Notes({"The idea": _html(idea)}, gist, [source])


def _on_a_kata(kata: str) -> Notes:
    folder = kata_folder(kata)
    readme, code = folder / "README.md", _source_of(kata)
    others = [
        source
        for source in read_sources(folder)
        if source.path.parent == folder and source.path != answer_file(kata)
    ]
    sections = _sections_of(readme)
    pointers = [
        Pointer(_html(_shortened(sections[question])), _lines_named_in(sections[question], code))
        for question in QUESTIONS
        if question in sections
    ]
    bold = re.search(r"\*\*(.+?)[.,:]?\*\*", sections.get(QUESTIONS[0], ""))
    return Notes(
        sections={heading: _html(body) for heading, body in sections.items()},
        pointers=pointers,
        gist=_in_lower_case(bold[1]) if bold else "",
        sources=[code],
        tests=[source for source in others if source.is_test],
        unprinted=[(source.path.name, _summary(source)) for source in others if not source.is_test],
        variants=[(name, _summary(_source_of(name))) for name in variant_names(kata)],
    )


def _sections_of(page: Path) -> dict[str, str]:
    text = decode(page.read_bytes()).replace("\r\n", "\n") if page.exists() else ""
    parts = re.split(r"(?m)^## (.+)\n", text)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def _in_lower_case(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:]


def _shortened(answer: str) -> str:
    """Shortens `World.tick` to `tick`, unless another name in the answer also ends in `tick`."""
    names = set(re.findall(r"`([\w.]+)`", answer))
    endings = Counter(name.rpartition(".")[2] for name in names)
    return re.sub(
        r"`(?:\w+\.)+(\w+)`",
        lambda name: f"`{name[1]}`" if endings[name[1]] == 1 else name[0],
        answer,
    )


def _html(markdown: str) -> Markup:
    return Markup(MarkdownIt(options_update={"html": False}).render(markdown))


def _lines_named_in(answer: str, source: Source) -> frozenset[tuple[str, int]]:
    """The lines that define each `name` in the answer, wherever they are today."""
    names = set(re.findall(r"`([\w.]+)`", answer))
    nodes = (node for name, node in definitions(source.tree.body) if name in names)
    return frozenset((source.path.name, line) for node in nodes for line in _lines_of(node))


def _lines_of(node: ast.stmt) -> list[int]:
    """The lines to mark for a definition. A class is marked with its fields, but no methods."""
    if not isinstance(node, ast.ClassDef):
        return list(range(node.lineno, (node.end_lineno or node.lineno) + 1))
    lines = [node.lineno]
    for member in node.body:
        if isinstance(member, ast.Assign | ast.AnnAssign):
            lines += _lines_of(member)
    return lines


def definitions(body: list[ast.stmt], prefix: str = "") -> Iterator[tuple[str, ast.stmt]]:
    for node in body:
        names = ["return"] if isinstance(node, ast.Return) else names_defined_by(node)
        yield from ((prefix + name, node) for name in names)
        if isinstance(node, Function | ast.ClassDef):
            yield from definitions(node.body, f"{prefix}{node.name}.")
