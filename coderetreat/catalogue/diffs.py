"""Applying a unified diff to a kata's files, in memory and with no git."""

import re
from pathlib import PurePosixPath

import whatthepatch
from whatthepatch.exceptions import WhatThePatchException

from coderetreat.system.errors import InputError

Files = dict[str, str]  # the text of each file, by a short name such as test_design.py
# The library cannot tell where one file's changes end, unless each header has a date.
ONE_FILE = re.compile(r"^--- .+\n\+\+\+ (?P<path>\S+).*\n@@ (?:(?!--- |diff ).*\n)+", re.MULTILINE)


def applied(diff: str, before: Files, where: str) -> Files:
    """`where` names the diff, for the message if it does not apply."""
    after = dict(before)
    for part in ONE_FILE.finditer(diff):
        name = PurePosixPath(part["path"]).name
        # An editor may have trimmed the one space that marks a blank line of context.
        lines = [line or " " for line in part[0].splitlines()]
        try:
            for change in whatthepatch.parse_patch(lines):
                changed = whatthepatch.apply_diff(change, after.get(name, ""))
                after[name] = "".join(f"{line}\n" for line in changed)
        except WhatThePatchException as error:
            raise InputError(f"{where} no longer applies to {name}: {error}") from None
    if after == before:
        raise InputError(f"{where} holds no diff that changes a file.")
    return after
