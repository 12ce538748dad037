"""The tool on a real pseudo-terminal, a narrow encoding and a closed pipe."""

import os
import select
import signal
import subprocess
import sys
import time

import pytest

from tool.helpers import COMMAND, environment, run, write

needs_a_pty = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pty")


class Terminal:
    def __init__(self, *arguments, **variables):
        self.keyboard, self.device = os.openpty()
        self.process = subprocess.Popen(
            [*COMMAND, *arguments],
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.device),
            env=environment(**{"TERM": "xterm", "NO_COLOR": "", **variables}),
        )

    def until(self, text):
        seen, deadline = b"", time.monotonic() + 30
        while text.encode() not in seen:
            assert time.monotonic() < deadline, seen
            if select.select([self.keyboard], [], [], 0.1)[0]:
                seen += os.read(self.keyboard, 65536)
        return seen

    def press(self, keys):
        os.write(self.keyboard, keys.encode())

    def echoes(self):
        import termios

        return bool(termios.tcgetattr(self.device)[3] & termios.ECHO)


@needs_a_pty
def test_play_offers_the_list_then_pauses_steps_and_quits():
    terminal = Terminal("play", "--fps", "0.01")
    terminal.until("[queen-bee]")
    terminal.press("\n")
    assert "██".encode() in terminal.until("q quits")
    terminal.press(" ")
    terminal.until("Paused")
    terminal.press("nn")
    terminal.until("generation 2,")
    terminal.press("q")
    terminal.until("\x1b[?1049l")
    assert terminal.process.wait(10) == 0


@needs_a_pty
@pytest.mark.parametrize("variables", [{"NO_COLOR": "1"}, {"PYTHONIOENCODING": "cp1252"}])
def test_without_colour_play_is_ascii_and_ctrl_c_restores_the_terminal(variables):
    terminal = Terminal("play", "blinker", "--forever", **variables)
    assert terminal.until("generation 3,").isascii()
    assert not terminal.echoes()
    terminal.process.send_signal(signal.SIGINT)
    terminal.until("\x1b[?25h")
    assert terminal.process.wait(10) == 0
    assert terminal.echoes()


def test_output_survives_a_cp1252_console():
    write("生命/life.py", "def next_state(a, b): raise ValueError('→')")
    text = run("compare", "生命", env=environment(PYTHONIOENCODING="cp1252"), status=1).stdout
    assert r"\u2192" in text


@pytest.mark.parametrize("arguments", ["play glider", "play glider --json", "referee", "--help"])
def test_output_survives_a_closed_pipe(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, *arguments.split()]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, env=environment())
    os.close(writer)
    assert done.stderr == b""


@needs_a_pty
def test_play_can_begin_paused():
    terminal = Terminal("play", "glider", "--paused", "--fps", "100")
    assert b"generation 0," in terminal.until("Paused")
    terminal.press("q")
    assert terminal.process.wait(10) == 0


@needs_a_pty
def test_output_survives_a_closed_standard_output():
    closed = ["sh", "-c", '"$@" >&-', "sh", *COMMAND]
    assert run("play", "glider", command=closed).stderr == ""


@pytest.mark.parametrize("path", [os.defpath, os.environ["PATH"]], ids=["off the path", "as it is"])
def test_the_command_that_is_printed_works_as_printed(path):
    env = environment(PATH=path)
    line = run("start", "--dir", "a b", env=env).stdout.splitlines()[-1]
    done = subprocess.run(f"{line} --once", shell=True, cwd="a b", env=env, capture_output=True)
    assert b"RED" in done.stdout


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "coderetreat"]
    lines = run("--help", command=command).stderr.splitlines()
    imported = {line.split("|")[-1].strip().split(".")[0] for line in lines}
    assert "click" in imported
    assert not imported & {"pytest", "jinja2", "katas"}


@needs_a_pty
def test_watch_gives_hints_and_a_check_at_a_key_and_goes_on_watching():
    run("start", "immutable", "--dir", ".")
    terminal = Terminal("watch")
    terminal.until("h hint, c check, q quit")
    for keys, words in (("h", "hint 1 of 3"), ("h", "hint 2 of 3"), ("c", "unfinished")):
        terminal.press(keys)
        terminal.until(words)
    write("test_life.py", "def test_mine(): assert True")
    terminal.until("GREEN")
    terminal.press("q")
    assert terminal.process.wait(10) == 0
    assert terminal.echoes()


def test_not_refereed_stands_beside_the_light():
    write("life.ts", "cells.push(1);")
    said = run("watch", "--once", "--constraint=immutable", "--test=no-such-runner", status=1)
    assert "not refereed" in said.stdout.splitlines()[0]
