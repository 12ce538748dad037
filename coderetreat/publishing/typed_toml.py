"""TOML as people type and save it, and what to do about a line that cannot be read."""

import json
import re
from dataclasses import dataclass
from typing import Any, NoReturn

from coderetreat.catalogue.cards import card_name
from coderetreat.system.errors import InputError, TomlError, is_toml, values_or_error
from coderetreat.system.text import decode, is_unicode, shortened

STRAIGHTENED = str.maketrans("“”„‘’\xa0", '"""\'\' ')
STRAIGHTENED_BUT_FOR_APOSTROPHES = str.maketrans("“”„\xa0", '""" ')
ASSIGNMENT = re.compile(r"\s*([\w -]+?)\s*[=:]\s*(.*?)\s*")
PROSE_KEYS = ("title", "text", "why", "steps", "hints", "question", "questions")
MOST_SESSIONS, MOST_LINES, MOST_BYTES = 50, 2000, 500_000
LIMITS = (
    f"A plan may have {MOST_SESSIONS} sessions, {MOST_LINES:,} lines and {MOST_BYTES // 1000} kB."
)
LONG = '"""'
NOT_UNICODE = "the file is not Unicode, so these letters cannot be read. Save it as UTF-8."
IN_DOUBT = "this can be read in two ways, as {}: {}\nPut the text in quotes, and any comment after."


@dataclass(frozen=True)
class Table:
    """Part of a file, which can say where in it a mistake is."""

    values: dict[str, Any]
    file: str
    lines: list[str]
    notes: list[str]  # for its writer to check; one list for the whole file
    first_line: int = 1
    part: str = ""  # "session 3"

    def refuse(self, key: str, problem: str) -> NoReturn:
        raise InputError(f"{self._place_of(key)}: {problem}")

    def note(self, key: str, remark: str) -> None:
        self.notes.append(f"{self._place_of(key)}: {remark}")

    def texts(self, key: str) -> list[str]:
        return [text.strip() for text in self.texts_as_typed(key)]

    def texts_as_typed(self, key: str) -> list[str]:
        value = self.values.get(key, [])
        texts = value if isinstance(value, list) else [value]
        if not all(isinstance(text, str) for text in texts):
            example = '["one", "another"]' if key.endswith("s") else '"some words"'
            self.refuse(key, f"{key} takes words in quotes, such as: {key} = {example}")
        return [text for text in texts if text.strip()]

    def _place_of(self, key: str) -> str:
        line = self.first_line
        for number, text in enumerate(self.lines[self.first_line - 1 :], self.first_line):
            if self.part and number > self.first_line and text.lstrip().startswith("["):
                break  # the next table
            if key and plain(re.split("[=:.]", text)[0])[:7] == key[:7]:  # singular or plural
                line = number
                break
        place = f"{self.file}, line {line}"
        return f"{place}, {self.part}" if self.part else place

    def inner(self, values: dict[str, Any], heading: str, place: int, part: str) -> "Table":
        """The table under the `place`th heading that matches."""
        pattern = re.compile(rf"(?i)\s*\[+\s*{heading}")
        found = [number for number, line in enumerate(self.lines, 1) if pattern.match(line)]
        first_line = found[place] if place < len(found) else self.first_line
        return _table(values, self.file, self.lines, self.notes, first_line, part)


def plain(name: str) -> str:
    """`No conditionals` and `no-conditionals` are no_conditionals."""
    return card_name(re.sub(r"[\[\]\"'’,]", "", name))


def read_typed(data: bytes, file: str) -> Table:
    if len(data) > MOST_BYTES:
        raise InputError(f"{file} is too large. {LIMITS}")
    text = decode(data)
    if data.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise InputError(f"{file} was saved by a word processor. Save it as plain text.")
    lines = re.split(r"\r*\n|\r", text.replace("\ufeff", "").rstrip("\x1a"))
    if len(lines) > MOST_LINES:
        raise InputError(f"{file} is too long. {LIMITS}")
    if not is_unicode(data) or "\ufffd" in text:
        number = next((number for number, line in enumerate(lines, 1) if not line.isascii()), 1)
        raise InputError(f"{file}, line {number}: {NOT_UNICODE}")
    typed = lines.copy()
    while isinstance(result := values_or_error(lines, file), TomlError):
        number = result.line
        mended = _mended(lines[number - 1], f"{file}, line {number}")
        if mended == lines[number - 1]:
            line = shortened(typed[number - 1].strip(), 60)
            problem = f"{file}, line {number}: {result.cause}: {line}".removesuffix(": ")
            raise InputError(f"{problem}\n{advice_on(result, lines)}")
        lines[number - 1] = mended
    return _table(result, file, lines, [])


