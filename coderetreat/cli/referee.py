import sys
from dataclasses import asdict, replace
from typing import Any

import click

from coderetreat.catalogue.targets import Target
from coderetreat.cli import options
from coderetreat.cli.terminal import say, say_json, say_violations
from coderetreat.discovery.reading.entry_point import read_program
from coderetreat.referee.judging import Remarks, referee
from coderetreat.referee.ruleset import Ruleset
from coderetreat.session.settings import ruleset_for


@click.command("referee")
@options.targets
@options.entry
@options.constraint
@options.strict
@options.allow
@options.as_json
def command(names: tuple[str, ...], entry: str | None, as_json: bool, **rules: Any) -> None:
    """Point out where code breaks its constraint.

    The code is read, never run. A TARGET is a kata's name, a folder or a source file.
    """
    asked = options.ruleset(**rules)
    held = [(target, ruleset_for(target, asked)) for target in options.named_or_here(names)]
    judged = [(target, ruleset, _judge(target, ruleset, entry)) for target, ruleset in held]
    if as_json:
        say_json([_as_data(target, remarks) for target, _, remarks in judged])
    else:
        for target, ruleset, remarks in judged:
            _show(target, ruleset, remarks)
    sys.exit(1 if any(remarks.violations or remarks.error for _, _, remarks in judged) else 0)


def _judge(target: Target, rules: Ruleset, entry: str | None) -> Remarks:
    program = read_program(target, entry)
    if not (program.files or program.other_files):
        nothing = f"{target.title}: there is nothing to referee: no code, tests aside"
        return Remarks(error=nothing, not_refereed=rules.constraints)
    return referee(program, rules).with_paths(target.as_named)


def _as_data(target: Target, remarks: Remarks) -> dict[str, object]:
    return {
        "target": target.name,
        "violations": [asdict(violation) for violation in remarks.violations],
        "error": remarks.error,
        "not_refereed": remarks.not_refereed,
    }


def _show(target: Target, rules: Ruleset, remarks: Remarks) -> None:
    say_violations(remarks.violations)
    if remarks.error:
        say(remarks.error, "yellow")
    elif not rules.constraints:
        say(f"{target.title}: not refereed, as no --constraint or coderetreat.toml names one.")
    elif remarks.silence:
        applied = replace(rules, constraints=remarks.refereed)
        say(f"{target.title}: {remarks.silence}, under {applied}")
    for limit in remarks.limits:
        say(f"{target.title}: {limit}")
