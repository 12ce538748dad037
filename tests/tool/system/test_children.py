"""The time limit on a child process."""

from types import SimpleNamespace

import pytest

from coderetreat.system import children
from coderetreat.system.children import OutOfTimeError


def waited_for(uses, monkeypatch):
    """How often a child is asked, if it reports these seconds of processor time in turn."""
    reports, asked = iter(uses), []
    child = SimpleNamespace(
        send=lambda **message: asked.append(message),
        poll=lambda _: {"seconds_used": next(reports), "where": "life.py:1", "flooded": False},
    )
    clock = iter(range(0, 10_000, 100))
    monkeypatch.setattr(children, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    with pytest.raises(OutOfTimeError, match=r"life\.py:1"):
        children.Timeout(child, 30).receive()
    return len(asked)


def test_time_runs_out_when_it_has_been_used_or_the_code_is_idle(monkeypatch):
    assert waited_for([5, 12, 29, 31, 40], monkeypatch) == 4
    assert waited_for([1, 1, 40], monkeypatch) == 2
