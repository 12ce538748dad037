"""Finding conditionals and loops in languages other than Python.

It has only tokens to go by, so it makes no remark on anything that it is unsure of.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import takewhile

from coderetreat.referee.constraints import rules_of
from coderetreat.sources.languages import Language
from coderetreat.sources.listing import PairFile
from coderetreat.sources.tokens import CHANGE_OF_DEPTH, Token, tokens_of

IF, MATCH, WHILE, CATCH, AND_OR, TERNARY = (
    ("no_conditionals", rule)
    for rule in ("if", "match", "while", "try-except", "and-or", "ternary")
)
LOOP = ("no_loops", "loop")
SHARED = {"if": [IF], "while": [WHILE, LOOP], "for": [LOOP], "&&": [AND_OR], "||": [AND_OR]}
LIKE_C = SHARED | {"switch": [MATCH], "do": [LOOP], "?": [TERNARY]}
LIKE_JAVA = LIKE_C | {"catch": [CATCH]}
KEYWORDS = {
    "C": LIKE_C,
    "C#": LIKE_JAVA | {"foreach": [LOOP]},
    "Java": LIKE_JAVA,
    "JavaScript": LIKE_JAVA,
    "TypeScript": LIKE_JAVA,
    "Rust": SHARED | {"match": [MATCH], "loop": [LOOP]},
    "Go": {"if": [IF], "switch": [MATCH], "for": [LOOP], "&&": [AND_OR], "||": [AND_OR]},
    "Kotlin": SHARED | {"when": [MATCH], "do": [LOOP], "catch": [CATCH]},
    "Ruby": SHARED
    | {"elsif": [IF], "unless": [IF], "case": [MATCH], "?": [TERNARY], "rescue": [CATCH]}
    | {"until": [WHILE, LOOP], "loop": [LOOP], "and": [AND_OR], "or": [AND_OR]},
}

BEFORE_A_VALUE = {
    "move",
    "let",
    "for",
    "return",
    "in",
    "else",
    "mut",
    "as",
    "async",
    "break",
    "match",
    "if",
    "while",
}
MODIFIERS = {"abstract", "public", "private", "protected", "static", "async", "readonly"}
FARTHEST = 200  # the most tokens to look ahead or back, so that a long file is not slow


class _Brace(Enum):
    BLOCK = auto()
    TRY = auto()
    MEMBERS = auto()  # of a class or an object, where a keyword is only a name


def knows(file: PairFile) -> bool:
    return file.language is not None and file.language.name in KEYWORDS


def constraints_in(language: Language) -> tuple[str, ...]:
    return ("no_conditionals", "no_loops") if language.name in KEYWORDS else ()


def is_only_for_python(constraint: str) -> bool:
    return bool(rules_of(constraint)) and constraint not in (IF[0], LOOP[0])


def rules_in(language: Language) -> set[tuple[str, str]]:
    """The constraint and the name of each rule that can be refereed in it."""
    return {rule for rules in KEYWORDS.get(language.name, {}).values() for rule in rules}


def breaches(file: PairFile) -> Iterator[tuple[str, str, Token]]:
    """Yields the constraint, the rule and the token, for each place where a rule is broken."""
    if not (file.language and knows(file)):
        return
    language, tokens = file.language.name, tokens_of(file)
    words = [token.text for token in tokens]
    open_braces, last_closed = [_Brace.BLOCK], _Brace.BLOCK
    open_dos: list[int] = []  # the depth of each `do` whose `while` is still to come
    for at, word in enumerate(words):
        if word == "{":
            open_braces.append(_kind_of_brace(words, at, language))
        elif word == "}" and len(open_braces) > 1:
            last_closed = open_braces.pop()
            open_dos = [depth for depth in open_dos if depth <= len(open_braces)]
        elif word in KEYWORDS[language] and _is_real(words, at, language):
            is_a_name = word.isalpha() and open_braces[-1] is _Brace.MEMBERS
            # In a test file, a loop outside every function is there to make tests.
            makes_tests = word == "for" and len(open_braces) == 1 and file.is_test
            if is_a_name or makes_tests or (word == "catch" and last_closed is not _Brace.TRY):
                continue
            broken = KEYWORDS[language][word]
            if word == "do":
                open_dos.append(len(open_braces))
            elif word == "while" and open_dos[-1:] == [len(open_braces)]:
                open_dos.pop()
                broken = [WHILE]  # its `do` has had the remark on the loop
            yield from ((*breach, tokens[at]) for breach in broken)


def _is_real(words: list[str], at: int, language: str) -> bool:
    """Whether the word is used as a keyword or operator here, and not as a name or in a type."""
    word, before, after = words[at], "".join(words[at - 1 : at]), "".join(words[at + 1 : at + 2])
    if language == "Ruby":
        return _is_real_in_ruby(word, before, words[at + 1 : at + 4])
    if word == "?":
        return _is_a_ternary(words, at, language)
    if word in ("&&", "||"):  # with no value before it, it is a reference or a closure
        return bool(re.fullmatch(r"[\w$]+|[)\]\"?!+-]", before)) and before not in BEFORE_A_VALUE
    if before in (".", "?.", "#", "@", "$", "'") or before in MODIFIERS:
        return False
    if language == "Rust":
        return word != "for" or "in" in takewhile("{".__ne__, words[at : at + FARTHEST])
    tested = words[at + 2 : at + 5]
    is_the_main_guard = tested in (["require", ".", "main"], ["import", ".", "meta"])
    return after not in (":", ",", "}", "=", "?", "as") and not is_the_main_guard


def _is_real_in_ruby(word: str, before: str, ahead: list[str]) -> bool:
    if word in ("&&", "||"):  # neither `||=` nor a block with no parameters
        return ahead[:1] != ["="] and before not in ("do", "{")
    if before in (".", "::", "@", "def") or ahead[:1] == [":"]:
        return False
    if word == "loop":
        return ahead[:1] in (["do"], ["{"])
    return "__FILE__" not in ahead  # the guard of a script's main part


def _is_a_ternary(words: list[str], at: int, language: str) -> bool:
    """A value and a colon must follow, which rules out `int? x`, `List<?>` and `x?: number`."""
    ahead = words[at + 1 : at + FARTHEST]
    if not ahead or ahead[0] in (":", ">", "extends"):
        return False
    if ahead[0] == "super" and "." not in ahead[:2]:
        return False
    if language == "TypeScript" and _is_part_of_a_type(words, at):
        return False
    depth = 0
    for step, word in enumerate(ahead):
        ends = word in (";", ",", "=", "=>", "where") or (word == "{" and step > 0)
        if depth == 0 and (word == ":" or ends or word in (")", "]", "}")):
            return word == ":" and not (language == "C#" and ahead[0] == "[")
        depth += CHANGE_OF_DEPTH.get(word, 0)
    return False


def _is_part_of_a_type(words: list[str], at: int) -> bool:
    """`T extends U ? X : Y`, or the optional method `name?(): void`."""
    before = _statement_before(words, at)
    is_a_member = words[at + 1] in ("(", "<") and (len(before) <= 1 or before[-2].isidentifier())
    return "extends" in before or (is_a_member and "return" not in before)


def _kind_of_brace(words: list[str], at: int, language: str) -> _Brace:
    before = _statement_before(words, at)
    if before[-1:] == ["try"] or ({"try", "catch"} & set(before) and "." not in before[:2]):
        return _Brace.TRY
    is_a_literal = before[-1:] in (["="], ["("], [","], ["["], ["return"], ["?"], ["default"])
    is_a_value = before[-1:] == [":"] and not {"case", "default"} & set(before)
    is_a_type = bool({"class", "interface", "enum"} & set(before))
    has_members = language.endswith("Script") and (is_a_literal or is_a_value or is_a_type)
    return _Brace.MEMBERS if has_members else _Brace.BLOCK


def _statement_before(words: list[str], at: int) -> list[str]:
    start = at
    while start > max(0, at - FARTHEST) and words[start - 1] not in (";", "{", "}"):
        start -= 1
    return words[start:at]
