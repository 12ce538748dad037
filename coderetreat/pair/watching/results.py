"""What one run of a pair's tests came to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    passed: int | None = 0  # None for a command, which tells only its exit status
    failed: int | None = 0
    skipped: int = 0
    expected_to_fail: int = 0
    status: int | None = None  # of a command that ran to its end
    output: str | None = None  # the first failure, or the end of what a command printed
    trouble: str | None = None  # why some or all of the tests could not run, or prove nothing

    @property
    def light(self) -> str:
        if self.failed or self.status:
            return "red"
        return "green" if not self.trouble and (self.passed or self.status == 0) else "amber"

    def __str__(self) -> str:
        if self.passed is None:
            return "" if self.status is None else f"exit status {self.status}"
        others = ((self.skipped, "skipped"), (self.expected_to_fail, "expected to fail"))
        counts = ((self.passed, "passed"), (self.failed, "failed"), *(c for c in others if c[0]))
        return ", ".join(f"{count} {what}" for count, what in counts)
