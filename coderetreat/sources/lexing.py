"""Pygments' lexers, with the gaps closed that would make a comment or a string pass for code."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from pygments.lexer import Lexer, inherit
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment

# Their comments nest, which Pygments knows of Rust, Scala and Swift but not of these.
NESTS_COMMENTS = ("kotlin", "dart")
NESTED_COMMENTS = {
    "root": [(r"/\*", Comment.Multiline, "nested"), inherit],
    "nested": [
        (r"/\*", Comment.Multiline, "#push"),
        (r"\*/", Comment.Multiline, "#pop"),
        (r"[^*/]+|[*/]", Comment.Multiline),
    ],
}
RUBY_MODULO = re.compile(  # the first branch steps over a literal such as %q%text%
    r"(?<![\w)\]])%[qQwWiIrsx]?%(?:\\.|[^\\%])*%|(?P<modulo>(?<=[\w)\]])%|(?<=[\w)\]] )%(?==))"
)
RUBY_SYMBOLS = re.compile(r"%[iI](?=[^\w\s])")


def pieces_of(text: str, lexer: str) -> Iterator[tuple[Any, str]]:
    """The kind and the text of each piece, as Pygments divides it."""
    readable = _plainer_ruby(text) if lexer == "ruby" else text
    start = 0
    for _, kind, piece in _lexer(lexer).get_tokens_unprocessed(readable):
        if readable != text:
            piece = text[start : start + len(piece)]
        start += len(piece)
        yield kind, piece


def _plainer_ruby(text: str) -> str:
    """Pygments knows %w[...] but not %i[...], and takes the modulo in `x%w` for such a list."""
    text = RUBY_MODULO.sub(lambda found: "*" if found["modulo"] else found[0], text)
    return RUBY_SYMBOLS.sub(lambda found: found[0].replace("i", "w").replace("I", "W"), text)


@cache
def _lexer(name: str) -> Lexer:
    lexer = get_lexer_by_name(name)
    if name in NESTS_COMMENTS:
        lexer = type(f"Nesting{lexer.name}", (type(lexer),), {"tokens": NESTED_COMMENTS})()
    return lexer
