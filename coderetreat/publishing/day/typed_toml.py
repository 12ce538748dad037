"""TOML as people type and save it, with the line on which each key stands."""

import re
import tomllib
from dataclasses import dataclass
from typing import Any, NoReturn

from coderetreat.system.errors import InputError
from coderetreat.system.text import decode, shortened

STRAIGHTENED = str.maketrans("“”„‘’\xa0", '"""\'\' ')
ASSIGNMENT = re.compile(r"(\s*)([\w -]+?)\s*[=:]\s*([^#]*?)\s*(#.*)?")


@dataclass(frozen=True)
class Table:
    """Part of a file, which can say where in it a mistake is."""

    values: dict[str, Any]
    file: str
    lines: list[str]
    first_line: int = 1
    part: str = ""  # "session 3"

    def refuse(self, key: str, problem: str) -> NoReturn:
        line = self.first_line
        for number, text in enumerate(self.lines[self.first_line - 1 :], self.first_line):
            if self.part and number > self.first_line and text.lstrip().startswith("["):
                break  # the next table
            if key and plain(re.split("[=:.]", text)[0])[:7] == key[:7]:  # singular or plural
                line = number
                break
        raise InputError(
            ", ".join(filter(None, [self.file, f"line {line}", self.part])) + f": {problem}"
        )

    def inner(self, values: dict[str, Any], heading: str, place: int, part: str) -> "Table":
        """The table under the `place`th heading that matches."""
        found = [
            n for n, line in enumerate(self.lines, 1) if re.match(rf"(?i)\s*\[+\s*{heading}", line)
        ]
        first_line = found[place] if place < len(found) else self.first_line
        return _table(values, self.file, self.lines, first_line, part)


def plain(name: str) -> str:
    """`No conditionals` and `no-conditionals` are no_conditionals."""
    return re.sub(r"[\s-]+", "_", re.sub(r"[\[\]\"'’,]", "", name).strip().lower())


def read_typed(data: bytes, file: str) -> Table:
    text = decode(data)
    if "\ufffd" in text:  # Notepad's "ANSI"
        text = data.decode("cp1252", errors="replace")
    if text.startswith(("{\\rtf", "PK\x03\x04")):
        raise InputError(f"{file} was saved by a word processor. Save it as plain text.")
    lines = re.split(r"\r*\n|\r", text.replace("\ufeff", "").rstrip("\x1a"))
    typed = lines.copy()
    while True:
        try:
            return _table(tomllib.loads("\n".join(lines) + "\n"), file, lines, 1, "")
        except RecursionError:
            raise InputError(f"{file}: its brackets are nested too deeply.") from None
        except ValueError as error:
            cause, _, where = str(error).partition(" (at ")
            number = int(found[1]) if (found := re.match(r"line (\d+)", where)) else len(lines)
            number = min(number, len(lines))
            if lines[number - 1] == (mended := _mended(lines[number - 1])):
                line = shortened(typed[number - 1].strip(), 60)
                raise InputError(
                    f"{file}, line {number}: {cause}: {line}\n{_advice(cause)}"
                ) from None
            lines[number - 1] = mended


def _table(values: dict[str, Any], *place: Any) -> Table:
    table = Table({plain(key): value for key, value in values.items()}, *place)
    if len(table.values) < len(values):
        names = list(map(plain, values))
        twice = next(name for name in names if names.count(name) > 1)
        table.refuse(twice, f"{twice} is given twice. Remove one.")
    return table


def _mended(line: str) -> str:
    """Only what can mean one thing: curly quotes, and quotes left off."""
    if (straight := line.translate(STRAIGHTENED)) != line:
        # An apostrophe inside double quotes is as it was meant.
        return line.translate(str.maketrans("“”„\xa0", '""" ')) if "“" in line else straight
    found = ASSIGNMENT.fullmatch(line)
    if not found or not found[3]:
        return line
    key, value = plain(found[2]), found[3]
    if not re.search("[\"'\\\\{]", value) and value.startswith("[") == value.endswith("]"):
        items = (f'"{item.strip()}"' for item in value.strip("[]").split(",") if item.strip())
        value = f"[{', '.join(items)}]" if value.startswith("[") else f'"{value}"'
    return f"{key} = {value}"


def _advice(cause: str) -> str:
    if "twice" in cause or "overwrite" in cause:
        return (
            "Give each key once. Each session begins with a line [[session]], in double brackets."
        )
    return (
        'Check its quotes and brackets. A line looks like: constraints = ["no_loops", "immutable"]'
    )
