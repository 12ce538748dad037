"""Deciding the light, which is red, green or amber. Green needs proof."""

from dataclasses import dataclass, replace

from coderetreat.watch.evidence import Evidence
from coderetreat.watch.runner_output import RunnerFormat

NO_TEST = "No test ran."
ALL_SKIPPED = "Every test that was reported was skipped, so nothing was proved."
ONLY_THE_STATUS = "The exit status is all that `watch` knows: the output has no counts it can read."
NEVER_RED = "This command has not been seen red, so it may test nothing. Write one failing test."
TO_GET_COUNTS = "For counts, have it print its usual summary, or write a JUnit XML report."
SOME_DID_NOT_RUN = {
    "missing": "Something that the tests need was not found, so they did not run.",
    "not_built": "Tests could not be compiled or loaded, so they did not run.",
    "cut_short": "The tests stopped before their end. Does the code exit?",
    "first_file_only": "Given several files, node runs only the first. Use `node --test`.",
    "only_printed": "console.assert prints a failure, but fails no test. Use node:assert.",
    "idle": "make ran nothing. If a file or folder has the target's name, list it under .PHONY.",
    "focused": "Only the tests marked with fit or fdescribe ran.",
    "bad_report": "A JUnit XML report cannot be read or holds an error, so nothing was proved.",
}


@dataclass(frozen=True)
class Result:
    passed: int | None = 0  # None if the runner did not say
    failed: int | None = 0
    skipped: int = 0
    expected_to_fail: int = 0
    status: int | None = None  # the exit status, if a test command ended by itself
    output: str | None = None  # the first failure, or what was printed
    trouble: str | None = None  # why some or all of the tests could not run, or prove nothing
    aside: str | None = None  # worth knowing, though it does not change the light

    @property
    def light(self) -> str:
        if self.failed or (self.status and not self.trouble):
            return "red"
        return "green" if not self.trouble and (self.passed or self.status == 0) else "amber"

    def __str__(self) -> str:
        counts = [(self.passed, "passed"), (self.failed, "failed")]
        others = [(self.skipped, "skipped"), (self.expected_to_fail, "expected to fail")]
        parts = [f"{count} {what}" for count, what in counts if count is not None]
        parts += [f"{count} {what}" for count, what in others if count]
        is_unexplained = not parts or (self.status and not self.failed)
        if self.status is not None and is_unexplained:
            parts.append(f"exit status {self.status}")
        return ", ".join(parts)


def result_of(evidence: Evidence, *, has_been_red: bool) -> Result:
    """The result of a command that ended by itself. The first thing that holds decides."""
    result = _counted(evidence)
    if result.failed:
        return replace(result, output=evidence.failure)
    if crash := evidence.crash:
        return replace(result, output=crash.shown, aside=f"The tests crashed with {crash.kind}.")
    if sign := evidence.sign:
        return replace(result, output=sign.shown, trouble=SOME_DID_NOT_RUN[sign.kind])
    if evidence.uncounted:
        trouble = _no_count(evidence.uncounted[0], evidence.status)
        return replace(result, output=evidence.cause, trouble=trouble)
    if evidence.counts is None:
        doubt = None if evidence.status or has_been_red else NEVER_RED
        return replace(result, output=evidence.tail, trouble=doubt, aside=ONLY_THE_STATUS)
    if not result.passed:
        trouble = ALL_SKIPPED if result.skipped else NO_TEST
        return replace(result, output=evidence.cause, trouble=trouble)
    return replace(result, output=evidence.tail if evidence.status else None)


def result_of_unfinished(evidence: Evidence, seconds: float) -> Result:
    """The result of a command that `watch` had to stop."""
    trouble = f"Time ran out after {seconds:g} seconds. Is there an endless loop? See --timeout."
    summed_up = (runner for runner in evidence.runners if runner not in evidence.uncounted)
    if runner := evidence.watching:
        trouble = f"{runner.name} stays in its own watch mode. {runner.to_stop_watching}"
    elif runner := next((runner for runner in summed_up if runner.to_stop_watching), None):
        trouble = (
            f"{runner.name} gave its summary, but the command had not ended after {seconds:g} "
            f"seconds. Is it in its own watch mode? {runner.to_stop_watching}"
        )
    result = _counted(evidence)
    output = evidence.failure if result.failed else evidence.tail
    return replace(result, output=output, trouble=trouble)


def _counted(evidence: Evidence) -> Result:
    counts = evidence.counts
    if counts is None:
        return Result(None, None, status=evidence.status)
    return Result(counts["passed"], counts["failed"], counts["skipped"], status=evidence.status)


def _no_count(runner: RunnerFormat, status: int | None) -> str:
    if status:
        return f"{runner.name} stopped before it gave a count of tests, so nothing was proved."
    return (
        f"{runner.name} gave no count of tests, so nothing was proved. Perhaps it found none, or "
        f"the code exits. {runner.to_get_counts or TO_GET_COUNTS}"
    )
