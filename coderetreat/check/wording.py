"""An outcome in words, the same for the terminal and the page."""

from collections.abc import Iterator
from dataclasses import dataclass

from coderetreat.adapters.calls import NEVER_ANSWERED, Calling
from coderetreat.check.verdict import Outcome, Verdict, verdict_of
from coderetreat.diagnosis.progress import RULES, Answer, Progress
from coderetreat.drivers.languages import ADAPTER
from coderetreat.life.rules import lives

A_GUESS = "How to call this code is only a guess, so there is no verdict."
ANOTHER_READING = (
    "It was not seen to play the {} twist as our specs read the card. That proves no bug: it may "
    "be unfinished, or read the card in another way, or keep its cells where they were not seen."
)
NO_DIAGNOSIS = "This fits no single bug that `check` knows, so there may be more than one."
CUT_SHORT = (
    "It was right as far as it got. {} The rest of the specs were skipped. "
    "The code may only be slow, or it may be stuck."
)
HOLDS = {True: "holds", False: "not yet", None: "not written"}
KEY = {
    "O": "lives",
    ".": "dies",
    "+": "should die",
    "x": "should live",
    "!": "crashes",
    "?": "not written",
}


@dataclass(frozen=True)
class Paragraph:
    text: str
    is_preformatted: bool = False
    is_the_point: bool = False  # the page puts it first
    is_a_failure: bool = False  # the page may have a better picture of it
    is_in_the_pages_headline: bool = False
    adapter: str | None = None  # one to fill in, which the page folds away


def error_of(outcome: Outcome) -> str | None:
    """In one sentence or two, why there is no verdict, or where the code crashed."""
    verdict, calling = verdict_of(outcome), outcome.calling
    trouble = outcome.trouble
    if verdict is Verdict.PLAYS_A_TWIST:
        return None
    if verdict is Verdict.A_GUESS:
        if calling and calling.stuck_at and not calling.was_called:
            trouble = NEVER_ANSWERED.format(line=calling.stuck_at, title=calling.entry)
        return f"{A_GUESS} {trouble}" if trouble else A_GUESS
    if verdict is Verdict.ANOTHER_READING:
        return ANOTHER_READING.format(outcome.twist)
    if verdict is Verdict.UNFINISHED and calling and outcome.explanation.progress:
        return _what_is_unwritten(calling, outcome.explanation.progress)
    if verdict is Verdict.RIGHT_SO_FAR:
        return CUT_SHORT.format(outcome.cut_short)
    if verdict is Verdict.ERROR and not trouble:
        return "No spec could be run."
    return trouble or None


def rules_in_words(progress: Progress) -> dict[str, str]:
    return {name: HOLDS[holds] for name, holds in progress.rules.items()}


def paragraphs(outcome: Outcome) -> Iterator[Paragraph]:
    verdict, calling, explanation = verdict_of(outcome), outcome.calling, outcome.explanation
    if calling and verdict is Verdict.A_GUESS:
        yield from _of_a_guess(outcome, calling)
        return
    is_a_whole_game = calling and calling.abilities.has_world and not outcome.tally.failed
    if explanation.progress and not is_a_whole_game:
        yield Paragraph(_drawn(explanation.progress), is_preformatted=True, is_the_point=True)
    if calling and calling.was_called:
        yield from map(Paragraph, [str(calling), *calling.notes])
        yield from _of_its_scope(outcome, calling)
    if error := error_of(outcome):
        yield Paragraph(error, adapter=outcome.stop.adapter if outcome.stop else None)
    if verdict is Verdict.ANOTHER_READING and explanation.crash:
        yield Paragraph(f"Called in this way, it crashed: {explanation.crash}")
    if explanation.failure and verdict is not Verdict.PLAYS_A_TWIST:
        yield Paragraph(explanation.failure, is_preformatted=True, is_a_failure=True)
    if (diagnosis := explanation.diagnosis) and diagnosis.id != "wrong-rule":  # the table says that
        yield Paragraph(f"{diagnosis.id}: {diagnosis.message}", is_the_point=True)
    elif outcome.tally.wrong and not (explanation.progress or outcome.twist):
        yield Paragraph(NO_DIAGNOSIS)


