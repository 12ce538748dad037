from pathlib import Path

import click

from coderetreat.cli.terminal import explain, say
from coderetreat.session.settings import has_settings
from coderetreat.session.sharing import share
from coderetreat.session.story import Record
from coderetreat.system.errors import InputError
from coderetreat.system.text import counted, listed


@click.command("share")
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """Write your code, tests and story to NAME.zip, beside this folder."""
    folder = Path.cwd()
    if not has_settings(folder):
        raise InputError("This is not a session's folder. Go into yours, and type it again.")
    name = (name or folder.name).removesuffix(".zip")
    if not name.strip(". ") or set(name) & set('/\\:*?"<>|'):
        raise InputError(f"{name!r} cannot be a file's name. Give a plain one, such as table-3.")
    archive = folder.with_name(f"{name}.zip")
    done = "Replaced" if archive.exists() else "Wrote"
    names = share(folder, archive)
    say(f"{done} {archive} ({archive.stat().st_size / 1000:.0f} kB), to give your facilitator:")
    story = f"the story of {counted(len(Record(folder).runs()), 'run')}"
    explain(listed([*names, story], most=100), indent=2)
