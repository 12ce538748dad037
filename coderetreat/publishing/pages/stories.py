"""What the Story tab steps through: a pair's runs, or a model answer's worked example."""

from dataclasses import dataclass, field

from coderetreat.catalogue.targets import Target
from coderetreat.pair.story import facts
from coderetreat.pair.story.record import NewerRecordError, Record, Run, TwistMark
from coderetreat.pair.story.worked_example import worked_example
from coderetreat.publishing.twist_costs import cost_to_kata
from coderetreat.sources.diffs import Diff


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


@dataclass(frozen=True)
class Story:
    scenes: list[Scene] = field(default_factory=list)
    twist: TwistMark | None = None


def story_of(target: Target) -> Story:
    if target.kata:
        return _with_its_twist(_worked_example(target.kata), target.kata, target.twist)
    record = Record(target.path)
    try:
        runs, twist = record.runs(), record.twist()
    except (NewerRecordError, OSError):
        return Story()
    scenes = [
        Scene(
            run.light,
            facts.mark(run),
            facts.heading(runs, number),
            run.new_tests,
            facts.changes(record, runs, number),
            counts=_counts(run),
            remarks=run.remarks,
        )
        for number, run in enumerate(runs, 1)
    ]
    return Story(scenes, twist)


def _counts(run: Run) -> str:
    """Empty if no test ran, or if the pair's test command does not say how many did."""
    counts = {"passed": run.passed, "failed": run.failed}
    return ", ".join(f"{count} {word}" for word, count in counts.items() if count)


def _worked_example(kata: str) -> Story:
    steps = worked_example(kata)
    return Story(
        [
            Scene(
                worked.step.light,
                facts.MARKS[worked.step.light],
                f"Worked example, step {number} of {len(steps)}. {worked.title}",
                [],  # the reason and the diff both name them
                worked.diffs,
                worked.step.reason,
            )
            for number, worked in enumerate(steps, 1)
        ]
    )


def _with_its_twist(story: Story, kata: str, twist: str | None) -> Story:
    """A twisted answer's story ends where its other tabs are: after the twist."""
    if not (twist and story.scenes):
        return story
    changes = cost_to_kata(kata, twist).diffs
    last = Scene("green", facts.MARKS["green"], "The whole change, in one step", [], changes)
    return Story([*story.scenes, last], TwistMark(twist, len(story.scenes), {}))
