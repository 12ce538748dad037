"""The comparison page: one self-contained file for the projector."""

import hashlib
import time
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from coderetreat.catalogue.cards import Card
from coderetreat.catalogue.katas import is_a_model_answer
from coderetreat.catalogue.notes import QUESTIONS, Notes, notes_on
from coderetreat.check.assessing import Assessment
from coderetreat.check.runner import Runner
from coderetreat.check.verdict import Verdict
from coderetreat.check.wording import KEY, of_the_twists_specs, paragraphs, rules_in_words
from coderetreat.diagnosis.progress import RULES
from coderetreat.life.errors import CodeError
from coderetreat.life.patterns import pattern_start
from coderetreat.life.playing import LEGEND, Fate, Frame, for_ever
from coderetreat.life.rules import lives, next_world
from coderetreat.life.worlds import Board, Box, World, around, moved
from coderetreat.publishing.listings import Listing, listings
from coderetreat.publishing.rendering import render
from coderetreat.publishing.stories import Story, story_of
from coderetreat.publishing.twist_costs import TwistCost, cost_to
from coderetreat.referee.judging import Measures, measure
from coderetreat.referee.rules import Violation
from coderetreat.session import retrospective
from coderetreat.session.settings import Settings, read_settings

# It reaches the edges, where many bugs live, and is still moving at the end.
PATTERN, BOARD, GENERATIONS = "r-pentomino", Board(18, 11), 80
SECONDS = 10
LARGEST_VIEW, LARGEST_DIFFERENCE = (30, 20), (9, 7)
SHOULD_BE_DEAD, SHOULD_BE_LIVE = len(Fate), len(Fate) + 1


@dataclass(frozen=True)
class Difference:
    """The first wrong generation, cropped to some of the wrong cells and their neighbours."""

    generation: int
    view: Board
    given: World
    expected: World
    got: World


@dataclass
class Animation:
    board: Board = BOARD
    frames: list[Frame] = field(default_factory=list)
    cut_short: str | None = None

    @property
    def view(self) -> Box:
        board = self.board
        return board.box.window_on((board.width // 2, board.height // 2), LARGEST_VIEW)

    @property
    def difference(self) -> Difference | None:
        for frame in self.frames[1:]:
            expected = next_world(frame.previous, self.board)
            if wrong := self.board.box.clip(expected ^ frame.world):
                near = self.board.box.window_on(min(wrong), LARGEST_DIFFERENCE).clip(wrong)
                box = self._with_what_touches(near)
                worlds = (frame.previous, expected, frame.world)
                cropped = (moved(box.clip(world), -box.left, -box.top) for world in worlds)
                return Difference(frame.generation, Board(box.width, box.height), *cropped)
        return None

    def _with_what_touches(self, wrong: World) -> Box:
        """At an edge that includes the opposite edge, which is where such bugs come from."""
        touching = replace(self.board, wraps=True).with_border(wrong)
        box = Box.bounding(self.board.box.clip(near for cell in touching for near in around(cell)))
        if box.width <= LARGEST_VIEW[0] and box.height <= LARGEST_VIEW[1]:
            return box
        return Box.bounding(self.board.box.clip(Box.bounding(wrong).grown(1)))

    def digits(self, frame: Frame) -> str:
        """Its fates, row after row. A cell that breaks Life's rules has none, and is wrong."""
        view = self.view
        expected = next_world(frame.previous, self.board) if frame.generation else frame.world
        rows: list[list[int]] = [list(row) for row in frame.fates(view)]
        for x, y in view.clip(expected ^ frame.world):
            digit = SHOULD_BE_LIVE if (x, y) in expected else SHOULD_BE_DEAD
            rows[y - view.top][x - view.left] = digit
        return "".join(str(digit) for row in rows for digit in row)


def animation_of(assessment: Assessment, timeout: float, runner: Runner) -> Animation:
    calling, seconds = assessment.outcome.calling, min(timeout, SECONDS)
    is_life = assessment.verdict is not Verdict.PLAYS_A_TWIST and not assessment.options.twist
    has_a_verdict = assessment.verdict.category != "error"
    # With only a rule, the frames would come from our counting and not from theirs.
    if not (calling and calling.abilities.has_world and is_life and has_a_verdict):
        return Animation()
    animation = Animation(calling.abilities.board_like(BOARD.width, BOARD.height))
    edges = "wrap" if animation.board.wraps else "dead"
    try:
        with runner.solution(assessment.target, assessment.options, seconds) as life:
            deadline = time.monotonic() + seconds
            start = pattern_start(PATTERN, animation.board, edges)
            for frame in islice(for_ever(life, start), GENERATIONS + 1):
                animation.frames.append(frame)
                if time.monotonic() > deadline:
                    raise CodeError("It was too slow to go further.")
    except CodeError as error:
        animation.cut_short = str(error)
    return animation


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

    def quoted(self, remark: Violation) -> str:
        """The file, the number and the text of the line that a remark is about."""
        path = Path(remark.path).as_posix()
        for listing in sorted(self.code, key=lambda listing: -len(listing.file.name)):
            name, lines = listing.file.name, listing.lines[remark.line - 1 : remark.line]
            if lines and f"/{path}".endswith(f"/{name}"):
                return f"{name}:{remark.line}: {lines[0].text.strip()}"
        return f"{Path(path).name}:{remark.line}"


def report(
    assessments: list[Assessment], timeout: float, runner: Runner, twist: Card | None = None
) -> str:
    animations = runner.side_by_side(lambda each: animation_of(each, timeout, runner), assessments)
    columns = [
        _column(assessment, animation, twist)
        for assessment, animation in zip(assessments, list(animations), strict=True)
    ]
    return render(
        "report.html",
        columns=columns,
        twist=twist,
        frames=[list(map(column.animation.digits, column.animation.frames)) for column in columns],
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


def _column(assessment: Assessment, animation: Animation, twist: Card | None) -> Column:
    target = assessment.target
    notes = notes_on(target.kata) if target.kata and is_a_model_answer(target.kata) else None
    if notes and target.twist:  # its README describes it as it was before
        notes = replace(notes, sections={}, pointers=[])
    own = Settings() if target.kata else read_settings(target.folder)
    settings = replace(own, ruleset=assessment.ruleset)
    has_a_session = settings.ruleset.constraints or settings.cards
    return Column(
        assessment,
        measure(assessment.program),
        animation,
        *listings(assessment, notes),
        story_of(target),
        cost_to(target, twist.name) if twist else None,
        notes,
        settings.questions if has_a_session else [],
    )
