"""Collects a twist's diff as a test module: the kata's own tests, as the diff leaves them."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from coderetreat.catalogue.kata_diffs import required_answer
from coderetreat.catalogue.kata_solutions import twisted_module


class TwistedTests(pytest.Module):
    def _getobj(self):
        kata, twist = self.path.parents[1].name, self.path.stem
        # The tests go in a real file, so that pytest can explain an assertion that fails.
        folder = TemporaryDirectory(prefix=f"{kata}-{twist}-")
        self.config.add_cleanup(folder.cleanup)
        for name, text in required_answer(kata, twist).after.items():
            Path(folder.name, name).write_text(text, encoding="utf-8")
        package = twisted_module(kata, twist)
        package.__path__ = [folder.name]
        with pytest.MonkeyPatch.context() as patch:  # the tests import the kata by its usual name
            patch.setitem(sys.modules, f"katas.{kata}", package)
            sys.modules.pop(f"katas.{kata}.adapter", None)
            sys.modules.pop(f"{package.__name__}.test_design", None)
            return import_module(f"{package.__name__}.test_design")
