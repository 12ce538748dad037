"""What the Story tab steps through: a pair's runs, or a model answer's worked example."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from markupsafe import Markup

from coderetreat.catalogue.kata_diffs import steps_of
from coderetreat.catalogue.targets import Target
from coderetreat.drivers.languages import is_an_adapter, may_be_an_adapter
from coderetreat.publishing.listings import LARGEST_FILE, Line
from coderetreat.publishing.rendering import highlighted
from coderetreat.publishing.twist_costs import cost_to_kata
from coderetreat.session import retrospective
from coderetreat.session.story import NewerRecordError, Record, Run, TwistMark
from coderetreat.sources.diffs import Diff, Edit, Texts, edits, headings
from coderetreat.sources.listing import PairFile
from coderetreat.sources.tests import names_of_tests
from coderetreat.system.errors import InputError

# Every red step holds its own copy of the code, so a large project is cut down.
MOST_FILES, MOST_LINES = 6, 200


@dataclass(frozen=True)
class Version:
    """One file, as it was. Its lines are known by their places, counted from 0."""

    name: str
    text: str

    @cached_property
    def file(self) -> PairFile:
        return PairFile(Path(self.name), self.name)

    @property
    def can_be_shown(self) -> bool:
        if may_be_an_adapter(self.name) and is_an_adapter(self.name, self.text):
            return False
        return len(self.text) <= LARGEST_FILE and "\0" not in self.text

    @cached_property
    def lines(self) -> list[str]:
        return self.text.rstrip().splitlines()

    @cached_property
    def html(self) -> list[Markup]:
        return highlighted("\n".join(self.lines), self.name)

    @cached_property
    def headings(self) -> list[str]:
        return headings(self.name, self.lines)

    @cached_property
    def tests(self) -> dict[str, list[int]]:
        """The places of each test's lines. A test of one line may lie under no heading."""
        names = names_of_tests(self.file, self.text)
        under_headings = _places_naming(names, self.headings)
        on_lines = _places_naming(names, self.lines)
        return {name: under_headings[name] or on_lines[name][:1] for name in names}

    @cached_property
    def code(self) -> list[int]:
        """The places of the lines that are in no test."""
        in_tests = {place for places in self.tests.values() for place in places}
        return [place for place in range(len(self.lines)) if place not in in_tests]

    def used_by(self, places: list[int]) -> list[int]:
        """The places of this file's helpers and constants that those lines name."""
        words = {word for place in places for word in re.findall(r"\w+", self.lines[place])}
        return [place for place in self.code if words & set(self.headings[place].split(", "))]


Snapshot = dict[str, Version]  # by file name


def changes(name: str, before: Snapshot, after: Snapshot) -> list[Edit]:
    """The lines of one file that were added or removed, apart from blank ones."""
    old, new = (files[name].lines if name in files else [] for files in (before, after))
    if old == new:
        return []
    return [
        edit
        for edit in edits(old, new)
        if edit.sign != " " and (new[edit.new] if edit.sign == "+" else old[edit.old]).strip()
    ]


def added(name: str, before: Snapshot, after: Snapshot) -> set[int]:
    return {edit.new for edit in changes(name, before, after) if edit.sign == "+"}


def mentioned(names: Iterable[str], text: str) -> list[str]:
    """The names that the text holds whole, in its order. Where two overlap, the longer wins."""
    longest_first = sorted((name for name in names if name in text), key=len, reverse=True)
    if not longest_first:
        return []
    any_name = "|".join(map(re.escape, longest_first))
    return list(dict.fromkeys(re.findall(rf"(?<!\w)(?:{any_name})(?!\w)", text)))


def _places_naming(names: list[str], texts: list[str]) -> dict[str, list[int]]:
    places: dict[str, list[int]] = {name: [] for name in names}
    for place, text in enumerate(texts):
        for name in mentioned(names, text)[:1]:
            places[name].append(place)
    return places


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
    for other in (*story[step + 1 :], *reversed(story[:step])):
        if places := _differing(files, story[step], other):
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


