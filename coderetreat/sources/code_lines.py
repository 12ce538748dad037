"""The lines of a program that are code: not tests, comments, docstrings or blank lines."""

import ast

from coderetreat.sources.languages import PYTHON
from coderetreat.sources.listing import PairFile
from coderetreat.sources.syntax import line_numbers, parsed
from coderetreat.sources.tests import holds_tests, is_test_code
from coderetreat.sources.tokens import tokens_in


def code_lines(file: PairFile, text: str) -> list[str]:
    text = "\n".join(text.splitlines())
    tree = parsed(text) if file.language is PYTHON else None
    left_out = _tests_and_docstrings(tree, file) if tree else _lines_of_tests(file, text)
    lines = _without_comments(file, text, with_docstrings=tree is not None).split("\n")
    return [
        line.rstrip()
        for number, line in enumerate(lines, 1)
        if line.strip() and number not in left_out
    ]


def _tests_and_docstrings(tree: ast.Module, file: PairFile) -> set[int]:
    is_for_tests = is_test_code if file.is_test else holds_tests
    statements = [node for node in tree.body if is_for_tests(node)]
    for node in ast.walk(tree):
        match node:
            case ast.Expr(value=ast.Constant(value=str())):
                statements.append(node)
    return {number for statement in statements for number in line_numbers(statement)}


def _lines_of_tests(file: PairFile, text: str) -> set[int]:
    """A line with no token of its own, such as the middle of a string, goes with the one above."""
    with_tokens = {token.line for token in tokens_in(text, file, with_tests=True)}
    with_code = {token.line for token in tokens_in(text, file)}
    lines, is_in_a_test = set(), False
    for number in range(1, text.count("\n") + 2):
        if number in with_tokens:
            is_in_a_test = number not in with_code
        if is_in_a_test:
            lines.add(number)
    return lines


def _without_comments(file: PairFile, text: str, *, with_docstrings: bool) -> str:
    from pygments.token import Comment, String, is_token_subtype

    from coderetreat.sources.lexing import pieces_of

    lexer = file.language.lexer if file.language else "text"
    pieces = []
    for kind, piece in pieces_of(text + "\n", lexer):
        is_for_the_compiler = kind is Comment.Preproc or kind is Comment.PreprocFile
        is_a_comment = is_token_subtype(kind, Comment) and not is_for_the_compiler
        if is_a_comment or (kind is String.Doc and not with_docstrings):
            piece = "\n" * piece.count("\n")
        pieces.append(piece)
    return "".join(pieces)
