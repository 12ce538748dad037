"""A pair's coderetreat.toml."""

from pathlib import Path

import pytest

from coderetreat.referee.ruleset import Ruleset
from coderetreat.session.settings import Settings, names_start_as_maker, read_settings
from coderetreat.system.errors import InputError
from tool.helpers import write

VERSION_1 = """\
# The rules in force in this folder.
version = 1
made_by = "coderetreat start"  # lets `delete` remove this folder
constraints = ["immutable", "no_loops"]
strict = true
allow = ["del"]
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_of_version_1_still_open(encoding):
    Path("coderetreat.toml").write_text(VERSION_1, encoding=encoding, newline="\r\n")
    assert read_settings(Path()).ruleset == Ruleset(("immutable", "no_loops"), True, ("del",))
    assert names_start_as_maker(Path())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version = 3", "newer"),
        ("version = 2\nbaby_steps = 0", "more than 0"),
        ("version = 0", "version = 1"),
        ("version = 1\nstirct = true", "Did you mean strict"),
        ("version = 1\nconstraints = 'immutable'", "list of names"),
        ("version = 1\nallow = [1]", "list of names"),
        ("version = 1\nconstraints = ['x']", "Unknown session"),
        ("version = ", "not valid TOML"),
    ],
)
def test_bad_settings_name_their_cause(text, cause):
    write("coderetreat.toml", text)
    with pytest.raises(InputError, match=f"coderetreat.toml.*{cause}"):
        read_settings(Path())


def test_settings_of_version_2_still_open():
    newer = 'activities = ["baby_steps"]\nbaby_steps = 2\ntest = "node --test"\n'
    write("coderetreat.toml", VERSION_1.replace("version = 1", "version = 2") + newer)
    ruleset = Ruleset(("immutable", "no_loops"), True, ("del",))
    assert read_settings(Path()) == Settings(ruleset, ("baby_steps",), 2, "node --test")
