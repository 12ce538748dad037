"""A card's text as HTML. Code stays code, a paragraph runs its own way, and the rest is text."""

import re
import textwrap
import unicodedata

from markupsafe import Markup, escape

from coderetreat.catalogue.cards import CODE_INDENT
from coderetreat.system.text import printable

IN_BACKTICKS = re.compile(r"`([^`]+)`")


def direction(text: str) -> str:
    """Right to left if its first word is, or most are. A browser would go by the first alone."""
    words = re.findall(r"[^\W\d_]+", IN_BACKTICKS.sub("", text))
    runs_leftward = [unicodedata.bidirectional(word[0]) in ("R", "AL") for word in words]
    if words and (runs_leftward[0] or sum(runs_leftward) > len(words) / 2):
        return "rtl"
    return "ltr"


def element(text: str, tag: str, kind: str = "") -> Markup:
    """One paragraph, heading or item, with `kind` as its class."""
    text = printable(text)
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
