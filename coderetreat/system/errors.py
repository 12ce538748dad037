"""The error that means the command, or what it was given, was wrong."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Its message names the cause, and is all that the user is shown."""


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    names = list(known)
    close = get_close_matches(str(name).lower(), names, n=1)
    guess = f" Did you mean {close[0]}?" if close else ""
    return InputError(f"Unknown {kind} {name!r}.{guess} Known: {', '.join(names)}.")
