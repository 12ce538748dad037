"""What a room needs at a red step: the failing test, and the code so far."""

from collections.abc import Collection
from dataclasses import dataclass

from coderetreat.publishing.pages.listings import Line
from coderetreat.publishing.pages.snapshots import Snapshot, Version, added, changes, mentioned

# Every red step holds its own copy of the code, so a large project is cut down.
MOST_FILES, MOST_LINES = 6, 200


@dataclass(frozen=True)
class Excerpt:
    name: str
    lines: dict[int, Line]  # by number
    new: Collection[int]  # the numbers of the lines that this step added
    in_view: Collection[int]  # and of those to scroll to, if not all fit
    lines_left_out: int


@dataclass(frozen=True)
class RedStep:
    failing: list[str]
    is_a_guess: bool
    tests: list[Excerpt]
    code: list[Excerpt]
    files_left_out: int


def red_step(story: list[Snapshot], step: int, failing: list[str], *, is_a_guess: bool) -> RedStep:
    before, now = story[step - 1] if step else {}, story[step]
    tests = []
    for version in now.values():
        if places := [place for name in failing for place in version.tests.get(name, [])]:
            new = added(version.name, before, now)
            tests.append(_excerpt(version, [*places, *version.used_by(places)], new, []))
    files = _code_files(now)
    at_work = _where_the_work_is(story, step, files)
    files.sort(key=lambda version: version.name not in at_work)
    code = [
        _excerpt(file, file.code, added(file.name, before, now), at_work.get(file.name, []))
        for file in files[:MOST_FILES]
    ]
    return RedStep(failing, is_a_guess, tests, code, len(files[MOST_FILES:]))


def tests_changed(before: Snapshot, now: Snapshot) -> list[str]:
    changed = []
    for version in now.values():
        new = added(version.name, before, now)
        changed += [name for name, places in version.tests.items() if new & set(places)]
    return changed


def tests_named_in(failure: str, now: Snapshot) -> list[str]:
    return mentioned((name for version in now.values() for name in version.tests), failure)


def _code_files(now: Snapshot) -> list[Version]:
    """Some pairs write their code beside their tests, and leave the other file as it came."""
    files = [version for version in now.values() if not version.file.is_test]
    if any(len(version.lines) > 1 for version in files):
        return files
    return files + [version for version in now.values() if version.file.is_test]


def _where_the_work_is(
    story: list[Snapshot], step: int, files: list[Version]
) -> dict[str, list[int]]:
    """The places in the code that change next or, if it never changes again, that changed last."""
    now = story[step]
    for later in story[step + 1 :]:
        if places := _differing(files, now, later):
            return places
    for earlier in reversed(story[:step]):
        if places := _differing(files, now, earlier):
            return places
    return {}


def _differing(files: list[Version], now: Snapshot, other: Snapshot) -> dict[str, list[int]]:
    """Lines that the other lacks come first: an insertion may be no more than an import."""
    for sign in "-+":
        found = {}
        for version in files:
            edits = [edit for edit in changes(version.name, now, other) if edit.sign == sign]
            places = {min(edit.old, len(version.lines) - 1) for edit in edits}
            if in_the_code := sorted(places.intersection(version.code)):
                found[version.name] = in_the_code
        if found:
            return found
    return {}


def _excerpt(version: Version, places: list[int], new: set[int], in_view: list[int]) -> Excerpt:
    middle = places.index(in_view[0]) if in_view else 0
    start = max(0, min(middle - MOST_LINES // 2, len(places) - MOST_LINES))
    kept = places[start : start + MOST_LINES]
    return Excerpt(
        version.name,
        {place + 1: Line(version.html[place], version.lines[place], "") for place in kept},
        {place + 1 for place in new},
        {place + 1 for place in in_view},
        len(places) - len(kept),
    )
