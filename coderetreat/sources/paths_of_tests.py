"""Telling a test file by its name, and by the folders that it is in."""

import re
from itertools import takewhile
from pathlib import PurePath

from coderetreat.sources.languages import PYTHON, language_of

TEST_FOLDER = re.compile(r"(?i:tests?|specs?|__tests__)")
# A folder with such a name may be a whole project.
NAMED_FOR_TESTS = re.compile(r"(?i:.*[._-](unit)?tests?)|.*[a-z]Tests?")
PYTHON_TEST = re.compile(r"test.*|.*_tests?|conftest")
OTHER_TEST = re.compile(
    r"(?i:(.*[._-])?(test|spec)s?|tests?[._-].*)|.*[a-z0-9](Test|Spec)s?|.*Should|[Tt]est[A-Z].*"
)


def is_test_file(name: PurePath) -> bool:
    """Whether a path from the pair's folder names a test file. It may hold other code too."""
    pattern = PYTHON_TEST if language_of(name) is PYTHON else OTHER_TEST
    folders = name.parent.parts
    below_src = takewhile(lambda folder: folder not in ("src", "lib"), reversed(folders))
    return bool(
        pattern.fullmatch(name.stem)
        or any(map(TEST_FOLDER.fullmatch, folders))
        or any(map(NAMED_FOR_TESTS.fullmatch, below_src))
    )
