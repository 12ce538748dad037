"""The ways in which code under test can fail to give an answer."""


class CodeError(Exception):
    """The code under test gave no usable answer. The message says why, and where."""


class NotApplicableError(CodeError):
    """The question does not apply to this design, as when a fixed board is given another size."""


class NotWrittenError(NotApplicableError):
    """The rule has no answer for this case yet, which is not the same as a wrong one."""


class CannotGoOnError(CodeError):
    """No other question would fare better, and this says nothing of whether the code is right."""


class MissingModuleError(CannotGoOnError):
    """The code under test imports something that this Python does not have."""


class CrashError(CodeError):
    """The code under test raised an exception."""

    def __init__(self, message: str, kind: type[BaseException], overrun: int | None) -> None:
        super().__init__(message)
        self.kind = kind
        self.overrun = overrun  # the length of a sequence that was indexed just past its end


class RepeatedCellError(CodeError):
    """An answer lists a cell twice. Given back, it would grow with every generation."""


class OutOfMemoryError(CodeError):
    """The code ran out of memory. That shows a wasteful design, but not a wrong answer."""
