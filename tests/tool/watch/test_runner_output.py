import json
import re
import sys
from pathlib import Path

import pytest

from coderetreat.system.commands import batch_line, found_on_windows, plain_text
from coderetreat.watch.evidence import gather
from coderetreat.watch.light import result_of, result_of_unfinished
from coderetreat.watch.runner_output import Printed, Tally, patterns_in, with_json
from tool.helpers import run, write

OUTPUTS = Path(__file__).with_name("runner_outputs.txt").read_text(encoding="utf-8")
CASES = dict(re.findall(r"(?ms)^@@@ (.*?)\n(.*?)(?=^@@@ |\Z)", OUTPUTS))
PYTHON = f'"{sys.executable}" -c'
KNOWN_ONLY_BY_COMMAND = {("mocha", "early_exit"): "mocha"}


def light_of(output, status=0, command="make test"):
    evidence = gather(command, output, status, Tally())
    if status is None:
        return result_of_unfinished(evidence, 60)
    return result_of(evidence, has_been_red=True)


@pytest.mark.parametrize("heading", CASES)
def test_real_output(heading):
    runner, case, status, light, *counts = heading.split()
    if case == "watch":
        result = light_of(CASES[heading], None, "npm test -- --watch")
        assert "stays in its own watch mode" in result.trouble
    else:
        command = KNOWN_ONLY_BY_COMMAND.get((runner, case), "make test")
        result = light_of(CASES[heading], int(status), command)
    assert result.light == light
    assert [result.passed, result.failed, result.skipped][: len(counts)] == list(map(int, counts))
    if result.failed:
        assert "stable" in result.output.lower()


@pytest.mark.parametrize(
    "command",
    [
        "./mvnw -q clean test",
        r"C:\tools\mvn.cmd verify",
        "./gradlew :life:test",
        "CI=true npx mocha",
        "node --import tsx --test",
        "bundle exec rspec",
        "python3 -m unittest",
        "java -jar lib/junit-platform-console-standalone-1.9.1.jar --scan-classpath",
        "java org.junit.runner.JUnitCore LifeTest",
        "dotnet test",
        "go test ./...",
        "cargo test",
        "python -m pytest -qq",
    ],
)
def test_a_known_runner_that_prints_nothing_is_amber(command):
    result = light_of("", 0, command)
    assert result.light == "amber"
    assert "gave no count" in result.trouble
    assert light_of("", 1, command).light == "amber"


@pytest.mark.parametrize("echo", ["> life@1.0.0 test\n> tsc && jasmine\n", "$ jasmine\n"])
def test_a_runner_is_known_by_the_script_that_the_package_manager_echoes(echo):
    assert light_of(echo, 0, "npm t").trouble.startswith("jasmine gave no count")


@pytest.mark.parametrize("command", ["npm test", "cargo run", "node test.js", "sh mocha.sh"])
def test_an_unknown_runner_goes_by_its_exit_status(command):
    assert [light_of("", status, command).light for status in (0, 1)] == ["green", "red"]
    assert "exit status is all" in light_of("", 0, command).aside


def test_every_known_runner_must_give_a_count():
    assert light_of("  1 passing (2ms)\n", 0, 'sh -c "mocha; rspec"').trouble.startswith("RSpec")


@pytest.mark.parametrize(
    "line",
    [
        "sh: 1: jest: not found",
        "sh: jest: command not found",
        "'jest' is not recognized as an internal or external command,",
        "make: rspec: No such file or directory",
        "Error: Cannot find module './life'",
        "rubygems.rb:85:in `require': cannot load such file -- life (LoadError)",
        "[ERROR] Plugin " + "a." * 200 + " or one of its dependencies could not be resolved",
    ],
)
def test_what_is_missing_is_amber_with_the_whole_line_that_says_so(line):
    result = light_of(f"before\n{line}\nafter\n", 1)
    assert (result.light, result.output) == ("amber", line)


@pytest.mark.parametrize(
    ("line", "light"),
    [
        ("cell_test.rb:5: syntax error, unexpected `end'", "amber"),
        ("cell_test.rb:2:in `<main>': uninitialized constant Cell (NameError)", "amber"),
        ("cell: not found", "green"),
        ("  1 failing", "green"),
    ],
)
def test_a_script_cannot_hide_an_error_behind_other_tests(line, light):
    passing = "1 runs, 1 assertions, 0 failures, 0 errors, 0 skips"
    assert light_of(f"{line}\n{passing}\n").light == light


@pytest.mark.parametrize(
    ("lines", "passed"),
    [("ok 1 - life.js", 1), ("    1..1\nok 1 - life.js", 2), ("▶ life.js\n✔ life.js (1.2ms)", 2)],
)
def test_node_lists_a_file_only_if_it_reported_no_test(lines, passed):
    assert light_of(f"{lines}\n# pass 2\n").passed == passed


