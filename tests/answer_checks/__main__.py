"""python -m answer_checks [KATA]...: replays steps and twists, and lints what each twist leaves."""

import sys

from answer_checks.linting import lint_twists
from answer_checks.running import CheckError
from answer_checks.steps import replay_steps
from answer_checks.twists import referee_twists, run_twists
from coderetreat.catalogue.katas import main_answers
from coderetreat.system.errors import InputError


def main(katas):
    try:
        for kata in katas:
            replay_steps(kata)
            run_twists(kata)
            referee_twists(kata)
        lint_twists(katas)
    except (CheckError, InputError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(sys.argv[1:] or main_answers())
