"""Which lines and files are a program's code: not tests, comments, docstrings or blank lines."""

import ast
import re
from collections.abc import Iterable, Mapping

from coderetreat.sources.languages import PYTHON, SHELLS
from coderetreat.sources.listing import PairFile
from coderetreat.sources.python import Source, belongs_to_tests, defines_anything
from coderetreat.sources.syntax import Function, line_numbers, parsed
from coderetreat.sources.tests import names_of_tests
from coderetreat.sources.tokens import has_a_main, tokens_in, without_the_template

PYTHON_DEFINITION = re.compile(r"^(?:async def|def|class) (?!test|Test|main\b)", re.MULTILINE)


def code_lines(file: PairFile, text: str) -> list[str]:
    text = "\n".join(text.splitlines())
    tree = parsed(text) if file.language is PYTHON else None
    left_out = prose_lines(tree, ast.walk(tree), file) if tree else _lines_of_tests(file, text)
    lines = _without_comments(file, text, with_docstrings=tree is not None).split("\n")
    return [
        line.rstrip()
        for number, line in enumerate(lines, 1)
        if line.strip() and number not in left_out
    ]


def prose_lines(tree: ast.Module, nodes: Iterable[ast.AST], file: PairFile | Source) -> set[int]:
    """The numbers of the lines of its tests, and of the docstrings that are among these nodes."""
    statements = [node for node in tree.body if belongs_to_tests(node, file)]
    for node in nodes:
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


def code_among_tests(texts: Mapping[PairFile, str]) -> set[PairFile]:
    """The test files that hold the pair's code. None does, once another file has a function.

    Scripts do not count: neither another language beside Python, nor a shell beside any other.
    """
    python = [file for file in texts if file.language is PYTHON]
    others = [file for file in texts if file.language and file.language is not PYTHON]
    programs = [file for file in others if file.language and file.language.name not in SHELLS]
    for files in (python, programs or others):
        if any(_has_a_function(file, texts[file]) for file in files if not file.is_test):
            break
        if found := {file for file in files if file.is_test and _holds_code(file, texts[file])}:
            return found
    return set()


def _holds_code(file: PairFile, text: str) -> bool:
    """Outside Python we say no unless we can recognise the tests, and so leave them out."""
    has_known_tests = (
        file.language is PYTHON
        or names_of_tests(file, text)
        or has_a_main(tokens_in(text, file, with_tests=True))
    )
    return bool(has_known_tests) and _has_a_function(file, text)


def _has_a_function(file: PairFile, text: str) -> bool:
    """Whether it seems to. Tests, `main` and a test runner's settings do not count."""
    if file.language is PYTHON:
        return _has_a_python_function(text)
    if {".config", ".conf"} & set(file.path.suffixes):
        return False
    words = {token.text for token in without_the_template(tokens_in(text, file))}
    if file.path.suffix == ".cs" and not words & {"{", "=>", "record"}:
        return False  # statements alone, which are the body of a Main
    return bool(words & {"(", "=>", "def"})


def _has_a_python_function(text: str) -> bool:
    tree = parsed(text)
    if tree is None:
        return bool(PYTHON_DEFINITION.search(text))
    rest = (node for node in tree.body if not (isinstance(node, Function) and node.name == "main"))
    return any(map(defines_anything, rest))
