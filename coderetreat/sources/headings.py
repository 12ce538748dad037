"""The definition that each line of a file lies in, to head a part of a diff with."""

import ast
import re

from coderetreat.sources.syntax import Function, line_numbers, names_defined_by, parsed

OPENS_NO_DEFINITION = re.compile(
    r"\W|(if|else|elsif|elif|unless|for|foreach|while|until|do|switch|case|when|match|default|try"
    r"|catch|rescue|finally|return|end)\b"
)


def headings(name: str, lines: list[str]) -> list[str]:
    """One for each line, such as "Cell.fate". It is empty for a line that is in no definition."""
    tree = parsed("\n".join(lines)) if name.endswith(".py") else None
    if tree is None:
        return _by_indentation(lines)
    found = [""] * len(lines)
    _name_the_lines(tree.body, found)
    return found


def _name_the_lines(body: list[ast.stmt], found: list[str], owner: str = "") -> None:
    for node in body:
        if owner and not isinstance(node, Function | ast.ClassDef):
            continue  # a field is part of its class
        name = owner + ", ".join(names_defined_by(node))
        for number in line_numbers(node):
            found[number - 1] = name
        if isinstance(node, ast.ClassDef):
            _name_the_lines(node.body, found, f"{name}.")


def _by_indentation(lines: list[str]) -> list[str]:
    """In code that is not parsed, it is the line that opens a block outside any function."""
    found = [""] * len(lines)
    filled = [(index, line.strip()) for index, line in enumerate(lines) if line.strip(" \t{")]
    depths = [len(lines[index]) - len(lines[index].lstrip()) for index, _ in filled]
    blocks: list[tuple[int, str]] = []  # those that are open, each with its depth
    for (index, text), depth, next_depth in zip(filled, depths, [*depths[1:], 0], strict=False):
        is_closing = re.match(r"[})\]]|end\b", text) is not None
        deepest_open = depth if is_closing else depth - 1  # a closing line is part of its block
        while blocks and blocks[-1][0] > deepest_open:
            blocks.pop()
        is_in_a_function = bool(blocks) and _is_a_function(blocks[-1][1])
        if next_depth > depth and not (is_in_a_function or OPENS_NO_DEFINITION.match(text)):
            blocks.append((depth, text.rstrip(" {:")))
        found[index] = blocks[-1][1] if blocks else ""
    return found


def _is_a_function(opening: str) -> bool:
    holds_others = re.search(r"\b(class|record|describe|context)\b", opening)
    return not holds_others and ("(" in opening or opening.startswith("def "))
