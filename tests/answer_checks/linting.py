"""python -m answer_checks.linting: ruff and mypy on every kata as each twist leaves it."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from answer_checks.running import CheckError, write_files
from answer_checks.twists import twists_of
from coderetreat.catalogue.folders import FOLDER, main_answers
from coderetreat.catalogue.twists import required_answer
from coderetreat.system.errors import InputError

SETTINGS, CACHE = FOLDER.parent / "pyproject.toml", FOLDER.parent / ".mypy_cache" / "twists"
LINTERS = (
    ["ruff", "check", "--config", SETTINGS],
    ["ruff", "format", "--check", "--config", SETTINGS],
    ["mypy", "--config-file", SETTINGS, "--cache-dir", CACHE],
)


def main():
    with TemporaryDirectory() as scratch:
        katas = Path(scratch, "katas")
        write_files(katas, {"__init__.py": ""})
        for kata in main_answers():
            for twist in twists_of(kata):
                write_files(katas / f"{kata}_with_{twist}", required_answer(kata, twist).after)
        runs = [
            subprocess.run([sys.executable, "-m", *linter, "katas"], cwd=scratch)
            for linter in LINTERS
        ]
    return any(run.returncode for run in runs)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (CheckError, InputError) as error:
        sys.exit(str(error))
