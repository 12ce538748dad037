from pathlib import Path

import click

from coderetreat.catalogue.katas import ABSENT, kata_names
from coderetreat.cli.terminal import explain, say
from coderetreat.system import invocation
from coderetreat.system.errors import InputError, unknown

FOLDER = Path("day")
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
    from coderetreat.publishing import day, plan_reading  # jinja2 is slow to import
    from coderetreat.publishing.plan import BUILT_IN_PLANS, plan_text

    if not kata_names():
        raise InputError(ABSENT)
    file = None if name is None or name in BUILT_IN_PLANS else Path(name)
    if file and file.name == day.PLAN and day.is_our_page(file.with_name(day.NOTES)):
        folder = folder or file.parent
    folder = folder or FOLDER
    own = folder / day.PLAN
    if name is None and day.has_an_edited_plan(folder):
        file = own
    if file and not file.is_file():
        raise InputError(f"There is no file {file}. {unknown('plan', name, BUILT_IN_PLANS)}")
    text = file.read_bytes() if file else plan_text(name or BUILT_IN_PLANS[0])
    source = str(file or name or BUILT_IN_PLANS[0])
    plan = plan_reading.read_plan(text, source)
    is_in_place = file is not None and own.exists() and file.samefile(own)
    day.write_day(plan, None if is_in_place else text, folder)
    for row in plan.timetable:
        if row.is_on_the_agenda:
            what = f"{row.what}: {row.session.title}" if row.session else row.what
            say(f"{row.time}  {what}")
    say(f"\nWrote {folder}, from {source}:")
    copied = None if is_in_place else file
    contents = CONTENTS | {day.PLAN: f"a copy of {copied}"} if copied else CONTENTS
    for written, purpose in contents.items():
        say(f"{written:18}{purpose}", indent=2)
    say(f"\nAfter editing: {_line_to_run(copied, folder, own)}")
    for note in plan.notes:
        explain(f"\nNote: {note}", "yellow")


def _line_to_run(copied: Path | None, folder: Path, own: Path) -> str:
    """It names the plan that was read, since that is the one that they will edit."""
    words = [str(copied or own)]
    if copied and (folder != FOLDER or copied.name == own.name):
        words += ["--dir", str(folder)]
    return " ".join([invocation.command(), "day", *map(invocation.quoted, words)])
