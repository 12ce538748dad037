"""Taking the markup out of JSX, where "for" is a word and an apostrophe opens no string."""

import re
from enum import Enum, auto


class _In(Enum):
    CODE = auto()
    TAG = auto()
    TEXT = auto()


STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
# An element can begin only where a value can. `<T,>` and `<T extends U>` are TypeScript's generics.
ELEMENT = r"(?:[(\[,=?:&|>]|(?<=\{)|\breturn|\bdefault|^)\s*<(?=>|[A-Za-z][\w.:-]*+(?!,| extends ))"
NEXT = {
    _In.CODE: re.compile(rf"(?m)//.*|/\*(?s:.*?)\*/|`[^`]*`|{STRING}|[{{}}]|{ELEMENT}"),
    _In.TAG: re.compile(r""""[^"]*"|'[^']*'|/?>|\{"""),
    _In.TEXT: re.compile(r"</[^>]*>|[<{]"),
}


def without_markup(text: str) -> str:
    """Every line and column is kept. `<p>Go for {it}</p>` becomes `0         (it)    `."""
    if "</" not in text and "/>" not in text:
        return text
    pieces, inside, at = [], [_In.CODE], 0
    while found := NEXT[inside[-1]].search(text, at):
        piece, mark, at = text[at : found.end()], found[0], found.end()
        if inside[-1] is _In.CODE:
            pieces.append(piece[:-1] + _after_code(mark, inside))
        else:
            pieces.append(_blank(piece[:-1]) + _after_markup(mark, inside))
    return "".join(pieces) + (text[at:] if inside[-1] is _In.CODE else _blank(text[at:]))


def _after_code(mark: str, inside: list[_In]) -> str:
    """Updates `inside` for this mark, and returns what replaces the mark's last character."""
    if mark == "{":
        inside.append(_In.CODE)
    elif mark == "}" and len(inside) > 1:
        inside.pop()
        return "}" if inside[-1] is _In.CODE else ")"
    elif mark.endswith("<") and not mark.startswith("//"):
        inside.append(_In.TAG)
        return "0"
    return mark[-1]


def _after_markup(mark: str, inside: list[_In]) -> str:
    if mark == "{":
        inside.append(_In.CODE)
        return "("
    if mark == "<":
        inside.append(_In.TAG)
    elif mark == ">":
        inside[-1] = _In.TEXT
    elif mark.startswith(("/>", "</")):
        inside.pop()
    return " "


def _blank(text: str) -> str:
    return re.sub(".", " ", text)
