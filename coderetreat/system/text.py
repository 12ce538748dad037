"""Text from outside: decoding it as editors save it, and making it safe to show."""

import re
from collections.abc import Iterable

# A short file has too few accents to tell the old code pages apart.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "cp1252")
_WIDE_ENCODINGS = ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes) -> str:
    """Bytes that fit no encoding become U+FFFD, which is harmless in a comment."""
    return data.decode(_encoding(data), errors="replace") if data else ""


def is_unicode(data: bytes) -> bool:
    """Whether the encoding is a Unicode one. If not, `decode` only guesses at accented letters."""
    return _encoding(data) != "cp1252"


def is_utf_16(data: bytes) -> bool:
    return _encoding(data).startswith("utf-16")


def is_binary(data: bytes) -> bool:
    return b"\0" in data and _encoding(data) not in _WIDE_ENCODINGS


def _encoding(data: bytes) -> str:
    import chardet  # here, so that a command that reads no text does not wait for it

    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=_ENCODINGS + _WIDE_ENCODINGS,
        prefer_superset=False,
        compat_names=False,
    )
    return found["encoding"] or "utf-8"


def printable(text: str) -> str:
    """The text with every control character but tab and newline spelt out."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def shortened(text: str, limit: int = 300) -> str:
    return text if len(text) <= limit else text[:limit] + "..."


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def listed(names: Iterable[str], most: int = 8) -> str:
    """Joins names as 'a, b and c'. Any after the first `most` are counted, as in '3 more'."""
    names = list(names)
    if len(names) > most:
        names[most:] = [f"{len(names) - most:,} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
