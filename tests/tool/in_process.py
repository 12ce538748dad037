"""Stand-ins for the tool's child processes, since starting one takes longer than most runs do.

They run the child's own code. They do not guard against a crash, a hang or a change to the disk.
"""

import json
import pdb
import sys
import tempfile
import threading
import unittest.util
from contextlib import chdir, contextmanager, nullcontext
from dataclasses import asdict, replace
from pathlib import Path
from unittest.mock import patch

import pytest

from coderetreat.check.isolation import move_into_a_copy
from coderetreat.check.runner import Runner
from coderetreat.check.spec_process import SpecRun
from coderetreat.check.verdict import Outcome
from coderetreat.discovery.loading import load
from coderetreat.system.guards import OUTPUT, ignore_cached_bytecode
from coderetreat.watch.pytest_process import ResultCollector


class InThisProcess(Runner):
    def run_specs(self, target, options, timeout):
        with loader_in_a_scratch_folder(target, options) as load:
            outcome = SpecRun(options.twist, load, report=lambda outcome: None).run()
        return Outcome.from_json(json.loads(json.dumps(asdict(outcome))))

    def solution(self, target, options, seconds_a_generation):
        with loader_in_a_scratch_folder(target, options) as load:
            solution, calling = load()
        solution.calling = calling
        return nullcontext(solution)

    def their_pytest(self, folder, timeout):
        return RunnerHere()

    def side_by_side(self, job, items):
        return map(job, items)


@contextmanager
def loader_in_a_scratch_folder(target, options):
    path = target.path.resolve()

    def load_it():
        there = path if target.kata else move_into_a_copy(path)[0]
        return load(replace(target, path=there), options)

    with tempfile.TemporaryDirectory() as scratch, putting_everything_back(), chdir(scratch):
        try:
            yield load_it
        finally:
            forget(Path(scratch).name)


class RunnerHere:
    def run(self, folder, is_overtaken):
        with putting_everything_back() as patching, patch.dict(sys.modules), chdir(folder):
            patching.syspath_prepend(folder)
            ignore_cached_bytecode()
            return ResultCollector(folder, report=lambda result: None).run()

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
