import re
import sys
from pathlib import Path

import pytest

from coderetreat.pair.watching.command_results import result_of, result_of_unfinished
from coderetreat.system.commands import batch_line, found_on_windows
from tool.helpers import run, write

OUTPUTS = Path(__file__).with_name("runner_outputs.txt").read_text(encoding="utf-8")
CASES = dict(re.findall(r"(?ms)^@@@ (.*?)\n(.*?)(?=^@@@ |\Z)", OUTPUTS))
PYTHON = f'"{sys.executable}" -c'


@pytest.mark.parametrize("heading", CASES)
def test_real_output(heading):
    _, case, status, light, *counts = heading.split()
    if case == "watch":
        result = result_of_unfinished("npm test", CASES[heading], 60)
        assert "watch mode" in result.trouble
    else:
        result = result_of(CASES[heading], int(status))
    assert result.light == light
    assert [result.passed, result.failed, result.skipped][: len(counts)] == list(map(int, counts))
    if result.failed:
        assert "stable" in result.output.lower()


@pytest.mark.parametrize("status", [-11, 139, 0xC0000005])
def test_a_crash_is_named(status):
    assert "segmentation fault" in result_of("", status).aside


def test_variables_and_patterns_in_a_command():
    for name in ("life.c", "._life.c", ".#life.c"):
        write(name, "int n;")
    command = f"A='b c' {PYTHON} \"import os, sys; print(os.environ['A'], sys.argv[1:])\" *.c"
    text = run("watch", "--once", "--test", command).stdout
    assert "b c ['life.c']" in text
    assert "exit status is all" in text


def test_windows_takes_each_folder_in_turn_and_quotes_an_ampersand():
    for name in ("shims/python", "shims/python.bat", "system/python.exe"):
        write(name, "")
    found = found_on_windows("python", [Path("shims"), Path("system")], [".exe", ".bat"])
    assert Path(found) == Path("shims/python.bat")
    assert batch_line([r"C:\R&D\t.bat", "-q"]).endswith(r'/c ""C:\R&D\t.bat" -q"')


def test_a_slip_in_the_settings_keeps_the_test_command():
    run("start", "--test", f"{PYTHON} pass", "--dir", ".")
    write("life.js", "1")
    file = Path("coderetreat.toml")
    write(file, file.read_text(encoding="utf-8").replace("false", "True"))
    assert re.search("toml:5: .*in small letters", run("watch", "--once").stdout)
