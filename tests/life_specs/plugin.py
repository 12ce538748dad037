"""Gives each spec its `life`: every package in katas/, those that --kata names, or `check`'s.

Load it with `-p life_specs.plugin`. An entry point would load it into everybody's test runs.
"""

from pathlib import Path

import pytest

from coderetreat.catalogue.kata_diffs import required_answer, twist_file
from coderetreat.catalogue.kata_solutions import Kata, TwistedKata, import_katas_from_source
from coderetreat.catalogue.katas import (
    FOLDER,
    constraint_of,
    kata_folder,
    main_answers,
    variant_names,
)
from coderetreat.life.errors import NotApplicableError
from coderetreat.life.rules import GAMES
from coderetreat.system.errors import InputError, unknown
from life_specs.twisted_tests import TwistedTests
from life_specs.work_in_progress import ONLY_A_RULE, WorkInProgress, package_of

SPECS = Path(__file__).parent
TWIST_SPECS = SPECS / "twists"
MARKERS = (
    "rule: needs only the rule for one cell",
    "plane: needs the infinite plane",
    "long: takes time, so runs after the quick specs",
    "katas_only: too slow or too much to ask of a pair, so `check` and `compare` deselect it",
)
HANDED_IN = "solution under check"  # a plugin of this name has a `solution` attribute


def pytest_addoption(parser):
    parser.addoption(
        "--kata", action="append", default=[], help="run the specs on this kata and its variants"
    )
    parser.addoption(
        "--twist", action="append", default=[], help="run this twist's specs, in place of Life's"
    )


def pytest_configure(config):
    for marker in MARKERS:
        config.addinivalue_line("markers", marker)
    if not config.pluginmanager.has_plugin(HANDED_IN):
        import_katas_from_source()
        config.pluginmanager.register(WorkInProgress())
    try:
        for name in config.getoption("kata"):
            kata_folder(name)
        for twist in config.getoption("twist"):
            if twist not in GAMES:
                raise unknown("twist", twist, GAMES)
            for name in _answers(config, twist):
                required_answer(name, twist)
    except InputError as error:
        raise pytest.UsageError(str(error)) from None


def pytest_ignore_collect(collection_path, config):
    """pytest does not ask about a path on its command line, so a twist's specs can be named."""
    twists = config.getoption("twist")
    if collection_path == TWIST_SPECS and not twists:
        return True
    if twists and collection_path.suffix == ".py" and _twist_of(collection_path) not in twists:
        return True
    if config.getoption("kata") and collection_path == SPECS.with_name("tool"):
        return True  # they would only be deselected, and they need more libraries
    asked_for = [constraint_of(name) for name in config.getoption("kata")]
    if asked_for and collection_path.parent == FOLDER and collection_path.name not in asked_for:
        return True  # another package may not even import
    return None


def pytest_collect_file(file_path, parent):
    for twist in parent.config.getoption("twist") if file_path.suffix == ".diff" else ():
        if file_path.resolve() in (twist_file(k, twist) for k in _answers(parent.config, twist)):
            return TwistedTests.from_parent(parent, path=file_path)
    return None


def pytest_generate_tests(metafunc):
    config = metafunc.config
    if "life" in metafunc.fixturenames and not config.pluginmanager.has_plugin(HANDED_IN):
        answers = _answers(config, _twist_of(metafunc.definition.path))
        metafunc.parametrize("life", answers, indirect=True)


def pytest_collection_modifyitems(config, items):
    katas, twists = config.getoption("kata"), config.getoption("twist")

    def is_wanted(item):  # asking for a kata is not asking for the tool's tests
        if twists:
            return _twist_of(item.path) in twists or item.path.suffix == ".diff"
        return not katas or "life" in item.fixturenames or package_of(item.path) in katas

    if unwanted := [item for item in items if not is_wanted(item)]:
        config.hook.pytest_deselected(items=unwanted)
        items[:] = filter(is_wanted, items)
    items.sort(
        key=lambda item: (bool(package_of(item.path)), bool(item.get_closest_marker("long")))
    )


def _answers(config, twist):
    """The model answers to run: to Life, or to a twist."""
    named = config.getoption("kata")
    if twist:
        return named or [kata for kata in main_answers() if twist_file(kata, twist)]
    katas = named or main_answers()
    return list(dict.fromkeys(name for kata in katas for name in (kata, *variant_names(kata))))


def _twist_of(path):
    """The twist whose specs are in this file."""
    return path.stem.removeprefix("test_") if path.parent == TWIST_SPECS else None


@pytest.fixture
def life(request):
    handed_in = request.config.pluginmanager.get_plugin(HANDED_IN)
    if handed_in:
        solution = handed_in.solution
    elif twist := _twist_of(request.path):
        solution = TwistedKata(request.param, GAMES[twist])
    else:
        solution = Kata(request.param)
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
        return ONLY_A_RULE
    if solution.abilities.has_edges and spec.get_closest_marker("plane"):
        return "a board with edges is not an infinite plane"
    return None
