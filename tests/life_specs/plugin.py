"""Gives each spec its `life`: every kata, those named with --kata, or one handed in by `check`.

Load it with `-p life_specs.plugin`. An entry point would load it into everybody's test runs.
"""

import pytest

from coderetreat.catalogue.kata import Kata, kata_folder, kata_names
from coderetreat.life.solution import NotApplicableError
from coderetreat.system.errors import InputError

MARKERS = (
    "rule: needs only the rule for one cell",
    "plane: needs the infinite plane",
    "long: takes time, so runs after the quick specs",
    "katas_only: takes too long for a pair to wait, so `check` and `compare` deselect it",
)
HANDED_IN = "solution under check"  # a plugin of this name has a `solution` attribute


def pytest_addoption(parser):
    parser.addoption("--kata", action="append", default=[], help="run the specs on this kata only")


def pytest_configure(config):
    for marker in MARKERS:
        config.addinivalue_line("markers", marker)
    try:
        for name in config.getoption("kata"):
            kata_folder(name)
    except InputError as error:
        raise pytest.UsageError(str(error)) from None


def pytest_generate_tests(metafunc):
    config = metafunc.config
    if "life" in metafunc.fixturenames and not config.pluginmanager.has_plugin(HANDED_IN):
        metafunc.parametrize("life", config.getoption("kata") or kata_names(), indirect=True)


def pytest_collection_modifyitems(config, items):
    if katas := config.getoption("kata"):  # asking for a kata is not asking for the tool's tests

        def is_wanted(item):
            return "life" in item.fixturenames or _kata_tested_by(item) in katas

        config.hook.pytest_deselected(items=[item for item in items if not is_wanted(item)])
        items[:] = filter(is_wanted, items)
    items.sort(
        key=lambda item: (bool(_kata_tested_by(item)), bool(item.get_closest_marker("long")))
    )


def _kata_tested_by(item):
    return item.path.parent.name if item.path.name == "test_design.py" else None


@pytest.fixture
def life(request):
    handed_in = request.config.pluginmanager.get_plugin(HANDED_IN)
    solution = handed_in.solution if handed_in else Kata(request.param)
    if reason := why_it_does_not_apply(request.node, solution):
        pytest.skip(reason)
    return solution


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    """Only the solution knows whether a board or a pattern fits it."""
    try:
        return (yield)
    except NotApplicableError as error:
        pytest.skip(str(error))


def why_it_does_not_apply(spec, solution):
    if not solution.abilities.has_world and not spec.get_closest_marker("rule"):
        return "a rule for one cell knows nothing of worlds"
    if solution.abilities.has_edges and spec.get_closest_marker("plane"):
        return "a board with edges is not an infinite plane"
    return None
