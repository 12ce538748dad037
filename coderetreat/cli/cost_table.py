"""The table that `compare --twist` adds. It keeps the targets' order, and gives no score."""

from rich.text import Text

from coderetreat.catalogue.cards import Card
from coderetreat.catalogue.targets import Target
from coderetreat.cli.terminal import console, explain, plain_table, say
from coderetreat.publishing.twist_costs import TwistCost
from coderetreat.sources.changes import tally
from coderetreat.system.text import printable


def say_costs(twist: Card, targets: list[Target], costs: list[TwistCost]) -> None:
    table, left_out = plain_table(), []
    for heading in ("solution", "lines", "definitions", "tests"):
        table.add_column(heading, overflow="fold")
    for target, cost in zip(targets, costs, strict=True):
        if change := cost.change:
            name = Text(printable(target.title))
            table.add_row(name, change.lines, tally(change.definitions), tally(change.tests))
        else:
            left_out.append(f"{target.title}: {cost.why_unknown}")
    say(f"\nThe cost of the twist: {twist.title}", "bold")
    if table.rows:
        console().print(table)
    for line in left_out:
        explain(line)
