from dataclasses import replace
from pathlib import Path

import click

from coderetreat.catalogue.cards import ACTIVITY, BABY_STEPS, card_name, cards_of_kind
from coderetreat.cli import options
from coderetreat.cli.terminal import explain, say
from coderetreat.referee.constraints import ALIASES, NAMES, NO_CONSTRAINT, display_name
from coderetreat.session.settings import BABY_STEP_MINUTES, Settings
from coderetreat.system import invocation
from coderetreat.system.errors import InputError, unknown

SESSIONS = [*map(display_name, NAMES), *cards_of_kind(ACTIVITY)]


@click.command("start", epilog=f"Sessions: {', '.join(SESSIONS)}.")
@click.argument("names", nargs=-1, metavar="[SESSION]...")
@click.option("--dir", "folder", type=Path, metavar="DIR", help="The folder to make. [session-N]")
@click.option(
    "--from", "source", type=Path, metavar="FOLDER", help="Your own empty project, to copy into it."
)
@click.option("--python", is_flag=True, help="Forget the project that was last used here.")
@options.strict
@options.allow
@options.test
def command(
    names: tuple[str, ...],
    folder: Path | None,
    source: Path | None,
    python: bool,
    strict: bool,
    allow: tuple[str, ...],
    test: str | None,
) -> None:
    """Make a folder for a pair's session.

    A SESSION is a constraint or an activity. Several combine, and none means no constraint.
    """
    from coderetreat.session import starting  # jinja2 is slow to import

    names, activities = tuple(dict.fromkeys(map(card_name, names))), cards_of_kind(ACTIVITY)
    for name in names:
        if name not in (*NAMES, *ALIASES, NO_CONSTRAINT, *activities):
            raise unknown("session", name, SESSIONS)
    chosen = [activities[name] for name in names if name in activities]
    constraints = tuple(name for name in names if name not in (*activities, NO_CONSTRAINT))
    ruleset = options.ruleset(constraints, strict, allow)
    if python and source:
        raise InputError("Choose one of --python and --from.")
    may_recall = not (folder or source or python or test)
    folder = folder or starting.default_folder()
    if may_recall:
        source, test = starting.last_project(folder)
        if source and not source.is_dir():
            raise InputError(f"The last project here, {source}, is gone. Add --from or --python.")
    project = starting.project_in(source, folder) if source else None
    found = project.test_commands() if project and not test else []
    settings = replace(
        Settings.with_cards(ruleset, chosen),
        baby_steps=BABY_STEP_MINUTES if BABY_STEPS in names else None,
        test=found[0] if found else test,
    )
    starting.start(folder, settings, project)
    if python or source:
        starting.remember_project(folder, source, test)
    leads = [(session.title, session.constraint) for session in settings.sessions]
    for title, lead in leads + [(card.title, card.lead) for card in settings.cards]:
        say(title, "bold")
        explain(lead + "\n")
    if project:
        say(f"Copied {source}. Its tests will be run with: {settings.test or 'pytest'}")
        if may_recall:
            say("That was the last project used here. To go back to Python, add --python to start.")
        for other in found[1:]:
            say(f'To use its other build instead: watch --test "{other}"')
        if project.left_out:
            say(f"Not copied, as it looks like build output: {', '.join(project.left_out)}")
    say(f"The card is in {folder / 'README.md'}. To begin:\n")
    if folder.resolve() != Path.cwd().resolve():
        say(f"cd {invocation.quoted(str(folder))}", indent=2)
    say(f"{invocation.command(from_folder=folder)} watch", indent=2)
