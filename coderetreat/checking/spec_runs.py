"""Running the shared specs on one target in a child process, within a time limit."""

from coderetreat.adapters.calls import CallOptions
from coderetreat.catalogue.targets import Target
from coderetreat.checking.outcome import Obstacle, Outcome, Stage, Stop
from coderetreat.checking.requests import request_loading
from coderetreat.system.children import Child, ChildEndedError, OutOfTimeError, Timeout


def run_specs(child: Child, target: Target, options: CallOptions, timeout: float) -> Outcome:
    """The search for a way to call the code has `timeout`, and then the specs have it again."""
    outcome = Outcome(twist=options.twist)
    request_loading(child, target, options)
    limit = Timeout(child, timeout)
    try:
        while outcome.stage is not Stage.DONE:
            was_loading = outcome.stage is Stage.LOADING
            outcome = Outcome.from_json(limit.receive())
            if was_loading and outcome.stage is not Stage.LOADING:
                limit.restart()
    except ChildEndedError as error:
        ended_early(outcome, error)
    return outcome


def ended_early(outcome: Outcome, error: ChildEndedError) -> None:
    if isinstance(error, OutOfTimeError) and outcome.stage is Stage.LONG_RUNS:
        where = f", with {error.where} running" if error.where else ""
        outcome.cut_short = f"Time ran out in a long run{where}."
    elif outcome.stage is not Stage.EXPLAINING:  # by then the verdict is in
        outcome.stop = Stop(Obstacle.ACCIDENT, str(error))
