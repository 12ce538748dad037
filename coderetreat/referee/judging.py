"""Applying the rules in force to a target's files, and measuring them. Nothing is scored."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from coderetreat.drivers.languages import is_an_adapter_file
from coderetreat.referee import other_languages
from coderetreat.referee.code import Code, EntryPoint, Program, is_branch, statements
from coderetreat.referee.constraints import display_name, rules_of
from coderetreat.referee.rules import Violation
from coderetreat.referee.ruleset import Ruleset
from coderetreat.sources.code_lines import code_among_tests, prose_lines
from coderetreat.sources.languages import PYTHON, SHELLS, Language
from coderetreat.sources.listing import PairFile, main_language, pair_files
from coderetreat.sources.python import Source, tests_in
from coderetreat.sources.syntax import Function
from coderetreat.sources.tokens import tokens_of
from coderetreat.system.text import counted, listed


@dataclass(frozen=True)
class Remarks:
    violations: list[Violation] = field(default_factory=list)
    error: str | None = None  # the files that could not be refereed, a line each
    lines: int = 0  # how many lines of code were read
    refereed: tuple[str, ...] = ()
    not_refereed: tuple[str, ...] = ()  # constraints that have no rules, or none for this language
    limits: tuple[str, ...] = ()  # sentences that say what could not be refereed
    unreadable: dict[Path, str] = field(default_factory=dict)  # the line of `error` for each file

    def with_paths(self, as_named: Callable[[str], str]) -> "Remarks":
        violations = [replace(remark, path=as_named(remark.path)) for remark in self.violations]
        return replace(self, violations=violations, error=self.error and as_named(self.error))

    @property
    def silence(self) -> str | None:
        """What to say if there are no remarks.

        It never says that the code obeys the constraint, because the referee can miss things.
        """
        if self.violations or self.error or not self.refereed:
            return None
        if not self.lines:
            return "there is nothing to referee yet"
        return f"no remarks on {counted(self.lines, 'line')} of code"


def program_in(path: Path, sources: list[Source], entry_point: EntryPoint | None) -> Program:
    """The files to referee. A test file is included only if the pair's code is in it."""
    files = [file for file in pair_files(path) if file.language]
    program = Program(entry_point)
    theirs = [file for file in files if not is_an_adapter_file(file)]
    with_code = {file.path for file in code_among_tests({file: file.text() for file in theirs})}
    for source in sources:
        holds_the_entry_point = program.entry_point and program.entry_point.source is source
        holds_code = holds_the_entry_point or source.path in with_code
        if not source.is_test or path.is_file() or holds_code:
            program.files.append(Code(source, program))
    program.test_sources = [source for source in sources if source.is_test or any(tests_in(source))]
    # A script beside Python code does not make it another language; nor does an unused starter.
    has_python = program.entry_point or any(source.defines_anything for source in sources)
    others = [file for file in theirs if file.language is not PYTHON]
    unscripted = [file for file in others if file.language and file.language.name not in SHELLS]
    program.language = PYTHON if has_python else main_language(unscripted or files)
    readable = [
        file for file in others if file.language == program.language or other_languages.knows(file)
    ]
    if path.is_file():
        program.other_files = readable
    else:
        program.other_files = [file for file in readable if not file.is_test]
        program.other_files += [
            file for file in readable if file.path in with_code and other_languages.knows(file)
        ]
    return program


