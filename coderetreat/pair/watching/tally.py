"""What one source, such as a runner's summary or its reports, says of the tests."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Tally:
    counts: Counter[str] | None = None  # of passed, failed and skipped; None if it does not say
    failure: Sequence[str] = ()  # the lines about the first failure
    sign: str | None = None  # the kind of sign, if there is one, that some tests did not run
