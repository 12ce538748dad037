"""Filling in a template. Every value is escaped unless it is marked as our own markup."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from pygments.lexers import get_lexer_by_name
from pygments.token import Token

from coderetreat.life.pictures import board_of, picture
from coderetreat.publishing.pages.card_text import direction, element
from coderetreat.referee.constraints import spoken
from coderetreat.session.changes import tally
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


def highlighted(text: str, lexer: str = "python") -> list[Markup]:
    """One piece of HTML a line, numbered as the referee numbers them."""
    lines = [Markup()]
    shown = printable(text.rstrip()).expandtabs(4) + "\n"
    for _, token, value in get_lexer_by_name(lexer).get_tokens_unprocessed(shown):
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
    environment.globals |= {"picture": picture, "board_of": board_of, "spoken": spoken}
    return environment
