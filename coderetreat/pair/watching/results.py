"""The result of one run of a pair's tests."""

from dataclasses import dataclass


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
