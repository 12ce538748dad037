"""Finding `main` among a file's tokens. It starts a program or its tests, and is not their code."""

import re
from collections.abc import Iterator

from coderetreat.sources.token import Token, change_of_depth

# These are matched against tokens joined by spaces.
MAIN = re.compile(r"(void|int|Task( < int >)?|fun|func|fn) [mM]ain \(")
GREETING = re.compile(r"String getGreeting \(|val greeting : String get \(")  # from `gradle init`
PROCEDURE = re.compile(r"(void|fun) [\w$]+ \(")
MODIFIERS = {"public", "private", "internal", "static", "async", "suspend", "final"}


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
        depth += change_of_depth(tokens[at].text)
        if depth <= 0:
            return at
    return len(tokens) - 1
