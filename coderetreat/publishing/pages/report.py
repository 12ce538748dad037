"""The comparison page: one self-contained file for the projector."""

import hashlib
from dataclasses import dataclass, replace
from pathlib import Path

from coderetreat.catalogue.cards import Card
from coderetreat.catalogue.katas import is_a_model_answer
from coderetreat.catalogue.notes import QUESTIONS, Notes, notes_on
from coderetreat.check.assessing import Assessment, Comparison
from coderetreat.check.runner import Runner
from coderetreat.check.wording import KEY, of_the_twists_specs, paragraphs, rules_in_words
from coderetreat.diagnosis.progress import RULES
from coderetreat.life.playing import LEGEND
from coderetreat.life.rules import lives
from coderetreat.publishing.pages.animations import (
    GENERATIONS,
    PATTERN,
    SHOULD_BE_DEAD,
    SHOULD_BE_LIVE,
    Animation,
    animation_of,
)
from coderetreat.publishing.pages.listings import Listing, listings
from coderetreat.publishing.pages.rendering import render
from coderetreat.publishing.pages.stories import Story, story_of
from coderetreat.publishing.twist_costs import TwistCost, cost_to
from coderetreat.referee.judging import Measures
from coderetreat.session import retrospective
from coderetreat.session.settings import Settings, read_settings


@dataclass(frozen=True)
class Column:
    assessment: Assessment
    measures: Measures
    animation: Animation
    code: list[Listing]
    tests: list[Listing]
    story: Story
    twist_cost: TwistCost | None
    notes: Notes | None
    questions: list[str]

    @property
    def digest(self) -> str:
        """What the page files its marks under. It changes with the code, whatever the name."""
        lines = [line.text for listing in (*self.code, *self.tests) for line in listing.lines]
        return hashlib.sha256(ascii([self.assessment.target.title, lines]).encode()).hexdigest()[:8]

    def line_of(self, path: str, number: int) -> str:
        lines = next(
            (listing.lines for listing in self.code if listing.file.path == Path(path)), []
        )
        return "".join(line.text.strip() for line in lines[number - 1 : number])


def report(
    comparisons: list[Comparison], timeout: float, runner: Runner, twist: Card | None = None
) -> str:
    animations = runner.side_by_side(
        lambda compared: animation_of(compared.assessment, timeout, runner), comparisons
    )
    columns = [
        _column(comparison, animation, twist)
        for comparison, animation in zip(comparisons, list(animations), strict=True)
    ]
    return render(
        "report.html",
        columns=columns,
        twist=twist,
        frames=[column.animation.as_digits() for column in columns],
        pattern=PATTERN,
        generations=GENERATIONS,
        legend=LEGEND,
        questions=QUESTIONS,
        general_questions=Settings().questions,
        paragraphs=paragraphs,
        of_the_twists_specs=of_the_twists_specs,
        rules_in_words=rules_in_words,
        lives=lives,
        facts=retrospective,
        RULES=RULES,
        KEY=KEY,
        SHOULD_BE_DEAD=SHOULD_BE_DEAD,
        SHOULD_BE_LIVE=SHOULD_BE_LIVE,
    )


def _column(comparison: Comparison, animation: Animation, twist: Card | None) -> Column:
    assessment, target = comparison.assessment, comparison.assessment.target
    notes = notes_on(target.kata) if target.kata and is_a_model_answer(target.kata) else None
    if notes and target.twist:  # its README describes it as it was before
        notes = replace(notes, sections={}, pointers=[])
    own = Settings() if target.kata else read_settings(target.folder)
    settings = replace(own, ruleset=assessment.ruleset)
    has_a_session = settings.ruleset.constraints or settings.cards
    return Column(
        assessment,
        comparison.measures,
        animation,
        *listings(assessment, notes),
        story_of(target),
        cost_to(target, twist.name) if twist else None,
        notes,
        settings.questions if has_a_session else [],
    )
