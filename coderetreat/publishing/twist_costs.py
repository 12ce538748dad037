"""What a twist did to a target: a model answer's diff, or a pair's work since their mark."""

from dataclasses import dataclass, field
from pathlib import Path

from coderetreat.catalogue.cards import TWIST, Card, cards, cards_of_kind, twist_called
from coderetreat.catalogue.kata_diffs import StaleDiffError, twist_answer
from coderetreat.catalogue.katas import kata_names
from coderetreat.catalogue.targets import Target
from coderetreat.session.changes import Change, change_between, without_adapters
from coderetreat.session.recording import NOT_KEPT, then_and_now
from coderetreat.session.story import Record, twist_in
from coderetreat.sources.code_lines import code_lines
from coderetreat.sources.diffs import Diff, Texts, diffs
from coderetreat.sources.listing import PairFile
from coderetreat.system.errors import InputError, unknown

LARGEST_SHOWN = 200_000  # characters in a file
CONTEXT = 1  # unchanged lines round each change: a third of a projector has room for no more


@dataclass(frozen=True)
class TwistCost:
    change: Change | None = None
    diffs: list[Diff] = field(default_factory=list)  # the code, and then the tests
    adapters: list[Diff] = field(default_factory=list)  # shown, but not counted
    before: Texts = field(default_factory=dict)  # the code as it was, without its tests
    account: str = ""  # a model answer's own words on what it cost, in Markdown
    why_unknown: str = ""
    is_stale: bool = False  # the model answer has been edited, and its diff no longer fits


def twist_to_compare(name: str, targets: list[Target]) -> Card:
    """The twist's card. A facilitator's own twist may be known only from a pair's story."""
    marks = (twist_in(target.folder) for target in targets)
    if name not in cards() and name in (mark.name for mark in marks if mark):
        return Card(name, TWIST, name, "")
    try:
        return twist_called(name)
    except InputError:
        if kata_names():  # whoever has the answers has no surprise to lose
            raise unknown("twist", name, cards_of_kind(TWIST)) from None
        raise


def cost_to(target: Target, twist: str) -> TwistCost:
    if target.kata:
        return cost_to_kata(target.kata, twist)
    mark = twist_in(target.folder)
    if mark is None:
        return TwistCost(why_unknown="No twist is marked in its story.")
    if mark.name != twist:
        return TwistCost(why_unknown=f"Its twist was {mark.name}.")
    texts = then_and_now(Record(target.folder), mark)
    return _between(*texts) if texts else TwistCost(why_unknown=NOT_KEPT)


def cost_to_kata(kata: str, twist: str) -> TwistCost:
    try:
        answer = twist_answer(kata, twist)
    except StaleDiffError as error:
        return TwistCost(why_unknown=f"Left out: {error}", is_stale=True)
    if answer is None:
        return TwistCost(why_unknown="It has no answer to this twist.")
    return _between(answer.before, answer.after, answer.cost)


def _between(before: Texts, after: Texts, account: str = "") -> TwistCost:
    counted = diffs(without_adapters(before), without_adapters(after), CONTEXT)
    counted.sort(key=lambda diff: PairFile(Path(diff.file), diff.file).is_test)
    names = {diff.file for diff in counted}
    adapters = [diff for diff in diffs(before, after, CONTEXT) if diff.file not in names]
    code = {name: text for name, text in without_adapters(before).items() if _is_code(name, text)}
    shown = [_with_code_first(diff, before, after) for diff in counted]
    return TwistCost(change_between(before, after), shown, adapters, code, account)


def _is_code(name: str, text: str | None) -> bool:
    file = PairFile(Path(name), name)
    return text is not None and len(text) <= LARGEST_SHOWN and not file.is_test


def _with_code_first(diff: Diff, before: Texts, after: Texts) -> Diff:
    """A part that changes only comments goes last, or it would fill the first screen."""
    file = PairFile(Path(diff.file), diff.file)
    texts = (version.get(diff.file) or "" for version in (before, after))
    code = tuple(line for text in texts for line in code_lines(file, text))
    hunks: list[list[str]] = []
    for line in diff.lines or []:
        if line.startswith("@@"):
            hunks.append([])
        hunks[-1].append(line)

    def changes_only_comments(hunk: list[str]) -> bool:
        return not any(line[0] in "+-" and line[1:].startswith(code) for line in hunk)

    hunks.sort(key=changes_only_comments)
    return Diff(diff.file, diff.lines and [line for hunk in hunks for line in hunk])
