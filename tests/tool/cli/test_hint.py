"""coderetreat hint"""

import pytest

from coderetreat.catalogue.cards import TWIST, cards, cards_of_kind
from coderetreat.catalogue.sessions import session
from coderetreat.referee.constraints import BUILT_IN, NO_CONSTRAINT
from tool.helpers import run


@pytest.mark.parametrize("name", [*BUILT_IN, NO_CONSTRAINT])
def test_a_session_has_three_hints_that_begin_with_a_question(name):
    first, *rest = session(name).hints
    assert first.endswith("?")
    assert len(rest) == 2


def test_hint_needs_a_session():
    assert session("immutable").hints[0] in run("hint", "immutable").stdout
    run("hint", status=2)
    run("hint", "immutable", "--number", 4, status=2)


@pytest.mark.parametrize("twist", cards_of_kind(TWIST))
def test_each_twist_has_three_hints_of_its_own(twist):
    assert run("hint", twist, 3).stdout.startswith(f"{cards()[twist].title}: hint 3 of 3")
