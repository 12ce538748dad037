"""The words and signs of a file that is not Python, without its comments, strings and tests."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from coderetreat.sources.languages import Language
from coderetreat.sources.listing import PairFile
from coderetreat.sources.tests import BEGINS_INDENTED_TEST_CODE, BEGINS_TEST_CODE

CHANGE_OF_DEPTH = {"(": 1, "[": 1, "{": 1, ")": -1, "]": -1, "}": -1}

# These are matched against tokens joined by spaces.
MAIN = re.compile(r"(void|int|Task( < int >)?|fun|func|fn) [mM]ain \(")
GREETING = re.compile(r"String getGreeting \(|val greeting : String get \(")  # from `gradle init`
PROCEDURE = re.compile(r"(void|fun) [\w$]+ \(")
MODIFIERS = {"public", "private", "internal", "static", "async", "suspend", "final"}

WORD_OR_SIGN = re.compile(r"[\w$]+|&&|\|\||\?\?|\?\.(?!\d)|[=!<>]==?|=>|->|::|\S")
SPACE_BESIDE_A_SIGN = re.compile(r"\B | \B")
# Pygments misreads a division that looks like a regular expression, and a string inside an
# interpolated string. The rest of such a line is ignored.
HARD_TO_LEX = re.compile(r'(?:(?<=\+\+|--|[\w)]!) ?/[^/*]|\$"[^"\n]*\{[^}"\n]*").*')
# Parts of a name that would pass for a keyword or a sign: `for a block` and the ? of alive?.
IN_A_NAME = {"Kotlin": re.compile(r"`[^`\n]*`"), "Ruby": re.compile(r"(?<=\w)\?")}


class Token(NamedTuple):
    text: str
    line: int
    column: int


class _In(Enum):
    CODE = auto()
    TAG = auto()
    TEXT = auto()


JS_STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
# An element can begin only where a value can. `<T,>` and `<T extends U>` are TypeScript's generics.
JSX_TAG = r"(?:[(\[,=?:&|>]|(?<=\{)|\breturn|\bdefault|^)\s*<(?=>|[A-Za-z][\w.:-]*+(?!,| extends ))"
NEXT_IN_JSX = {
    _In.CODE: re.compile(rf"(?m)//.*|/\*(?s:.*?)\*/|`[^`]*`|{JS_STRING}|[{{}}]|{JSX_TAG}"),
    _In.TAG: re.compile(r""""[^"]*"|'[^']*'|/?>|\{"""),
    _In.TEXT: re.compile(r"</[^>]*>|[<{]"),
}


def without_markup(text: str) -> str:
    """Every line and column is kept. `<p>Go for {it}</p>` becomes `0         (it)    `."""
    if "</" not in text and "/>" not in text:
        return text
    pieces, inside, at = [], [_In.CODE], 0
    while found := NEXT_IN_JSX[inside[-1]].search(text, at):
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


def has_a_main(tokens: list[Token]) -> bool:
    return any(_starts(tokens, MAIN))


def without_the_template(tokens: list[Token]) -> list[Token]:
    """Leaves out the functions that a new project comes with."""
    return _without(tokens, [*_starts(tokens, MAIN), *_starts(tokens, GREETING)])


def without_tests_run_by_main(tokens: list[Token], language: str) -> list[Token]:
    """For a test file. The methods beside `main` that return nothing are its tests and checks."""
    starts = list(_starts(tokens, MAIN))
    if starts and language in ("Java", "C#", "Kotlin"):
        owners = _owners(tokens)
        with_a_main = {owners[start.start] for start in starts}
        for start in _starts(tokens, PROCEDURE):
            if owners[start.start] in with_a_main and _returns_nothing(tokens, start):
                starts.append(start)
    return _without(tokens, starts)


def _starts(tokens: list[Token], pattern: re.Pattern[str]) -> Iterator[range]:
    """The places of the tokens of each match, of which the last opens the parameters."""
    words = [token.text for token in tokens]
    for at in range(len(words)):
        if found := pattern.match(" ".join(words[at : at + 6])):
            yield range(at, at + len(found[0].split()))


def _owners(tokens: list[Token]) -> list[int]:
    """For each token, the place of the brace that it is inside, or -1."""
    owners, braces = [], [-1]
    for at, token in enumerate(tokens):
        owners.append(braces[-1])
        if token.text == "{":
            braces.append(at)
        elif token.text == "}" and len(braces) > 1:
            braces.pop()
    return owners


def _returns_nothing(tokens: list[Token], start: range) -> bool:
    after = _closing(tokens, start[-1]) + 1
    has_a_bare_block = [token.text for token in tokens[after : after + 1]] == ["{"]
    return tokens[start.start].text == "void" or has_a_bare_block


def _without(tokens: list[Token], starts: list[range]) -> list[Token]:
    dropped: set[int] = set()
    for start in starts:
        first = start.start
        while first > 0 and tokens[first - 1].text in MODIFIERS:
            first -= 1
        dropped.update(range(first, _last_of_function(tokens, start) + 1))
    return [token for at, token in enumerate(tokens) if at not in dropped]


def _last_of_function(tokens: list[Token], start: range) -> int:
    at, is_an_expression = _closing(tokens, start[-1]) + 1, False
    while at < len(tokens) and tokens[at].text != ";":
        word = tokens[at].text
        at = _closing(tokens, at)
        if word == "{" and not is_an_expression:
            break
        # Kotlin's `fun main() = ...` ends with its line.
        ends_a_line = at + 1 < len(tokens) and tokens[at + 1].line > tokens[at].line
        if is_an_expression and ends_a_line:
            break
        is_an_expression = is_an_expression or word == "="
        at += 1
    return at


def _closing(tokens: list[Token], opening: int) -> int:
    """The place of the bracket that closes this token. A token that opens nothing closes itself."""
    depth = 0
    for at in range(opening, len(tokens)):
        depth += CHANGE_OF_DEPTH.get(tokens[at].text, 0)
        if depth <= 0:
            return at
    return len(tokens) - 1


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
            blank = _blank(piece)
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
        depth += CHANGE_OF_DEPTH.get(words[at], 0)
        is_called = words[at + 1 : at + 2] == ["("]  # as the table is in test.each(table)(...)
        is_over = words[at] == closer and not is_called and words[at + 1 : at + 2] != [";"]
        if depth <= 0 and (words[at] == ";" or is_over):
            return at + 1
    return len(words)
