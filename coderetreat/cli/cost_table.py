"""The table of `compare --twist`. It keeps the targets' order, and gives no score."""

from rich.table import Table
from rich.text import Text

from coderetreat.catalogue.cards import Card
from coderetreat.check.assessing import Assessment
from coderetreat.check.wording import of_the_twists_specs
from coderetreat.cli.terminal import NARROW, console, explain, say, table_of_solutions
from coderetreat.publishing.twist_costs import TwistCost
from coderetreat.session.changes import Change, tally
from coderetreat.system.text import printable

HEADINGS = ("definitions", "code", "tests", "specs")


def say_costs(twist: Card, assessments: list[Assessment], costs: list[TwistCost]) -> None:
    rows = list(zip(assessments, costs, strict=True))
    say(f"The cost of the twist: {twist.title}", "bold")
    if changes := [(assessment, cost.change) for assessment, cost in rows if cost.change]:
        console().print(_table(changes))
    for assessment, cost in rows:
        if not cost.change:
            explain(f"{assessment.target.title}: {cost.why_unknown}")


def _table(changes: list[tuple[Assessment, Change]]) -> Table:
    is_narrow = console().width < NARROW
    names = [Text(printable(assessment.target.title)) for assessment, _ in changes]
    table = table_of_solutions(names)
    for heading in ("",) if is_narrow else HEADINGS:
        table.add_column(heading, overflow="fold", no_wrap=heading == "code")
    for name, (assessment, change) in zip(names, changes, strict=True):
        specs = of_the_twists_specs(assessment.outcome) or "met"
        cells = [tally(change.definitions), change.code, tally(change.tests), specs]
        if is_narrow:
            cells = ["\n".join(map("{}: {}".format, HEADINGS, cells))]
        table.add_row(name, *cells)
    return table
