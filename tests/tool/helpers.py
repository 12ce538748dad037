import io
import json
import os
import subprocess
import sys
import textwrap
from contextlib import chdir, contextmanager
from pathlib import Path
from unittest.mock import patch

import pytest

from coderetreat.cli import main
from tool.in_process import InThisProcess

ROOT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-m", "coderetreat"]


def environment(**extra):
    return os.environ | {"PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8"} | extra


def run(*arguments, status=0, command=None, stdin="", cwd=None, env=None, children=False):
    """Runs the tool as a user would. No command may ever end in a traceback.

    It runs in this process, unless a command or an environment is given. So does the code that it
    checks or watches, unless `children` is true. Use those only where the process is the point.
    """
    words = list(map(str, arguments))
    if command or env:
        done = subprocess.run(
            [*(command or COMMAND), *words],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            cwd=cwd,
            env=env or environment(),
            timeout=240,
        )
    else:
        done = run_here(words, stdin, cwd, children)
    assert "Traceback" not in done.stdout + done.stderr, done.stderr
    assert done.returncode == status, done.stdout + done.stderr
    return done


def run_here(words, stdin="", cwd=None, children=False):
    streams = {
        name: io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8", write_through=True)
        for name, text in {"stdin": stdin, "stdout": "", "stderr": ""}.items()
    }
    argv = [str(ROOT / "coderetreat/__main__.py"), *words]
    with (
        chdir(cwd or "."),
        patch.multiple(sys, argv=argv, **streams),
        patch("signal.signal"),
        pytest.raises(SystemExit) as ended,
    ):
        main(None if children else InThisProcess())
    out, err = (streams[name].buffer.getvalue().decode() for name in ("stdout", "stderr"))
    out, err = out.replace("\r\n", "\n"), err.replace("\r\n", "\n")
    return subprocess.CompletedProcess(words, ended.value.code or 0, out, err)


def run_json(*arguments, **options):
    return json.loads(run(*arguments, "--json", **options).stdout)


def checked(*arguments, **options):
    [result] = run_json("check", *arguments, **options)
    return result


def write(path, text):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def changed(source, old, new):
    assert old in source
    return source.replace(old, new)


def edit(path, old, new):
    write(path, changed(Path(path).read_text(encoding="utf-8"), old, new))


def output_in_the_clone(*arguments, command=COMMAND, status=0):
    env = environment(PYTHONPATH=str(Path("tests").resolve()))
    done = run(*arguments, command=command, env=env, status=status)
    return done.stdout + done.stderr


@contextmanager
def opened(page, path, width=1280, height=720, color_scheme="light"):
    """Shows a file in the shared tab. It may log no error and ask for nothing but itself."""
    trouble, address = [], Path(path).resolve().as_uri()
    listeners = {
        "console": lambda message: trouble.append(message.text),
        "pageerror": lambda error: trouble.append(error),
        "request": lambda request: request.url.startswith(address) or trouble.append(request),
    }
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(media="null", color_scheme=color_scheme)
    for event, listener in listeners.items():
        page.on(event, listener)
    try:
        page.goto(address)
        yield page
    finally:
        page.goto("about:blank")
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
    assert trouble == []


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
