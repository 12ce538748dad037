"""Stand-ins for the tool's child processes, since starting one takes longer than most runs do.

They run the child's own code. They do not guard against a crash, a hang or a change to the disk.
"""

import json
import pdb
import sys
import tempfile
import threading
import unittest.util
from contextlib import chdir, contextmanager
from dataclasses import asdict, replace
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from coderetreat.checking.child_loading import load_in_a_child
from coderetreat.checking.outcome import Outcome
from coderetreat.checking.spec_process import SpecRun
from coderetreat.pair.watching.pytest_process import Tally
from coderetreat.system.guards import OUTPUT, ignore_cached_bytecode


@contextmanager
def without_children():
    with (
        patch("coderetreat.checking.assessing.run_specs", run_specs_here),
        patch("coderetreat.checking.assessing.side_by_side", map),
        patch("coderetreat.pair.watching.loop.PytestRunner", RunnerHere),
    ):
        yield


def run_specs_here(target, options, timeout):
    target = replace(target, path=target.path.resolve())
    with (
        tempfile.TemporaryDirectory() as scratch,
        putting_everything_back(),
        chdir(scratch),
        patch("coderetreat.checking.scratch._guard"),  # an audit hook cannot be taken off again
    ):
        try:
            outcome = SpecRun(
                options.twist,
                lambda: load_in_a_child(SimpleNamespace(), target, options),
                report=lambda outcome: None,
            ).run()
        finally:
            forget(Path(scratch).name)
    return Outcome.from_json(json.loads(json.dumps(asdict(outcome))))


class RunnerHere:
    def __init__(self, timeout):
        pass

    def run(self, folder, is_overtaken):
        with putting_everything_back() as patching, patch.dict(sys.modules), chdir(folder):
            patching.syspath_prepend(folder)
            ignore_cached_bytecode()
            return Tally(folder, report=lambda result: None).run()

    def close(self):
        pass


@contextmanager
def putting_everything_back():
    """A child changes these things freely, because it ends after one run."""
    with pytest.MonkeyPatch.context() as patching:
        for module, names in (
            (sys, "stdout stderr breakpointhook dont_write_bytecode pycache_prefix"),
            (threading, "excepthook"),
            (pdb, "set_trace"),
            (unittest.util, "_MAX_LENGTH"),
        ):
            for name in names.split():
                patching.setattr(module, name, getattr(module, name))
        patching.setattr(sys, "path", sys.path.copy())
        patching.delenv("PYTEST_ADDOPTS", raising=False)
        patching.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        OUTPUT.install()
        OUTPUT.start_counting()
        yield patching


def forget(folder):
    """Unloads every module that was imported from this folder, or from any of this name."""
    for name, module in list(sys.modules.items()):
        if str(folder) in str(vars(module).get("__file__") if module else ""):
            del sys.modules[name]
