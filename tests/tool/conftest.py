import asyncio
import gc
import os
import shutil
import signal
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

import pytest

from answer_checks import OURS
from coderetreat.catalogue import katas
from tool.helpers import ROOT

# A plain install can run the shared suite, but lacks what these tests need.
MISSING = [name for name in ("hypothesis", "numpy", "PIL") if not find_spec(name)]
if MISSING:
    collect_ignore_glob = ["test_*.py"]
else:
    from hypothesis import settings

    settings.register_profile(
        "seeded", derandomize=True, deadline=None, database=None, max_examples=60
    )
    settings.load_profile("seeded")

gc.set_threshold(20_000)  # at Python's default, collecting takes seconds

# A job in the background ignores Ctrl-C, and so would every command that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The first four cost time at each page load. This list replaces Playwright's own, so the rest
# repeats what keeps Chromium from dropping early input or using the network.
UNWANTED_FEATURES = (
    "SpareRendererForSitePerProcess,WebUIOmniboxPopup,WebUIOmniboxAimPopup,RenderDocument,"
    "PaintHolding,HttpsUpgrades,MediaRouter,DialMediaRouteProvider,OptimizationHints,Translate,"
    "NetworkTimeServiceQuerying,AimEnabled,LensOverlay,HttpsFirstBalancedModeAutoEnable"
)


@pytest.fixture(autouse=True, scope="module")
def with_only_our_katas():
    """What else lies in katas/ is the owner's, and may be anything."""
    with patch.object(katas, "_names_on_disk", lambda: OURS):
        yield


def pytest_collection_modifyitems(items):
    """Files that use the browser go first, so that few of xdist's workers have to start one."""
    with_a_browser = {item.path for item in items if "browser" in getattr(item, "fixturenames", ())}
    items.sort(key=lambda item: item.path not in with_a_browser)


def pytest_runtest_logfinish():
    """Each test leaves objects behind, which the collector would spend seconds searching again."""
    gc.freeze()


def pytest_terminal_summary(terminalreporter):
    if MISSING:
        terminalreporter.write_line(f"The tool's tests need {', '.join(MISSING)}: run tox -e tool")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cache = f"{tmp_path}-cache"
    monkeypatch.setenv("XDG_CACHE_HOME", cache)
    monkeypatch.setenv("LOCALAPPDATA", cache)


@pytest.fixture
def in_a_clone(in_an_empty_folder):
    """A copy of the checkout to spoil, with our katas and no others."""
    shutil.copytree(ROOT / "coderetreat", "coderetreat")  # with its bytecode, as no test edits it
    ours = (f"katas/{name}" for name in katas.MODEL_ANSWERS)
    for folder in (*ours, "tests/life_specs", "tests/answer_checks"):
        shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
    for variant in Path("katas").glob("*/variants/*.py"):
        if f"{variant.parts[1]}.{variant.stem}" not in OURS:
            variant.unlink()
    for file in ("pyproject.toml", "katas/__init__.py", "katas/twists.md"):
        shutil.copy(ROOT / file, file)


@pytest.fixture(scope="session")
def chromium():
    """One tab, because opening another takes longer than most tests do, and its event loop."""
    path = os.environ.get("CHROMIUM") or shutil.which("chromium")
    if not path:
        pytest.skip("no browser: put chromium on PATH, or its path in CHROMIUM")
    playwright = pytest.importorskip("playwright.sync_api")
    flags = ["--disable-gpu", "--disable-software-rasterizer"]
    flags += [f"--disable-features={UNWANTED_FEATURES}"]
    with playwright.sync_playwright() as driver:
        tab = driver.chromium.launch(executable_path=path, args=flags).new_page()
        loop = asyncio.get_running_loop()
        yield tab, loop
        asyncio._set_running_loop(loop)


@pytest.fixture
def browser(chromium):
    """Playwright leaves its loop marked as running, which would break a later `asyncio.run`."""
    tab, loop = chromium
    asyncio._set_running_loop(loop)
    yield tab
    asyncio._set_running_loop(None)
