"""The table that `compare --twist` adds. It keeps the targets' order, and gives no score."""

from rich.table import Table
from rich.text import Text

from coderetreat.catalogue.cards import Card
from coderetreat.catalogue.targets import Target
from coderetreat.cli.terminal import NARROW, console, explain, say, table_of_solutions
from coderetreat.publishing.twist_costs import TwistCost
from coderetreat.sources.changes import Change, tally
from coderetreat.system.text import printable

HEADINGS = ("lines", "definitions", "tests")


def say_costs(twist: Card, targets: list[Target], costs: list[TwistCost]) -> None:
    rows = [(target.title, cost) for target, cost in zip(targets, costs, strict=True)]
    say(f"\nThe cost of the twist: {twist.title}", "bold")
    if changes := [(Text(printable(name)), cost.change) for name, cost in rows if cost.change]:
        console().print(_table(changes))
    for name, cost in rows:
        if not cost.change:
            explain(f"{name}: {cost.why_unknown}")


def _table(changes: list[tuple[Text, Change]]) -> Table:
    is_narrow = console().width < NARROW
    table = table_of_solutions([name for name, _ in changes])
    for heading in ("",) if is_narrow else HEADINGS:
        table.add_column(heading, overflow="fold")
    for name, change in changes:
        cells = [change.lines, tally(change.definitions), tally(change.tests)]
        if is_narrow:
            cells = ["\n".join(map("{}: {}".format, HEADINGS, cells))]
        table.add_row(name, *cells)
    return table
