"""python -m answer_checks.linting: ruff and mypy on our answers, and on none of the owner's."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from answer_checks import OURS
from answer_checks.running import CheckError, write_files
from answer_checks.twists import twists_of
from coderetreat.catalogue.kata_diffs import required_answer
from coderetreat.catalogue.katas import FOLDER, answer_file, is_variant, kata_folder

SETTINGS, CACHE = FOLDER.parent / "pyproject.toml", FOLDER.parent / ".mypy_cache" / "katas"


def passes_the_linters(files, root):
    sources = [file for file in files if not file.name.startswith("test_")]
    commands = (
        ["ruff", "check", "--config", SETTINGS, *files],
        ["ruff", "format", "--check", "--config", SETTINGS, *files],
        ["mypy", "--config-file", SETTINGS, "--cache-dir", CACHE, *sources],
    )
    runs = [subprocess.run([sys.executable, "-m", *command], cwd=root) for command in commands]
    return not any(run.returncode for run in runs)


def lint_twists(katas):
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "katas")
        write_files(folder, {"__init__.py": ""})
        for kata in set(katas) & set(OURS):
            for twist in twists_of(kata):
                write_files(folder / f"{kata}_with_{twist}", required_answer(kata, twist).after)
        files = [path.relative_to(scratch) for path in folder.rglob("*.py")]
        if not passes_the_linters(files, scratch):
            raise CheckError("A twisted kata does not pass the linters.")


def our_files():
    files = [FOLDER / "__init__.py"]
    for name in OURS:
        files += [answer_file(name)] if is_variant(name) else kata_folder(name).glob("*.py")
    return files


if __name__ == "__main__":
    sys.exit(0 if passes_the_linters(our_files(), FOLDER.parent) else 1)
