"""python -m answer_checks KATA"""

import sys

from answer_checks.running import CheckError, run_referee
from answer_checks.steps import replay_steps
from answer_checks.twists import referee_twists, run_twists
from coderetreat.catalogue.folders import FIRST_ATTEMPT, kata_folder, variant_names
from coderetreat.referee.constraints import NAMES
from coderetreat.system.errors import InputError


def require_a_constraint(kata):
    if kata not in NAMES:
        raise CheckError(
            f"katas/{kata} is named after no constraint, so nothing would referee it. Another "
            f"answer to a constraint belongs in katas/CONSTRAINT/variants/{kata}.py. "
            "For a new constraint, see CONTRIBUTING.md."
        )


def referee_answers(kata):
    for name in (kata, *variant_names(kata)):
        run_referee(f"katas.{name}")


def main(kata):
    try:
        kata_folder(kata)
        if kata == FIRST_ATTEMPT:  # it has no constraint to referee
            run_twists(kata)
        else:
            require_a_constraint(kata)
            replay_steps(kata)
            run_twists(kata)
            referee_answers(kata)
            referee_twists(kata)
    except (CheckError, InputError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(*sys.argv[1:])
