"""Writing a day's folder. It replaces what it wrote before, and nothing else."""

import hashlib
import io
from pathlib import Path

from coderetreat.catalogue.cards import BASICS, cards, cards_of_kind
from coderetreat.catalogue.notes import twist_notes
from coderetreat.catalogue.sessions import session
from coderetreat.publishing.handouts import Handout, answers_for, costs_of, handouts_page
from coderetreat.publishing.kit import is_a_kit, write_kit
from coderetreat.publishing.plan import Plan
from coderetreat.publishing.rendering import render
from coderetreat.publishing.slides import slides_page
from coderetreat.referee.constraints import NO_CONSTRAINT
from coderetreat.system.errors import InputError
from coderetreat.system.files import bytes_in, replacing

PLAN, KIT, NOTES = "plan.toml", "coderetreat.pyz", "facilitator.html"
GENERATOR = "coderetreat day"


def write_day(plan: Plan, plan_text: bytes | None, folder: Path) -> None:
    """`plan_text` is None if the plan is the folder's own, which is then left as it is."""
    if plan_text not in (None, bytes_in(folder / PLAN)) and has_an_edited_plan(folder):
        raise InputError(
            f"{folder / PLAN} has been edited, so nothing was written. "
            "Run `day` on that file, or choose another --dir."
        )
    stamp = _stamp(plan_text) if plan_text is not None else GENERATOR
    files = {name: page.encode() for name, page in _pages(plan, stamp).items()}
    for path in (folder / name for name in (*files, KIT)):
        if path.is_symlink() or (path.exists() and not (is_our_page(path) or is_a_kit(path))):
            raise InputError(
                f"{path} is not from `day`, so nothing was written. Choose another --dir."
            )
    kit = io.BytesIO()
    write_kit(kit, plan.own_cards)
    files[KIT] = kit.getvalue()
    if plan_text is not None:
        files[PLAN] = plan_text
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        with replacing(folder / name) as stream:
            stream.write(content)


def is_our_page(path: Path, stamp: str = GENERATOR) -> bool:
    return f'<meta name="generator" content="{stamp}'.encode() in bytes_in(path, 500)


def has_an_edited_plan(folder: Path) -> bool:
    """The facilitator's sheet carries the digest of the plan that was written with it."""
    plan = folder / PLAN
    return plan.is_file() and not is_our_page(folder / NOTES, _stamp(bytes_in(plan)))


def _stamp(plan_text: bytes) -> str:
    return f"{GENERATOR} {hashlib.sha256(plan_text).hexdigest()[:16]}"


def _pages(plan: Plan, stamp: str) -> dict[str, str]:
    return {
        "slides.html": slides_page(plan, GENERATOR),
        "handouts.html": handouts_page(
            _handouts(plan), answers=False, generator=GENERATOR, day=plan.title
        ),
        NOTES: render(
            NOTES,
            title=["For the facilitator: ", plan.title],
            general_hints=session(NO_CONSTRAINT).hints,
            generator=stamp,
            plan=plan,
            answers_for=answers_for,
            costs_of=costs_of,
            twist_notes=twist_notes,
        ),
    }


def _handouts(plan: Plan) -> list[Handout]:
    handouts = [Handout(card=cards()[name]) for name in cards_of_kind(BASICS)]
    for number, planned in enumerate(plan.sessions, 1):
        settings, kind = planned.settings, f"Session {number}"
        for definition in settings.sessions:
            handouts.append(Handout(definition, settings=settings, kind=kind))
        for card in settings.cards:
            handouts.append(Handout(card=card, settings=settings, kind=kind))
    return handouts