def referee(program: Program, ruleset: Ruleset) -> Remarks:
    unreadable = {
        code.source.path: code.source.error for code in program.files if code.source.error
    }
    if not ruleset.constraints:
        return Remarks(error="\n".join(unreadable.values()) or None, unreadable=unreadable)
    violations: list[Violation] = []
    for code in program.files:
        try:
            violations += _in_python(code, ruleset)
        except RecursionError:
            unreadable[code.source.path] = f"{code.source.path}: nested too deeply to referee"
    for file in program.other_files:
        violations += _in_another_language(file, ruleset)
    first_on_each_line = {
        (violation.path, violation.line, violation.constraint, violation.rule): violation
        for violation in sorted(violations, reverse=True)
    }
    language = program.language or PYTHON
    limits = _limits(language, ruleset)
    not_refereed = tuple(name for names in limits.values() for name in names)
    sentences = [
        f"{listed(map(display_name, names))} {why}" for why, names in limits.items() if names
    ]
    if ruleset.strict and set(ruleset.constraints) & set(other_languages.constraints_in(language)):
        sentences.append(f"In {language.name}, the strict rules cannot be refereed.")
    return Remarks(
        sorted(first_on_each_line.values()),
        "\n".join(unreadable.values()) or None,
        lines_of_code(program),
        tuple(name for name in ruleset.constraints if name not in not_refereed),
        not_refereed,
        tuple(sentences),
        unreadable,
    )


def _limits(language: Language, ruleset: Ruleset) -> dict[str, list[str]]:
    no_rules = [name for name in ruleset.constraints if not rules_of(name)]
    readable = (
        ruleset.constraints if language is PYTHON else other_languages.constraints_in(language)
    )
    only_in_python = [name for name in ruleset.constraints if name not in (*readable, *no_rules)]
    return {
        "cannot be refereed by any tool, so referee each other.": no_rules,
        f"cannot be refereed in {language.name}, so referee each other.": only_in_python,
    }


def _in_python(code: Code, ruleset: Ruleset) -> Iterator[Violation]:
    nodes = [node for node in code.nodes if hasattr(node, "lineno")]
    for constraint in ruleset.constraints:
        for rule in ruleset.in_force(constraint):
            for node in nodes:
                if breach := rule.is_broken_by(node, code):
                    message = rule.message(breach if isinstance(breach, str) else None)
                    place = str(code.source.path), *_position(node, code.source)
                    yield Violation(*place, constraint, rule.name, message)


def _in_another_language(file: PairFile, ruleset: Ruleset) -> Iterator[Violation]:
    rules = {
        (constraint, rule.name): rule
        for constraint in ruleset.constraints
        for rule in ruleset.in_force(constraint)
    }
    for constraint, name, token in other_languages.breaches(file):
        if rule := rules.get((constraint, name)):
            yield Violation(
                str(file.path), token.line, token.column, constraint, name, rule.message()
            )


def _position(node: ast.AST, source: Source) -> tuple[int, int]:
    """The parser counts bytes of UTF-8; an editor counts characters."""
    line, offset = vars(node)["lineno"], vars(node)["col_offset"]
    return line, len(source.lines[line - 1].encode()[:offset].decode(errors="replace")) + 1


@dataclass(frozen=True)
class Measures:
    lines: int  # not blank, and not only a comment or a docstring
    branches: int  # if, elif, ternary, match, comprehension filter and while
    functions: int
    classes: int
    longest_function: int  # in statements


def measure(program: Program) -> Measures:
    nodes = list(program.nodes())
    functions = [node for node, _ in nodes if isinstance(node, Function)]
    return Measures(
        lines=lines_of_code(program),
        branches=sum(is_branch(node, code) or isinstance(node, ast.While) for node, code in nodes),
        functions=len(functions),
        classes=sum(isinstance(node, ast.ClassDef) for node, _ in nodes),
        longest_function=max((len(statements(function)) for function in functions), default=0),
    )


def lines_of_code(program: Program) -> int:
    in_other_languages = (tokens_of(file) for file in program.other_files)
    others = sum(len({token.line for token in tokens}) for tokens in in_other_languages)
    return others + sum(map(_lines_of_python, program.files))


def _lines_of_python(code: Code) -> int:
    prose = prose_lines(code.source.tree, code.nodes, code.source)
    lines = (
        line.strip() for number, line in enumerate(code.source.lines, 1) if number not in prose
    )
    return sum(1 for line in lines if line and not line.startswith("#"))
