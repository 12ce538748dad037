"""The words and signs of a file that is not Python, without its comments, strings and tests."""

import re
from collections.abc import Iterator
from functools import lru_cache

from coderetreat.sources.jsx import without_markup
from coderetreat.sources.languages import Language
from coderetreat.sources.listing import PairFile
from coderetreat.sources.mains import without_tests_run_by_main
from coderetreat.sources.tests import BEGINS_INDENTED_TEST_CODE, BEGINS_TEST_CODE
from coderetreat.sources.token import Token, change_of_depth

WORD_OR_SIGN = re.compile(r"[\w$]+|&&|\|\||\?\?|\?\.(?!\d)|[=!<>]==?|=>|->|::|\S")
SPACE_BESIDE_A_SIGN = re.compile(r"\B | \B")
# Pygments misreads a division that looks like a regular expression, and a string inside an
# interpolated string. The rest of such a line is ignored.
HARD_TO_LEX = re.compile(r'(?:(?<=\+\+|--|[\w)]!) ?/[^/*]|\$"[^"\n]*\{[^}"\n]*").*')
# Parts of a name that would pass for a keyword or a sign: `for a block` and the ? of alive?.
IN_A_NAME = {"Kotlin": re.compile(r"`[^`\n]*`"), "Ruby": re.compile(r"(?<=\w)\?")}


def tokens_of(file: PairFile) -> list[Token]:
    """The file's tokens, without comments and tests. A whole string becomes one quotation mark."""
    return tokens_in(file.text(), file)


def tokens_in(text: str, file: PairFile, *, with_tests: bool = False) -> list[Token]:
    may_hold_jsx = file.path.suffix.lower() in (".js", ".jsx", ".tsx")
    text = re.sub(r"\r\n?", "\n", text) + "\n"
    if not file.language:
        return []
    tokens = _tokens(text, file.language, may_hold_jsx, with_tests)
    if file.is_test and not with_tests:
        return without_tests_run_by_main(tokens, file.language.name)
    return tokens


@lru_cache(maxsize=64)
def _tokens(text: str, language: Language, may_hold_jsx: bool, with_tests: bool) -> list[Token]:
    lines = _masked(without_markup(text) if may_hold_jsx else text, language).split("\n")
    begins_tests = BEGINS_INDENTED_TEST_CODE.get(language.name)
    if begins_tests and not with_tests:
        lines = list(_without_blocks(lines, begins_tests))
    tokens = [
        Token(found[0], number, found.start() + 1)
        for number, line in enumerate(lines, 1)
        for found in WORD_OR_SIGN.finditer(line)
    ]
    return tokens if with_tests else list(_without_tests(tokens))


def _masked(text: str, language: Language) -> str:
    """The text with every line and column kept, but with comments and strings blanked."""
    from pygments.token import Comment, String, is_token_subtype

    from coderetreat.sources.lexing import pieces_of

    if in_a_name := IN_A_NAME.get(language.name):
        text = in_a_name.sub(lambda found: "_" * len(found[0]), text)
    pieces = []
    for kind, piece in pieces_of(text, language.lexer):
        is_text = is_token_subtype(kind, String)
        is_an_attribute = kind is Comment.Preproc and language.name == "Rust"
        if is_text or (is_token_subtype(kind, Comment) and not is_an_attribute):
            blank = re.sub(".", " ", piece)
            is_a_value = is_text and kind is not String.Doc and blank.startswith(" ")
            piece = '"' + blank[1:] if is_a_value else blank
        pieces.append(piece)
    masked = "".join(pieces)
    for doubt in HARD_TO_LEX.finditer(text):
        masked = masked[: doubt.start()] + " " * len(doubt[0]) + masked[doubt.end() :]
    return masked


def _without_blocks(lines: list[str], beginning: re.Pattern[str]) -> Iterator[str]:
    """Empties each line that matches, what is indented below it, and the line that closes it."""
    depth = None
    for line in lines:
        indent = len(line) - len(line.lstrip())
        # A string of several lines may be indented in any way.
        if depth is not None and (indent > depth or not line.strip(' \t"')):
            yield ""
            continue
        is_closing = depth is not None and re.match(r"\s*(end\b|[})])", line)
        depth = indent if beginning.search(line) else None
        yield "" if is_closing or depth is not None else line


def _without_tests(tokens: list[Token]) -> Iterator[Token]:
    words, at = [token.text for token in tokens], 0
    while at < len(tokens):
        is_a_member = at > 0 and words[at - 1] == "."
        opening = SPACE_BESIDE_A_SIGN.sub("", " ".join(words[at : at + 7]))
        if is_a_member or not BEGINS_TEST_CODE.match(opening):
            yield tokens[at]
            at += 1
        elif words[at : at + 2] == ["#", "!"]:  # the whole file is for tests
            return
        else:
            at = _end_of_item(words, at, ")" if words[at + 1] in ("(", ".") else "}")


def _end_of_item(words: list[str], start: int, closer: str) -> int:
    depth = 0
    for at in range(start, len(words)):
        depth += change_of_depth(words[at])
        is_called = words[at + 1 : at + 2] == ["("]  # as the table is in test.each(table)(...)
        is_over = words[at] == closer and not is_called and words[at + 1 : at + 2] != [";"]
        if depth <= 0 and (words[at] == ";" or is_over):
            return at + 1
    return len(words)
