"""What the Story tab steps through: a pair's runs, or a model answer's worked example."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

from coderetreat.catalogue.kata_diffs import worked_example
from coderetreat.catalogue.targets import Target
from coderetreat.publishing.pages.red_steps import RedStep, red_step, tests_changed, tests_named_in
from coderetreat.publishing.pages.snapshots import Snapshot, Version
from coderetreat.publishing.twist_costs import cost_to_kata
from coderetreat.session import retrospective
from coderetreat.session.story import NewerRecordError, Record, Run, TwistMark
from coderetreat.sources.diffs import Diff, Texts
from coderetreat.system.errors import InputError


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
            run.new_tests,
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
    named = tests_named_in(runs[step].why or "", snapshots[step])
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
        steps = worked_example(kata)
    except InputError as error:
        return Story(why_left_out=str(error))
    snapshots = _snapshots([_without_docstrings(worked.step.files) for worked in steps])
    return Story(
        [
            Scene(
                worked.step.light,
                retrospective.MARKS[worked.step.light],
                f"Worked example, step {number} of {len(steps)}. {worked.title}",
                [],  # the reason and the diff both name them
                worked.diffs,
                worked.step.reason,
                red=_red_step(snapshots, number - 1) if worked.step.light == "red" else None,
            )
            for number, worked in enumerate(steps, 1)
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