def _table(values: dict[str, Any], *place: Any) -> Table:
    table = Table({plain(key): value for key, value in values.items()}, *place)
    if len(table.values) < len(values):
        names = list(map(plain, values))
        twice = next(name for name in names if names.count(name) > 1)
        table.refuse(twice, f"{twice} is given twice. Remove one.")
    return table


def _mended(line: str, place: str) -> str:
    """Mends curly quotes and quotes left off. A line with two readings is refused."""
    if (straight := line.translate(STRAIGHTENED)) != line:
        if "“" in line:  # an apostrophe inside double quotes is as it was meant
            return line.translate(STRAIGHTENED_BUT_FOR_APOSTROPHES)
        return straight
    if not (found := ASSIGNMENT.fullmatch(line)):
        return line
    key, typed = plain(found[1]), found[2]
    value = _without_comment(typed, is_prose=key in PROSE_KEYS)
    is_a_list = value.startswith("[")
    bare = value if is_a_list else value.partition("#")[0].rstrip()  # TOML stops reading at a #
    if not value or re.search("[\"'\\\\{]", bare) or is_a_list != bare.endswith("]"):
        return f"{key} = {typed}".rstrip()
    items = [item.strip() for item in value.strip("[]").split(",")] if is_a_list else [value]
    quoted = [json.dumps(item, ensure_ascii=False) for item in items if item]
    if key in PROSE_KEYS and typed.removeprefix(value).strip():
        raise InputError(f"{place}: " + IN_DOUBT.format("# may begin a comment", line.strip()))
    if key in PROSE_KEYS and len(quoted) > 1:
        raise InputError(f"{place}: " + IN_DOUBT.format("a comma may end an item", line.strip()))
    return f"{key} = [{', '.join(quoted)}]" if is_a_list else f"{key} = {quoted[0]}"


def _without_comment(typed: str, *, is_prose: bool) -> str:
    """In prose, a # with no space before it is text, as in C#. No name or time has one."""
    before = typed.partition("#")[0].rstrip()
    is_a_whole_list = before.startswith("[") and before.endswith("]")
    if not is_prose or is_a_whole_list:
        return before
    return re.split(r"(?:^|\s)#", typed)[0].rstrip()


def advice_on(error: TomlError, lines: list[str]) -> str:
    line = lines[error.line - 1]
    if "\\" in line and not is_toml([line]):
        return "In double quotes, write each backslash twice: \\\\"
    if error.first_line < error.line:
        return _advice_on_something_left_open(lines[error.first_line - 1], error.first_line)
    if line.lstrip().startswith("["):
        return _advice_on_a_heading(line)
    key, sign, value = (part.strip() for part in line.partition("="))
    if not sign:
        return (
            f'A line looks like: key = "value". Text of several lines goes between {LONG} and '
            f"{LONG}, and a comment begins with #."
        )
    if is_toml([line]):
        return "Give each key once. If a new session begins here, put [[session]] above it."
    if not is_toml([f"{key} = 1"]):
        return "A key is one plain word, such as title or twist_at."
    if not value:
        return f"Give {key} a value, or remove the line."
    if value.startswith("["):
        return f'Put each item in quotes, with commas between: {key} = ["one", "another"]'
    if value.count('"') > 2 or ('"' in value and not value.startswith('"')):
        return f'Text with quotes in it goes between three: {key} = {LONG}Say "no" twice.{LONG}'
    if value.count('"') == 1:
        return f"Close the quotes. Text of several lines goes between {LONG} and {LONG}."
    return f'Put the whole value in double quotes: {key} = "..."'


def _advice_on_something_left_open(line: str, number: int) -> str:
    opening = re.search(r"=\s*(\"{3}|'{1,3})", line)
    if opening:
        return f"The text that begins on line {number} needs {opening[1]} at its end."
    return (
        f"The list that begins on line {number} needs quotes round each item, "
        "commas between them, and ] at its end."
    )


def _advice_on_a_heading(line: str) -> str:
    card = re.match(r"(?i)\s*\[+\s*cards?\b[. ]*([^\]]*)", line)
    if not card:
        return "Each session begins with a line [[session]], in double brackets."
    if is_toml([line]):
        return "Give each card a name of its own, as in [card.my_idea]."
    name = card[1].strip("\"' ") or "my_idea"
    return f'Write: [card."{name}"]. A name needs quotes if it has spaces or letters beyond a to z.'