@pytest.mark.parametrize(
    ("output", "status", "light", "counts"),
    [
        ("=== 2 passed, 1 skipped, 1 xfailed, 3 warnings in 0.01s ===", 0, "green", (2, 0, 2)),
        ("1 failed, 12 passed in 61.20s (0:01:01)", 1, "red", (12, 1, 0)),
        ("1 skipped in 0.01s", 0, "amber", (0, 0, 1)),
        ("no tests ran in 0.01s", 5, "amber", (0, 0, 0)),
        ("1 passed, 1 error in 0.01s", 1, "amber", (1, 0, 0)),
        ("!!! _pytest.outcomes.Exit: over !!!\n1 passed in 0.01s", 0, "amber", (1, 0, 0)),
    ],
)
def test_pytest_is_a_known_runner(output, status, light, counts):
    result = light_of(output, status)
    assert (result.light, (result.passed, result.failed, result.skipped)) == (light, counts)


@pytest.mark.parametrize(
    ("output", "words"),
    [
        ("make: 'test' is up to date.\n", ".PHONY"),
        ("make: Nothing to be done for `test'.\n", ".PHONY"),
        ("Assertion failed: born\n", "console.assert"),
    ],
)
def test_a_command_that_has_been_red_can_still_show_that_it_proved_nothing(output, words):
    assert words in light_of(output).trouble


def test_a_go_table_counts_as_its_cases():
    events = [("skip", "TestRules/birth"), ("skip", "TestRules/death"), ("pass", "TestRules")]
    output = "".join(json.dumps({"Action": did, "Test": test}) + "\n" for did, test in events)
    result = light_of(output, 0, "go test")
    assert (result.light, result.passed, result.skipped) == ("amber", 0, 2)
    assert with_json("CGO_ENABLED=0 go test ./...") == "CGO_ENABLED=0 go test -json ./..."


def test_a_stack_overflow_shows_their_file_once():
    shown = light_of(CASES["go overflow 2 red"], 2).output
    assert shown.startswith("fatal error: stack overflow\n\t/project/life_test.go:3\n")
    assert shown.count("life_test.go") == 1


@pytest.mark.parametrize("status", [-11, 139, 0xC0000005])
def test_a_crash_is_named(status):
    result = light_of("", status, "cargo test")
    assert result.light == "red"
    assert "segmentation fault" in result.aside


def test_a_forgotten_only_is_mentioned():
    write("life.test.js", "// it.only('dies')\ndescribe('a cell', () => {\n  it.only('is born');")
    text = run("watch", "--once", "--test", f"{PYTHON} pass", status=1).stdout
    assert "life.test.js:3 has it.only" in text


def test_dotnet_is_told_to_speak_english():
    write("Life.cs", "class Life {}")
    command = f"{PYTHON} \"import os; print('in', os.environ['DOTNET_CLI_UI_LANGUAGE'])\""
    assert "in en" in run("watch", "--once", "--test", command, status=1).stdout


def test_no_pattern_has_a_form_that_is_slow_even_on_one_line():
    for pattern in patterns_in():
        assert r"\n" not in pattern
        assert not re.search(r"(?<!\\)\)[*+{]", pattern), "a repeated group can be exponential"
        assert not re.search(r"(\.\*[^|]*){4}", pattern)


@pytest.mark.parametrize("row", ["# . # .", ". O .", "     O", "OO", "ok", "-----", "#" * 5000])
def test_a_flood_of_boards_is_set_aside_and_changes_no_light(row):
    flood = plain_text("".join(f"{row}{'.' * (number % 50)}\n" for number in range(3000)))
    assert not Printed(flood).has([""])
    assert light_of(flood + CASES["node-tap pass 0 green 3 0 0"] + flood).passed == 3


def test_an_endless_drawing_ends_when_time_runs_out():
    write("life.js", "1")
    command = f"{PYTHON} \"while True: print('# . # .\\n' * 1000)\""
    text = run("watch", "--once", "--timeout", 1, "--test", command, status=1).stdout
    assert "Time ran out" in text


def test_variables_and_patterns_in_a_command():
    for name in ("life.c", "._life.c", ".#life.c"):
        write(name, "int n;")
    command = f"A='b c' {PYTHON} \"import os, sys; print(os.environ['A'], sys.argv[1:])\" *.c"
    text = run("watch", "--once", "--test", command, status=1).stdout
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
    assert re.search("toml:5: .*in small letters", run("watch", "--once", status=1).stdout)


def test_code_that_can_exit_is_never_green_under_gradle():
    command = f"{PYTHON} \"print('> Task :test\\n1 test completed, 0 failed')\""
    write("Life.java", "class Life {}")
    run("watch", "--once", "--test", command)
    write("Life.java", "class Life { void end() { System.exit(0); } }")
    assert "Life.java can exit" in run("watch", "--once", "--test", command, status=1).stdout
