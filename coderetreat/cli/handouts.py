from pathlib import Path

import click

from coderetreat.cli import options
from coderetreat.cli.terminal import explain, say
from coderetreat.referee.constraints import display_name
from coderetreat.system.errors import InputError
from coderetreat.system.files import replacing
from coderetreat.system.text import counted


@click.command("handouts")
@click.argument("names", nargs=-1, metavar="[CARD]...")
@options.strict
@options.allow
@click.option("--answers", is_flag=True, help="The facilitator's sheets: hints and model answers.")
@click.option("--output", type=Path, metavar="FILE.html", help="[handouts.html, or answers.html]")
def command(
    names: tuple[str, ...], strict: bool, allow: tuple[str, ...], answers: bool, output: Path | None
) -> None:
    """Write cards to print, one a page.

    With no CARD: all of them but the twists, which are surprises.
    """
    from coderetreat.publishing import handouts  # jinja2 is slow to import

    if output is None:
        output = Path("answers.html" if answers else "handouts.html")
        if output.is_symlink() or (output.exists() and not handouts.is_from_handouts(output)):
            raise InputError(
                f"{output} is not from `handouts`, so nothing was written. "
                "Name a file with --output."
            )
    options.require_suffix(output, ".html", ".htm")
    cards = handouts.chosen_cards(names, answers=answers)
    asked = options.ruleset((), strict, allow)
    chosen = [handouts.handout_called(name, asked) for name in cards]
    page = handouts.handouts_page(chosen, answers=answers)
    with replacing(output) as stream:
        stream.write(page.encode())
    say(f"Wrote {output}. Open it in a browser and print.")
    explain(f"{counted(len(cards), 'card')}: {', '.join(map(display_name, cards))}")