def _drawn(progress: Progress) -> str:
    """The four rules, and then the 18 cases."""

    def mark(alive: bool, neighbours: int) -> str:
        should_live = lives(alive, neighbours)
        marks = {
            Answer.LIVES: "O" if should_live else "+",
            Answer.DIES: "x" if should_live else ".",
            Answer.CRASHES: "!",
            Answer.NOT_WRITTEN: "?",
        }
        return marks[progress.answer(alive, neighbours)]

    words = rules_in_words(progress)
    width = max(map(len, words.values()))
    rules = [f"{name:15}  {words[name]:{width}}  {rule.text}" for name, rule in RULES.items()]
    live, dead = ([mark(alive, count) for count in range(9)] for alive in (True, False))
    rows = {"live neighbours": list("012345678"), "a live cell": live, "a dead cell": dead}
    key = "   ".join(f"{sign} {meaning}" for sign, meaning in KEY.items() if sign in live + dead)
    table = [f"{heading:15}  {' '.join(row)}" for heading, row in rows.items()]
    return "\n".join([*rules, "", *table, f"{'':15}  {key}"])


def _what_is_unwritten(calling: Calling, progress: Progress) -> str:
    cells = {"a live cell": progress.answers[9:], "a dead cell": progress.answers[:9]}
    unwritten = [cell for cell, answers in cells.items() if set(answers) == {Answer.NOT_WRITTEN}]
    what = unwritten[0] if unwritten else "some cases"
    return f"{calling.entry} has no rule for {what} yet, so there is no verdict."


def _of_its_scope(outcome: Outcome, calling: Calling) -> Iterator[Paragraph]:
    abilities = calling.abilities
    if outcome.twist:
        yield Paragraph(f"The specs were those of the {outcome.twist} twist.")
    if abilities.size:
        yield Paragraph("It was checked at {}x{} only, with seeded soups.".format(*abilities.size))
    if verdict_of(outcome) is Verdict.RULE_IS_RIGHT:  # whose headline says that it was all
        yield Paragraph("The rule is right.", is_in_the_pages_headline=True)
    elif not abilities.has_world and verdict_of(outcome) is not Verdict.ERROR:
        yield Paragraph("Only the rule was checked.", is_in_the_pages_headline=True)
    if calling.unwritten_step:
        yield Paragraph(f"The world is not written yet: {calling.unwritten_step} is only a stub.")


def _of_a_guess(outcome: Outcome, calling: Calling) -> Iterator[Paragraph]:
    """The report on a guess. No other shows the adapter, since it may suggest a design."""
    explanation = outcome.explanation
    yield Paragraph(A_GUESS)
    if calling.was_called:
        yield from map(Paragraph, [str(calling), *calling.notes])
        if outcome.trouble:
            yield Paragraph(f"If the guess is right, this went wrong: {outcome.trouble}")
        elif explanation.failure or explanation.progress:
            yield Paragraph("If the guess is right, this went wrong:")
        if explanation.progress:
            yield Paragraph(_drawn(explanation.progress), is_preformatted=True)
        elif explanation.failure:
            yield Paragraph(explanation.failure, is_preformatted=True)
    else:
        looks = f"{calling.entry} in {calling.file} looks like the step"
        found = f"{looks}, but no way to call it was found."
        if calling.stuck_at:
            found = f"{looks}. {NEVER_ANSWERED.format(line=calling.stuck_at, title='it')}"
        yield Paragraph(found, is_the_point=bool(calling.stuck_at))
        yield from map(Paragraph, calling.notes)
    offer = f"For a verdict, save this as {ADAPTER} beside your code, and correct it:"
    yield Paragraph(offer, adapter=calling.adapter)


def of_the_twists_specs(outcome: Outcome) -> str | None:
    """What must be said beside a change's counts, since an unfinished change is always small."""
    verdict = verdict_of(outcome)
    if verdict is Verdict.PASSED and outcome.twist:
        return None
    if verdict is Verdict.NOT_RUN or not outcome.twist:
        return "not run"
    return "not met" if verdict.category == "failed" else "not seen to be met"
