from pathlib import Path

import click

from coderetreat.cli import options
from coderetreat.cli.terminal import say
from coderetreat.system.errors import InputError
from coderetreat.system.files import replacing
from coderetreat.system.invocation import quoted


@click.command("kit")
@click.option("--output", type=Path, default="coderetreat.pyz", metavar="FILE.pyz")
def command(output: Path) -> None:
    """Write one file that gives a pair the tool and pytest, offline.

    It needs only Python 3.11 or newer, and holds no model answer.
    """
    from coderetreat.publishing.kit import holds_own_cards, write_kit  # slow to import

    options.require_suffix(output, ".pyz")
    if holds_own_cards(output):
        raise InputError(
            f"{output} holds a plan's own cards, so nothing was written. "
            "Run `day` to make it again, or choose another --output."
        )
    with replacing(output) as stream:
        write_kit(stream)
    say(f"Wrote {output} ({output.stat().st_size / 1e6:.1f} MB). A pair begins with:\n")
    say(f"python {quoted(output.name)} start", indent=2)
