import re
from pathlib import Path

import pytest

from coderetreat.adapters.calls import NothingFoundError, UnfinishedError
from coderetreat.diagnosis.known_bugs import diagnose
from coderetreat.diagnosis.probes import probe_widely
from coderetreat.discovery.tracing import examples
from coderetreat.life.errors import CodeError
from coderetreat.life.rules import CASES, lives
from tool.helpers import write
from tool.in_process import forget
from tool.loading import HELPERS, forgetting_their_modules, loaded  # noqa: F401

_, *DESIGNS = Path(__file__).with_name("designs.txt").read_text(encoding="utf-8").split("\n== ")


def bug_in(solution):
    probes = probe_widely(solution)
    if diagnosis := diagnose(solution, probes):
        return diagnosis.id
    has_the_rule = all(solution.lives(*case) == lives(*case) for case in CASES)
    return None if has_the_rule and all(probe.is_right for probe in probes) else "unknown"


@pytest.mark.parametrize("design", DESIGNS, ids=lambda design: design.partition(":")[0])
def test_a_design_is_called_as_it_is_and_its_adapter_does_the_same(design, monkeypatch):
    if "while True" in design.partition("-- test_")[2]:
        monkeypatch.setattr(examples, "SECONDS", 0.4)
    heading, files = design.split("\n", 1)
    entry, abilities, bug = [*heading.partition(": ")[2].split(" | "), None][:3]
    solution, calling = loaded(files)
    assert (calling.entry, str(calling.abilities)) == (entry, abilities)
    assert (bug_in(solution) if calling.is_sure else "guess") == bug
    if calling.is_sure:
        forget(Path.cwd())
        write("adapter.py", calling.adapter)
        again, by_adapter = loaded()
        assert (by_adapter.abilities, bug_in(again)) == (calling.abilities, bug)


@pytest.mark.parametrize("name", ["next_generation", "tick"])
@pytest.mark.parametrize(
    "body", ["pass", "...", "raise NotImplementedError", "return set()", "return live", "return 0"]
)
def test_a_stub_is_unfinished_and_not_wrong(name, body):
    stub = f"def {name}(live):\n    'To do.'\n    {body}\n"
    with pytest.raises(UnfinishedError, match=f"{name} does not work out a next generation yet"):
        loaded(stub)
    forget(Path.cwd())
    _, calling = loaded(f"FATE\n{stub}")
    assert (calling.entry, calling.unwritten_step) == ("fate", name)


def test_a_right_old_copy_does_not_stand_in_for_a_stub():
    with pytest.raises(UnfinishedError):
        loaded("def tick(live): pass\n-- old_life.py\nCELLS")


def test_with_nothing_to_call_no_representation_is_given_away():
    with pytest.raises(NothingFoundError, match="tried: neighbours") as raised:
        loaded("def neighbours(cell): return []")
    assert not re.search(r"\bset\b|\(x, y\)|rows|grid", str(raised.value))


def test_a_rival_is_named():
    _, calling = loaded("CELLS\n" + HELPERS["ROWS"].replace("on_rows", "step"))
    assert calling.entry == "step"
    assert "on_cells" in calling.notes[0]


def test_a_right_rule_is_no_pass_while_the_step_cannot_be_imported():
    with pytest.raises(CodeError, match=r"world\.py:1"):
        loaded("FATE\n-- world.py\ndef tick(live:\n")


def test_entry_takes_a_method_and_makes_a_guess_sure():
    source = """
class Grid:
    def __init__(self, rows): self.rows = rows
    def evolve(self):
        places = range(len(self.rows) + 1)
        return Grid([[self.rows[r][c] for c in range(len(self.rows[0]))] for r in places])
"""
    assert not loaded(source)[1].is_sure
    solution, calling = loaded(entry="life:Grid.evolve")
    assert (calling.is_sure, bug_in(solution)) == (True, "reads-past-the-edge")


def test_half_an_adapter_is_told_what_it_lacks():
    with pytest.raises(CodeError, match="has no read"):
        loaded("-- adapter.py\ndef build(live): ...\ndef step(world): ...")
