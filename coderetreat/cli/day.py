"""coderetreat day"""

from pathlib import Path

import click

from coderetreat.catalogue.kata import ABSENT, kata_names
from coderetreat.cli.terminal import explain, say
from coderetreat.publishing.day import built_in
from coderetreat.system import invocation
from coderetreat.system.errors import InputError, unknown

CONTENTS = {
    "slides.html": "for the projector",
    "handouts.html": "to print, once for each table",
    "facilitator.html": "for you alone: it holds the answers",
    "coderetreat.pyz": "the kit, to share as a link or on a stick",
    "plan.toml": "to edit",
}


@click.command("day")
@click.argument("name", required=False, metavar="[PLAN]")
@click.option("--dir", "folder", type=Path, metavar="DIR", help="The folder to write. [day]")
def command(name: str | None, folder: Path | None) -> None:
    """Prepare a whole day: slides, cards, your sheet and the kit.

    PLAN is beginners (the default), regulars, evening, remote or a TOML file. With no PLAN, a
    plan that you have edited in DIR is used.
    """
    from coderetreat.publishing.day import reading, writing  # jinja2 is slow to import

    if not kata_names():
        raise InputError(ABSENT)
    file = None if name is None or name in built_in.NAMES else Path(name)
    if (
        file
        and not folder
        and file.name == writing.PLAN
        and writing.is_our_page(file.with_name(writing.NOTES))
    ):
        folder = file.parent
    folder = folder or Path("day")
    own = folder / writing.PLAN
    if name is None and writing.has_an_edited_plan(folder):
        file = own
    if file and not file.is_file():
        raise InputError(f"There is no file {file}. {unknown('plan', name, built_in.NAMES)}")
    text = file.read_bytes() if file else built_in.plan_text(name or built_in.NAMES[0])
    source = str(file or name or built_in.NAMES[0])
    plan = reading.read_plan(text, source)
    is_in_place = file is not None and own.exists() and file.samefile(own)
    writing.write_day(plan, None if is_in_place else text, folder)
    for entry in plan.timetable:
        if entry.is_on_the_agenda:
            say(
                f"{entry.time}  {entry.what}"
                + (f": {entry.session.title}" if entry.session else "")
            )
    say(f"\nWrote {folder}, from {source}:")
    for each, purpose in CONTENTS.items():
        say(f"{each:18}{purpose}", indent=2)
    say(f"\nAfter editing: {invocation.command()} day {invocation.quoted(str(own))}")
    for note in plan.notes:
        explain(f"\nNote: {note}", "yellow")
