"""What to do about a line that is not TOML. It is judged by the line, and by what is above it."""

import re

from coderetreat.system.errors import Slip, is_toml

LONG = '"""'


def advice_on(slip: Slip, lines: list[str]) -> str:
    line = lines[slip.line - 1]
    if "\\" in line and not is_toml([line]):
        return "In double quotes, write each backslash twice: \\\\"
    if slip.first_line < slip.line:
        return _advice_on_something_left_open(lines[slip.first_line - 1], slip.first_line)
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
