"""What `retro NAME` prints: a model answer's worked example."""

from coderetreat.catalogue.kata_diffs import WorkedStep, worked_example
from coderetreat.catalogue.katas import kata_names
from coderetreat.cli.terminal import explain, say, say_diffs, say_json, say_marks
from coderetreat.referee.constraints import spoken
from coderetreat.session.retrospective import MARKS
from coderetreat.system import invocation
from coderetreat.system.errors import InputError
from coderetreat.system.text import counted, listed


def show_worked_example(kata: str, name: str, number: int | None, *, as_json: bool) -> None:
    """`name` is the kata's as it was typed."""
    steps = worked_example(kata)
    if not steps:
        others = listed(spoken(other) for other in kata_names() if worked_example(other))
        raise InputError(f"{name} has no worked example. These have one: {others}.")
    if number and number > len(steps):
        raise InputError(
            f"There is no step {number}: the worked example has {counted(len(steps), 'step')}."
        )
    if as_json:
        chosen = steps[number - 1 : number] if number else steps
        say_json({"runs": list(map(_as_data, chosen)), "twist": None})
    elif number:
        chosen_step = steps[number - 1]
        say(f"Worked example, step {number} of {len(steps)}. {chosen_step.title}", "bold")
        explain(chosen_step.step.reason)
        say_diffs(chosen_step.diffs)
    else:
        say(f"A worked example: one way to {name}, in {counted(len(steps), 'step')}", "bold")
        say_marks("".join(MARKS[worked.step.light] for worked in steps))
        say(f"{MARKS['green']} green   {MARKS['red']} red\n", "dim")
        for place, worked in enumerate(steps, 1):
            say(f"{place:>2}. {worked.title}", indent=2)
        again = f"{invocation.command()} retro {invocation.quoted(name)} --run N"
        say(f"\nTo see a step and the reason for it: {again}", "dim")


def _as_data(worked: WorkedStep) -> dict[str, object]:
    """A step as JSON. It also has the keys of a pair's run, so that one script reads both."""
    return {
        "seconds": None,
        "light": worked.step.light,
        "passed": None,
        "failed": None,
        "new_tests": worked.new_tests,
        "reverted": False,
        "kind": worked.step.kind,
        "title": worked.step.title,
        "reason": worked.step.reason,
    }