@dataclass(frozen=True)
class Scene:
    light: str
    mark: str
    heading: str
    new_tests: list[str]
    diffs: list[Diff]
    reason: str = ""  # in Markdown
    counts: str = ""  # "2 passed, 1 failed"
    remarks: list[str] = field(default_factory=list)
    why: str | None = None  # what `watch` said of a run that was not green
    red: RedStep | None = None


@dataclass(frozen=True)
class Story:
    scenes: list[Scene] = field(default_factory=list)
    twist: TwistMark | None = None
    why_left_out: str = ""


def has_a_story(target: Target) -> bool:
    return bool(story_of(target).scenes if target.kata else Record(target.path).size())


def story_of(target: Target) -> Story:
    if target.kata:
        return _with_its_twist(_worked_example(target.kata), target.kata, target.twist)
    record = Record(target.path)
    try:
        runs, twist = record.runs(), record.twist()
    except (NewerRecordError, OSError):
        return Story()
    snapshots = _snapshots([record.texts(run.files) for run in runs])
    scenes = [
        Scene(
            run.light,
            retrospective.mark(run),
            retrospective.heading(runs, number),
            retrospective.own_tests(run),
            retrospective.changes(record, runs, number),
            counts=_counts(run),
            remarks=run.remarks,
            why=run.why,
            red=_red_run(runs, snapshots, number - 1) if run.light == "red" else None,
        )
        for number, run in enumerate(runs, 1)
    ]
    return Story(scenes, twist)


def _snapshots(steps: list[Texts]) -> list[Snapshot]:
    version = cache(Version)  # a file that stays the same is parsed once
    snapshots = []
    for texts in steps:
        versions = [version(name, text) for name, text in texts.items() if text and text.strip()]
        snapshots.append({file.name: file for file in versions if file.can_be_shown})
    return snapshots


def _red_run(runs: list[Run], snapshots: list[Snapshot], step: int) -> RedStep:
    """If the failure names no test, the guess is the last to change since the tests passed."""
    tests = (name for version in snapshots[step].values() for name in version.tests)
    named = mentioned(tests, runs[step].why or "")
    greens = [snapshots[earlier] for earlier in range(step) if runs[earlier].light == "green"]
    changed = tests_changed(greens[-1] if greens else {}, snapshots[step])
    named.sort(key=lambda name: name not in changed)  # some runners also name those that pass
    return red_step(snapshots, step, named[:1] or changed[-1:], is_a_guess=len(named) != 1)


def _red_step(snapshots: list[Snapshot], step: int) -> RedStep:
    """In a worked example, every test that a red step adds or changes fails."""
    failing = tests_changed(snapshots[step - 1] if step else {}, snapshots[step])
    return red_step(snapshots, step, failing, is_a_guess=False)


def _counts(run: Run) -> str:
    """Empty if no test ran, or if the pair's test command does not say how many did."""
    counts = {"passed": run.passed, "failed": run.failed}
    return ", ".join(f"{count} {word}" for word, count in counts.items() if count)


def _without_docstrings(files: Mapping[str, str]) -> Texts:
    """A module's first line gives the finished idea, which the room has yet to find."""
    return {name: re.sub(r'\A""".*"""', "", text) for name, text in files.items()}


def _worked_example(kata: str) -> Story:
    try:
        steps = steps_of(kata)
    except InputError as error:
        return Story(why_left_out=str(error))
    snapshots = _snapshots([_without_docstrings(step.files) for step in steps])
    return Story(
        [
            Scene(
                step.light,
                retrospective.MARKS[step.light],
                f"Worked example, step {number} of {len(steps)}. {step.heading}",
                [],  # the reason and the diff both name them
                step.diffs,
                step.reason,
                red=_red_step(snapshots, number - 1) if step.light == "red" else None,
            )
            for number, step in enumerate(steps, 1)
        ]
    )


def _with_its_twist(story: Story, kata: str, twist: str | None) -> Story:
    """A twisted answer's story ends where its other tabs are: after the twist."""
    if not (twist and story.scenes):
        return story
    changes = cost_to_kata(kata, twist).diffs
    last = Scene(
        "green", retrospective.MARKS["green"], "The whole change, in one step", [], changes
    )
    return Story([*story.scenes, last], TwistMark(twist, len(story.scenes), {}))
