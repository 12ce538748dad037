"""The test-first steps to a model answer, in the form of a pair's story but without times."""

from dataclasses import dataclass
from pathlib import Path

from coderetreat.catalogue.steps import Step, steps_of
from coderetreat.sources.diffs import Diff, diffs
from coderetreat.sources.listing import PairFile
from coderetreat.sources.tests import names_of_tests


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
        known = _tests_in(before)
        new_tests = [name for name in _tests_in(step.files) if name not in known]
        worked.append(WorkedStep(step, new_tests, diffs(before, step.files)))
        before = step.files
    return worked


def _tests_in(files: dict[str, str]) -> list[str]:
    return [
        test
        for name, text in files.items()
        for test in names_of_tests(PairFile(Path(name), name), text)
    ]
