"""An outcome in words, the same for the terminal and the page."""

from collections.abc import Iterator
from dataclasses import dataclass

from coderetreat.calling.calling import Calling
from coderetreat.calling.entries import ADAPTER
from coderetreat.checking.outcome import A_GUESS, Outcome

NO_DIAGNOSIS = "This fits no single bug that `check` knows, so there may be more than one."
CUT_SHORT = (
    "It was right as far as it got. {} The rest of the specs were skipped. "
    "The code may only be slow, or it may be stuck."
)


@dataclass(frozen=True)
class Paragraph:
    text: str
    is_preformatted: bool = False


def paragraphs(outcome: Outcome) -> Iterator[Paragraph]:
    calling = outcome.calling
    if calling and not calling.is_sure:
        yield from _of_a_guess(outcome, calling)
        return
    if calling:
        yield from map(Paragraph, [str(calling), *calling.notes, *_of_its_scope(outcome, calling)])
    if outcome.cut_short:
        yield Paragraph(CUT_SHORT.format(outcome.cut_short))
    if outcome.error:
        yield Paragraph(outcome.error)
    if outcome.failure:
        yield Paragraph(outcome.failure, is_preformatted=True)
    if outcome.diagnosis:
        yield Paragraph(f"{outcome.diagnosis.id}: {outcome.diagnosis.message}")
    elif outcome.wrong:
        yield Paragraph(NO_DIAGNOSIS)


def _of_its_scope(outcome: Outcome, calling: Calling) -> Iterator[str]:
    abilities = calling.abilities
    if abilities.size:
        yield "It was checked at {}x{} only, with seeded soups.".format(*abilities.size)
    if not abilities.has_world:
        is_right = outcome.verdict == "passed"
        yield (
            "The rule is right. Only the rule was checked."
            if is_right
            else "Only the rule was checked."
        )
    if calling.unwritten_step:
        yield f"The world is not written yet: {calling.unwritten_step} is waiting for you."


def _of_a_guess(outcome: Outcome, calling: Calling) -> Iterator[Paragraph]:
    """The adapter hints at a representation, so it is shown only here, where it is needed."""
    yield Paragraph(A_GUESS)
    if calling.given:
        yield from map(Paragraph, [str(calling), *calling.notes])
        if trouble := outcome.stopped or outcome.crash:
            yield Paragraph(f"If the guess is right, this went wrong: {trouble}")
        elif outcome.failure:
            yield Paragraph("If the guess is right, this went wrong:")
        if outcome.failure:
            yield Paragraph(outcome.failure, is_preformatted=True)
    else:
        looks = f"{calling.entry} in {calling.file} looks like the step"
        yield from map(Paragraph, [f"{looks}, but no way to call it was found.", *calling.notes])
    yield Paragraph(f"For a verdict, save this as {ADAPTER} beside your code, and correct it:")
    yield Paragraph(calling.adapter, is_preformatted=True)
