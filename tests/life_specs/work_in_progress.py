"""A package under katas/ may crash or never end. It then gets one plain message, and no more."""

from contextlib import contextmanager

import pytest

from coderetreat.catalogue.katas import FOLDER
from coderetreat.life.errors import CodeError, NotApplicableError
from coderetreat.system.children import OutOfTimeError
from coderetreat.system.guards import TimeUp, their_line, time_limit, without_sleep_or_shell

SECONDS, SECONDS_IF_LONG = 10, 120  # of processor time, for one test
ONLY_A_RULE = "a rule for one cell knows nothing of worlds"


def package_of(path):
    """The package under katas/ that holds this file, if one does."""
    return path.relative_to(FOLDER).parts[0] if FOLDER in path.parents else None


class WorkInProgress:
    """A pytest plugin."""

    def __init__(self):
        self._stopped = set()  # answers of which no more can be learnt
        self._wrong = set()  # each answer with a file of specs that it has failed
        self._only_rules = set()

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self, collector):
        """Its own tests import it, which may be where it goes wrong."""
        package = package_of(collector.path)
        if package and isinstance(collector, pytest.Module) and collector.path.suffix == ".py":
            collector.collect = self._guarded(package, SECONDS)(collector.collect)
        return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self, item):
        answer = _answer_under(item)
        if answer in self._stopped or (answer, item.path) in self._wrong:
            pytest.skip(f"{answer} has failed already")
        with self._guarded(answer, SECONDS):
            return (yield)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_call(self, item):
        seconds = SECONDS_IF_LONG if item.get_closest_marker("long") else SECONDS
        with self._guarded(_answer_under(item), seconds):
            return (yield)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item, call):
        if call.excinfo and "life" in getattr(item, "fixturenames", ()):
            if call.excinfo.errisinstance(AssertionError):  # one picture for each file is enough
                self._wrong.add((_answer_under(item), item.path))
            elif str(call.excinfo.value) == ONLY_A_RULE:
                self._only_rules.add(_answer_under(item))

    def pytest_terminal_summary(self, terminalreporter):
        for answer in sorted(self._only_rules):
            terminalreporter.write_line(f"{answer} is only a rule, so only the rule's specs ran.")

    @contextmanager
    def _guarded(self, answer, seconds):
        if answer is None:  # a test of the tool
            yield
            return
        try:
            with without_sleep_or_shell(), time_limit(seconds):
                yield
            return
        except NotApplicableError:
            raise
        except CodeError as error:
            message = str(error)
        except TimeUp as error:
            where = their_line(error.places, FOLDER)
            message = f"After {seconds} seconds: {OutOfTimeError(where, flooded=False)}"
        self._stopped.add(answer)
        raise pytest.fail.Exception(message, pytrace=False) from None


def _answer_under(item):
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    return parameters.get("life") or package_of(item.path)
