"""Filling in a template. Every value is escaped unless it is marked as our own markup."""

import re
import textwrap
import unicodedata
from functools import cache
from pathlib import Path, PurePath

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from pygments.lexers import get_lexer_by_name
from pygments.token import Token

from coderetreat.catalogue.cards import CODE_INDENT
from coderetreat.life.pictures import board_of, picture
from coderetreat.referee.constraints import display_name
from coderetreat.referee.other_languages import is_only_for_python
from coderetreat.session.changes import tally
from coderetreat.sources.languages import language_of
from coderetreat.system.text import printable

KINDS = {
    Token.Comment: "comment",
    Token.String.Doc: "comment",
    Token.Keyword: "keyword",
    Token.Operator.Word: "keyword",
    Token.Name.Function: "definition",
    Token.Name.Class: "definition",
    Token.Literal: "literal",
}

IN_BACKTICKS = re.compile(r"`([^`]+)`")


def highlighted(text: str, file_name: str = "life.py") -> list[Markup]:
    """One piece of HTML a line, numbered as the referee numbers them."""
    language = language_of(PurePath(file_name))
    lexer = get_lexer_by_name(language.lexer if language else "text")
    lines = [Markup()]
    shown = printable(text.rstrip().replace("\r\n", "\n")).expandtabs(4) + "\n"
    for _, token, value in lexer.get_tokens_unprocessed(shown):
        for index, piece in enumerate(value.split("\n")):
            if index:
                lines.append(Markup())
            if piece:
                lines[-1] += _coloured(piece, token)
    return lines[:-1]


def _coloured(piece: str, token: tuple[str, ...]) -> Markup:
    for family, kind in KINDS.items():
        if token[: len(family)] == family:
            return Markup('<span class="{}">{}</span>').format(kind, piece)
    return escape(piece)


def _prose(markdown: str) -> Markup:
    """For our own sentences, which put names in backticks."""
    return Markup(MarkdownIt(options_update={"html": False}).renderInline(markdown))


def _shown(value: object) -> object:
    return printable(value) if type(value) is str else value


def render(template: str, **context: object) -> str:
    return _environment().get_template(template).render(context)


@cache
def _environment() -> Environment:
    """There is one, so that each template is compiled once."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"highlighted": highlighted, "prose": _prose, "tally": tally}
    environment.filters |= {"direction": direction, "element": element}
    environment.globals |= {"picture": picture, "board_of": board_of, "display_name": display_name}
    environment.tests["only_for_python"] = is_only_for_python
    return environment


def direction(text: str) -> str:
    """Right to left if its first word is, or most are. A browser would go by the first alone."""
    words = re.findall(r"[^\W\d_]+", IN_BACKTICKS.sub("", text))
    runs_leftward = [unicodedata.bidirectional(word[0]) in ("R", "AL") for word in words]
    if words and (runs_leftward[0] or sum(runs_leftward) > len(words) / 2):
        return "rtl"
    return "ltr"


def element(text: str | list[str], tag: str, kind: str = "") -> Markup:
    """One paragraph, heading or item, with `kind` as its class. Each of a list runs its own way."""
    if isinstance(text, list) and len(text) > 1:
        pieces = Markup().join(element(piece, "bdi") for piece in text)
        return Markup('<{0} class="{1}">{2}</{0}>').format(tag, kind, pieces)
    text = printable("".join(text))
    if text.startswith(CODE_INDENT):
        return Markup('<pre class="typed" dir="ltr">{}</pre>').format(textwrap.dedent(text))
    opening = Markup('<{} class="{}" dir="{}">').format(tag, kind, direction(text))
    return opening + _with_code(text) + Markup("</{}>").format(tag)


def _with_code(text: str) -> Markup:
    html = Markup()
    for place, part in enumerate(IN_BACKTICKS.split(text)):
        is_code = place % 2 == 1
        html += Markup('<code dir="ltr">{}</code>').format(part) if is_code else escape(part)
    return html
