"""The test-first steps to a model answer, in the form of a pair's story but without times."""

from dataclasses import dataclass

from coderetreat.catalogue.steps import Step, steps_of
from coderetreat.sources.diffs import Diff, diffs
from coderetreat.sources.tests import count_tests, tests_beyond


@dataclass(frozen=True)
class WorkedStep:
    step: Step
    new_tests: list[str]
    diffs: list[Diff]

    @property
    def title(self) -> str:
        return f"{self.step.kind.capitalize()}: {self.step.title}"


def worked_example(kata: str) -> list[WorkedStep]:
    """The steps in the kata's steps.md, or an empty list if it has no such file."""
    worked: list[WorkedStep] = []
    before: dict[str, str] = {}
    for step in steps_of(kata):
        new_tests = tests_beyond(count_tests(before), step.files)
        worked.append(WorkedStep(step, new_tests, diffs(before, step.files)))
        before = step.files
    return worked
