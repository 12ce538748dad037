"""The paragraphs of a text in a plan. Lines that an editor wrapped are joined, and code is kept."""

import inspect
import re
import textwrap

from coderetreat.catalogue.cards import CODE_INDENT

LIST_ITEM = re.compile(r"\s*(?:[-*•]|\d{1,2}[.)])[ \t]")
FENCE = re.compile(r"\s*```[^`]*")


def one_line(text: str) -> str:
    return re.sub(r"\s+", " ", text, flags=re.ASCII).strip()


def paragraphs_of(text: str) -> list[str]:
    lines = _without_a_margin(text.expandtabs(4)).split("\n")
    paragraphs = []
    while lines:
        first = lines.pop(0)
        if FENCE.fullmatch(first):
            paragraphs.append(_as_code(_take_fenced_code(lines)))
        elif _begins_code(first):
            paragraphs.append(_as_code([first, *_take_indented_code(lines)]))
        elif first.strip():
            paragraphs.append(_take_prose(first, lines))
    return [paragraph for paragraph in paragraphs if paragraph.strip()]


def _without_a_margin(text: str) -> str:
    """The first line may have none, because it follows the quotes."""
    first, _, rest = text.partition("\n")
    has_a_hanging_margin = first[:1].strip() and rest.startswith(" ") and not _introduces(first)
    return inspect.cleandoc(text) if has_a_hanging_margin else textwrap.dedent(text)


def _take_prose(first: str, lines: list[str]) -> str:
    taken = [first]
    while lines and lines[0].strip():
        begins_another = LIST_ITEM.match(lines[0]) or FENCE.fullmatch(lines[0])
        if begins_another or (_introduces(taken[-1]) and _begins_code(lines[0])):
            break
        taken.append(lines.pop(0))
    return one_line(" ".join(taken))


def _take_fenced_code(lines: list[str]) -> list[str]:
    taken = []
    while lines and not FENCE.fullmatch(line := lines.pop(0)):
        taken.append(line)
    return taken


def _take_indented_code(lines: list[str]) -> list[str]:
    taken = []
    while lines and (lines[0].startswith("  ") or not lines[0].strip()):
        taken.append(lines.pop(0))
    return taken


def _introduces(line: str) -> bool:
    return line.rstrip().endswith(":")


def _begins_code(line: str) -> bool:
    return line.startswith("  ") and bool(line.strip()) and not LIST_ITEM.match(line)


def _as_code(lines: list[str]) -> str:
    """Its blank lines are indented too, so that it stays one paragraph."""
    code = textwrap.dedent("\n".join(lines)).strip("\n")
    return "\n".join(CODE_INDENT + line for line in code.split("\n"))
