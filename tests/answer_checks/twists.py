"""A twisted kata must pass the twist's specs and its own tests, and still keep its constraint."""

from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from answer_checks.running import CheckError, run_pytest, run_referee, write_files
from coderetreat.catalogue.kata_diffs import required_answer, twist_file
from coderetreat.catalogue.katas import FOLDER, kata_folder
from coderetreat.catalogue.targets import kata_target
from coderetreat.life.rules import GAMES
from coderetreat.referee.ruleset import Ruleset
from coderetreat.session.settings import ruleset_for

SPECS = FOLDER.parent / "tests/life_specs/twists"


def twists_of(kata):
    """A diff under any other name would never be run, so it is an error."""
    twists = [twist for twist in GAMES if twist_file(kata, twist)]
    for path in kata_folder(kata).glob("twists/*.diff"):
        if path.stem not in twists:
            raise CheckError(f"{path} is named after no twist. Known: {', '.join(GAMES)}.")
    return twists


def run_twists(kata):
    if twists := twists_of(kata):
        print(f"{kata} with each of {len(twists)} twists: {run_specs_of(kata, twists)}")


def run_specs_of(kata, twists):
    """Runs the twists' specs and the twisted kata's own tests, and gives pytest's last line."""
    asked = [f"--twist={twist}" for twist in twists]
    status, output = run_pytest(SPECS, kata_folder(kata) / "twists", "--kata", kata, *asked)
    if status:
        raise CheckError(output)
    return output.splitlines()[-1]


def referee_twists(kata):
    ruleset = ruleset_for(kata_target(kata), Ruleset())
    if not ruleset.constraints:
        return
    rules = [f"--constraint={name}" for name in ruleset.constraints]
    rules += [f"--allow={name}" for name in ruleset.allow]
    if ruleset.strict:
        rules.append("--strict")
    with TemporaryDirectory() as scratch, chdir(scratch):
        for twist in twists_of(kata):
            write_files(Path(twist), required_answer(kata, twist).after)
            run_referee(twist, *rules)
