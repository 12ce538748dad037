"""`check`, `compare` and `play` on real programs in five languages, and with one's own driver."""

import json
import os
import shutil
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

from coderetreat.drivers.languages import example_driver
from coderetreat.session.changes import change_between
from tool.helpers import changed, checked, environment, run, run_json, write


@dataclass(frozen=True)
class Sample:
    """A right rule in `code`, whose second line is the one that the tests spoil."""

    needs: str
    files: dict
    code: str
    adapter: str
    throw: str
    leave: str
    library: str


JS_GRID = """
const { lives } = require("./life");
exports.nextGen = (grid) => grid.map((row, y) => row.map((alive, x) => {
  let count = 0;
  for (const down of [-1, 0, 1]) for (const right of [-1, 0, 1]) {
    if ((down || right) && grid[y + down]?.[x + right]) count += 1;
  }
  return lives(alive, count);
}));
"""
JS_PLANE = """
const { lives } = require("./life");
exports.nextGeneration = (live) => {
  const counts = new Map(), alive = new Set(live.map(String));
  for (const [x, y] of live) for (const down of [-1, 0, 1]) for (const right of [-1, 0, 1]) {
    const place = String([x + right, y + down]);
    if (down || right) counts.set(place, (counts.get(place) ?? 0) + 1);
  }
  const next = [...counts].filter(([place, count]) => lives(alive.has(place), count));
  return next.map(([place]) => place.split(",").map(Number));
};
"""
RULE = "n == 3 || (alive && n == 2)"
SAMPLES = {
    "JavaScript": Sample(
        "node",
        {"life.js": f"exports.lives = (alive, n) => {{\n  /*!*/ return {RULE};\n}};\n"},
        "life.js",
        "adapter.js|exports.nextState = (alive, n) => require('./life').lives(alive, n);\n",
        'throw new Error("crowded");',
        "process.exit(0);",
        "require('nowhere');",
    ),
    "TypeScript": Sample(
        "tsc",
        {
            "src/life.ts": "export function lives(alive: boolean, n: Count): boolean {\n"
            f"  /*!*/ return {RULE};\n}}\nexport type Count = number;\n"
        },
        "src/life.ts",
        'src/adapter.ts|import { lives, Count } from "./life";\n'
        "export const nextState = (alive: boolean, n: Count) => lives(alive, n);\n",
        'throw new Error("crowded");',
        "(globalThis as any).process.exit(0);",
        "",
    ),
    "Java": Sample(
        "javac",
        {
            "src/main/java/gol/Life.java": "package gol; class Life { static boolean lives(boolean "
            f"alive, int n) {{\n  /*!*/ return {RULE};\n}} }}\n",
            "src/main/java/gol/HalfWritten.java": "package gol; class HalfWritten {",
        },
        "src/main/java/gol/Life.java",
        "src/main/java/gol/Adapter.java|package gol; class Adapter {\n"
        "static boolean nextState(boolean alive, int n) { return Life.lives(alive, n); } }\n",
        'throw new Error("crowded");',
        "System.exit(0);",
        "org.nowhere.Library.use();",
    ),
    "C#": Sample(
        "dotnet",
        {
            "Life/Life.cs": "namespace Gol; class Life { public static bool Lives(bool alive, int "
            f"n) {{\n  /*!*/ return {RULE};\n}} }}\n",
            "Life/Program.cs": 'Console.WriteLine("Press a key"); Console.ReadLine();\n',
            "Life.Tests/LifeTests.cs": "using Xunit; class LifeTests { [Fact] void Dies() {} }\n",
        },
        "Life/Life.cs",
        "Life/Adapter.cs|static class Adapter {\n"
        "static bool NextState(bool alive, int n) => Gol.Life.Lives(alive, n); }\n",
        'throw new Exception("crowded");',
        "Environment.Exit(0);",
        "Nowhere.Library.Use();",
    ),
    "Ruby": Sample(
        "ruby",
        {"lib/life.rb": f"def lives(alive, n)\n  /*!*/ {RULE}\nend\n"},
        "lib/life.rb",
        "adapter.rb|require 'life'\ndef next_state(alive, n) = lives(alive, n)\n",
        "raise 'crowded';",
        "exit!(0);",
        "require 'nowhere';",
    ),
}
every_language = pytest.mark.parametrize("language", SAMPLES)


def pair_in(language, *, inserted="", adapter=None):
    sample = SAMPLES[language]
    if not shutil.which(sample.needs):
        pytest.skip(f"{language} needs {sample.needs} on the path")
    for name, text in sample.files.items():
        write(f"pair/{name}", text.replace("/*!*/", inserted))
    name, _, text = sample.adapter.partition("|")
    write(f"pair/{name}", adapter or text)
    return sample


def when(condition, statement, language):
    return (
        f"if {condition} then {statement} end;"
        if language == "Ruby"
        else f"if ({condition}) {{ {statement} }}"
    )


def check(*arguments, status=1):
    return checked("pair", *arguments, status=status, children=True)


def everything_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


@every_language
def test_a_right_rule_passes_and_the_folder_is_left_as_it_was(language):
    pair_in(language)
    before = everything_in("pair")
    done = run("check", "pair", "--constraint", "no_loops", children=True)
    assert done.stdout.startswith("pair: passed, but only the rule was checked")
    assert ("building" in done.stderr) == (language in ("TypeScript", "Java", "C#"))
    assert everything_in("pair") == before


@every_language
def test_an_exception_names_their_line_and_an_exit_is_blamed_on_its_own_question(language):
    sample = SAMPLES[language]
    spoilt = when("alive && n == 4", sample.throw, language)
    pair_in(language, inserted=spoilt + when("alive && n == 6", sample.leave, language))
    said = run("check", "pair", status=1, children=True).stdout
    assert "a live cell      . . O O ! . ! . .\n    a dead cell      . . . O . . . . ." in said
    assert f"{Path(sample.code).name}:2: " in said
    assert "crowded" in said


@every_language
def test_what_does_not_compile_gets_no_verdict_but_their_line(language):
    sample = pair_in(language, inserted=")(")
    result = check()
    assert (result["verdict"], result["rules"]) == ("error", None)
    assert any(f"{Path(sample.code).name}{line}" in result["error"] for line in (":2", "(2,"))
    assert len(result["error"].splitlines()) <= 6
    assert "coderetreat-" not in result["error"]


@pytest.mark.parametrize("language", ["JavaScript", "Java", "Ruby"])
def test_a_missing_library_gets_no_verdict_but_their_line(language):
    sample = pair_in(language, inserted=SAMPLES[language].library)
    result = check()
    assert result["verdict"] == "error"
    assert f"{Path(sample.code).name}:2" in result["error"]
    assert "nowhere" in result["error"]


@every_language
def test_with_no_adapter_one_is_printed_that_builds_and_does_not_pass(language):
    sample = pair_in(language)
    name = sample.adapter.partition("|")[0]
    Path("pair", name).unlink()
    said = run("check", "pair", status=1).stdout
    place = said.split("Save this as ")[1].split(",")[0]
    write(f"pair/{place}", said.split("again:\n")[1])
    result = check()
    assert result["verdict"] == "error"
    assert f"{Path(name).name}:" in result["error"]
    assert "write this, or delete it" in result["error"]


GRIDS_AND_PLANES = {
    "Java grid": """package gol; class Adapter { static void nextGen(boolean[][] grid) {
        boolean[][] old = grid.clone();
        for (int y = 0; y < old.length; y++) old[y] = old[y].clone();
        for (int y = 0; y < old.length; y++) for (int x = 0; x < old[0].length; x++) { int n = 0;
            for (int v = Math.max(0, y - 1); v < Math.min(old.length, y + 2); v++)
                for (int u = Math.max(0, x - 1); u < Math.min(old[0].length, x + 2); u++)
                    if (old[v][u] && (u != x || v != y)) n++;
            grid[y][x] = Life.lives(old[y][x], n); } } }""",
    "C# plane": """static class Adapter {
        static IEnumerable<(int, int)> NextGeneration(List<(int X, int Y)> live) =>
            from cell in live from x in new[] { -1, 0, 1 } from y in new[] { -1, 0, 1 }
            where x != 0 || y != 0 group cell by (cell.X + x, cell.Y + y) into near
            where Gol.Life.Lives(live.Contains(near.Key), near.Count()) select near.Key; }""",
    "Ruby plane": """require 'life'
        STEPS = [-1, 0, 1].product([-1, 0, 1]) - [[0, 0]]
        def next_generation(live)
          counts = live.flat_map { |x, y| STEPS.map { |u, v| [x + u, y + v] } }.tally
          counts.select { |cell, n| print(cell) || lives(live.include?(cell), n) }.keys
        end""",
    "JavaScript grid": JS_GRID,
    "JavaScript plane": JS_PLANE,
}


@pytest.mark.parametrize("design", GRIDS_AND_PLANES)
def test_a_right_world_passes_and_what_needs_python_is_skipped(design):
    pair_in(design.split()[0], adapter=GRIDS_AND_PLANES[design])
    result = check(status=0)
    assert (result["verdict"], result["calling"]["level"]) == ("passed", "world")
    assert result["passed"] > 60
    assert result["skipped"] >= 1


WRAPPING = changed(
    JS_GRID,
    "grid[y + down]?.[x + right]",
    "grid.at((y + down) % grid.length).at((x + right) % row.length)",
)


@pytest.mark.parametrize(
    ("adapter", "diagnosis"),
    [
        (changed(JS_GRID, "(down || right) && ", ""), "counts-itself"),
        (changed(JS_GRID, "return lives", "return row[x] = lives"), "updates-in-place"),
        (WRAPPING, "wraps-around"),
        (changed(JS_PLANE, "if (down || right)", "if (down)"), "misses-neighbours"),
    ],
    ids=range(4),
)
def test_a_bug_is_named(adapter, diagnosis):
    pair_in("JavaScript", adapter=adapter)
    assert check()["diagnosis"]["id"] == diagnosis


def test_an_answer_that_repeats_a_cell_is_named():
    repeating = changed(JS_PLANE, "return next.map", "return [...next, ...next].map")
    pair_in("JavaScript", adapter=repeating)
    assert check()["diagnosis"]["id"] == "repeats-cells"


@pytest.mark.parametrize(
    ("language", "old", "new", "cause"),
    [
        ("JavaScript", "nextState", "nextstate", "adapter.js is there, but defines none of"),
        ("Java", "nextState", "next", "gol/Adapter.java is there, but defines none of"),
        ("JavaScript", "=> ", "=> void ", "gave undefined for a cell, not true or false"),
        ("Java", "package gol;", "", "gol/Adapter.java must begin with `package gol;`."),
        (
            "Java",
            "boolean alive, int n",
            "int n, boolean alive",
            "Adapter.java must have nextState(boolean alive, int neighbours)",
        ),
        ("C#", "Gol.Life.Lives", "NextState", "ended with a stack overflow"),
    ],
)
def test_a_slip_in_the_adapter_gets_no_verdict_but_its_cause(language, old, new, cause):
    pair_in(language, adapter=changed(SAMPLES[language].adapter.partition("|")[2], old, new))
    result = check()
    assert (result["verdict"], cause in result["error"]) == ("error", True), result["error"]


@pytest.mark.parametrize(("answer", "words"), [("[]", "no cells."), ("[[true]]", "1 row of 1.")])
def test_a_grid_of_the_wrong_size_is_not_called_a_crash(answer, words):
    pair_in("JavaScript", adapter=f"exports.nextGen = () => {answer};")
    said = " ".join(run("check", "pair", status=1, children=True).stdout.split())
    assert f"but returned {words} The smallest world found to get no usable answer" in said
    assert "crash" not in said


def test_a_java_module_may_require_a_test_library():
    pair_in("Java")
    write("pair/src/main/java/module-info.java", "module gol { requires org.junit.jupiter.api; }")
    assert check(status=0)["verdict"] == "passed"


@pytest.mark.parametrize(("language", "boolean"), [("Java", "boolean"), ("C#", "bool")])
def test_the_documented_overload_is_called(language, boolean):
    name = "nextState" if language == "Java" else "NextState"
    before, after = (
        f"static {boolean} {name}({parameters}) {{ return false; }}"
        for parameters in ("int state, int n", "int n")
    )
    opening, method = SAMPLES[language].adapter.partition("|")[2].splitlines()
    pair_in(language, adapter=f"{opening} {before} {method.removesuffix('}')} {after} }}")
    assert check(status=0)["verdict"] == "passed"


def test_settings_for_a_dotnet_test_library_are_dropped_and_their_own_are_kept():
    adapter = SAMPLES["C#"].adapter.partition("|")[2]
    pair_in("C#", adapter=changed(adapter, "Gol.Life.Lives", "Lives"))
    settings = """
        global using Xunit;
        global using Check = NUnit.Framework.Assert;
        global using System.Text;
        global using static Gol.Life;
        [assembly: Parallelize(
            Scope = ExecutionScope.MethodLevel)]
        class Picture { StringBuilder text; }
        """
    write("pair/Life/Settings.cs", settings)
    assert check(status=0)["verdict"] == "passed"


RUBY_GRID = """require 'life'
def around(list, index) = list[[index - 1, 0].max..index + 1]
def next_gen(grid)
  old = grid.map(&:dup)
  near = ->(x, y) { around(old, y).sum { |row| around(row, x).count(true) } }
  new = old.map.with_index do |row, y|
    row.map.with_index { |alive, x| lives(alive, near.(x, y) - (alive ? 1 : 0)) }
  end
  ENDING
end
"""


@pytest.mark.parametrize(
    "ending",
    [
        "(0...grid.size).each { |y| grid[y] = new[y] }",
        "old.each_index { |y| grid[y] = new[y] }",
        "grid.each { |row| row.fill(false) }; new",
    ],
)
def test_ruby_may_answer_in_place_whatever_its_last_expression_is(ending):
    pair_in("Ruby", adapter=changed(RUBY_GRID, "ENDING", ending))
    assert check(status=0)["verdict"] == "passed"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_ruby_has_a_memory_limit_and_reaching_it_is_not_called_wrong():
    pair_in("Ruby", inserted="String.new(capacity: 3 * 1024**3) if n == 5;")
    result = check()
    assert (result["verdict"], "memory" in result["error"]) == ("error", True)


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has no way to find it")
def test_a_detached_child_does_not_outlive_the_command():
    pulse = Path("pulse").absolute()
    beat = f"require('fs').appendFileSync({json.dumps(str(pulse))}, '.')"
    child = f"setInterval(() => {beat}, 20); setTimeout(process.exit, 30000);"
    starting = f"""
        const options = {{ detached: true, stdio: "ignore", cwd: {json.dumps(os.sep)} }};
        require("child_process").spawn(process.execPath, ["-e", {json.dumps(child)}], options);
        while (!require("fs").existsSync({json.dumps(str(pulse))}));
        exports.nextState = require("./life").lives;
        """
    pair_in("JavaScript", adapter=starting)
    assert check(status=0)["verdict"] == "passed"
    time.sleep(0.5)
    beats = pulse.stat().st_size
    time.sleep(0.5)
    assert pulse.stat().st_size == beats


def test_a_library_missing_at_the_start_shows_no_line_of_node():
    pair_in("JavaScript", adapter=f"require('nowhere');{JS_GRID}")
    assert check()["error"].splitlines()[1].strip() == "Error: Cannot find module 'nowhere'"


def test_a_blank_adapter_is_not_put_among_generated_files():
    write("pair/Life/Game.cs", "namespace Gol; class Game {}\n")
    write("pair/Life/Properties/AssemblyInfo.cs", '[assembly: AssemblyTitle("Life")]\n' * 9)
    said = run("check", "pair", status=1).stdout
    assert "Life/Adapter.cs" in said
    assert "using Gol;" in said


def test_a_kit_outside_a_session_says_how_to_check_this_folder(monkeypatch):
    monkeypatch.setattr("coderetreat.cli.options.kata_names", list)
    assert "`check .`" in run("check", status=2).stderr


def test_edges_and_twists():
    pair_in("JavaScript", adapter=WRAPPING)
    assert check("--edges", "wrap", status=0)["verdict"] == "passed"
    assert check("--twist", "wrap_around", status=0)["verdict"] == "passed"
    assert "need Python" in check("--twist", "zombies")["error"]
    write("pair/adapter.js", changed(JS_PLANE, "if (down || right)", "if (down + right)"))
    write("pair/life.js", "exports.lives = (alive, n) => (alive ? n == 3 || n == 4 : n == 2);")
    assert check("--twist", "hexagonal", status=0)["verdict"] == "passed"
    assert "need nextGen," in check("--twist", "wrap_around")["error"]


def test_play_and_the_page_run_their_code():
    pair_in("JavaScript", adapter=JS_PLANE)
    playing = ("play", "glider", "--generations", 8)
    assert run_json(*playing, "--kata", "pair", children=True) == run_json(*playing)
    run("compare", "pair", "--output", "page.html", children=True)
    page = Path("page.html").read_text(encoding="utf-8")
    assert "Its own frames of the r-pentomino" in page
    assert '<h3 class="file">adapter.js' not in page


def test_imports_work_as_they_do_under_a_test_runner():
    pair_in("JavaScript", adapter='import { lives } from "./src";\nexport { lives as nextState };')
    write("pair/src/index.js", 'import rule from "rules";\nexport const lives = rule;\n')
    write("pair/node_modules/rules/index.js", f"module.exports = (alive, n) => {RULE};\n")
    assert check(status=0)["verdict"] == "passed"
    shutil.rmtree("pair/node_modules")
    assert "index.js:1: cannot find rules" in check()["error"]


@pytest.mark.parametrize("body", ["", "console.log('.O.'.repeat(99));"])
def test_a_hang_or_a_flood_never_passes_and_does_not_outlive_the_command(body):
    pulse = Path("pulse").absolute()
    beat = f"require('fs').appendFileSync({json.dumps(str(pulse))}, '.');"
    pair_in("JavaScript", inserted=f"while (n == 5) {{ {beat} {body} }}")
    result = check("--timeout", 3)
    assert (result["verdict"], "time ran out" in result["error"]) == ("error", True)
    time.sleep(0.5)  # the system ends a process soon after it is asked to
    beats = pulse.stat().st_size
    time.sleep(0.5)
    assert pulse.stat().st_size == beats


def test_a_missing_toolchain_spoils_only_its_own_column():
    write("pair/Adapter.java", "class Adapter { static boolean nextState(boolean a, int n) {} }")
    arguments = ("compare", "pair", "live_set", "--output", "page.html")
    theirs, ours = run_json(*arguments, env=environment(PATH=""), status=1)
    assert (theirs["verdict"], ours["verdict"]) == ("error", "passed")
    assert "javac was not found" in Path("page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("text", "is_an_adapter"),
    [
        ("exports.nextState = (alive) => { if (alive) return false; };\n", True),
        ("// nextState\nexports.plug = (life) => { if (life) return life.nextState(); };\n", False),
    ],
)
def test_an_adapter_is_neither_refereed_nor_counted(text, is_an_adapter):
    write("pair/life.js", "exports.lives = () => true;\n")
    write("pair/src/adapter.js", text)
    run("referee", "pair", "--constraint", "no_conditionals", status=int(not is_an_adapter))
    assert change_between({}, {"src/adapter.js": text}).code_added == int(not is_an_adapter)


@pytest.mark.parametrize(("name", "status"), [("driver.go", 0), ("main.go", 1)])
def test_a_driver_of_their_own_is_left_out_by_the_name_of_its_file(name, status):
    write("pair/life.go", "package life\n")
    write(f"pair/driver/{name}", 'package main\nfunc main() { for { println("@life 1") } }\n')
    run("referee", "pair", "--constraint", "no_loops", status=status)


OWN = f'"{sys.executable}" driver.txt'
DRIVER = """
import sys
open("left-behind", "w").close()
print("hello @life next_state", flush=True)
for asked, line in enumerate(sys.stdin):
    alive, n = map(int, line.split())
    print("@life", int(n == 3 or (alive and n == 2)), flush=True)
"""


@pytest.fixture
def in_lua():
    write("pair/life.lua", "return {}\n")
    write("pair/driver.txt", DRIVER)


def test_a_driver_of_their_own_is_announced_and_runs_in_a_copy(in_lua):
    assert "--adapter COMMAND" in check()["error"]
    assert check("--adapter", OWN, status=0)["verdict"] == "passed"
    write("pair/coderetreat.toml", f"version = 1\nadapter = '{OWN}'\n")
    assert f"about to run its command: {OWN}" in run("compare", "pair", children=True).stderr
    assert run("compare", "pair", "--no-run").stderr == ""
    assert not Path("pair/left-behind").exists()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("for asked", "sys.exit(0)\nfor asked", "ended with exit status 0"),
        ("import sys", "raise SystemExit('no such module')", "no such module"),
        ("next_state", "tick", "this one said 'tick'"),
        ("    alive, n", "    asked < 4 or sys.exit(3)\n    alive, n", "answered for a while"),
        ('"@life", int(', '"@life", "yes" or int(', "answered 'yes', and not 1 or 0"),
        ('"@life", int(', '"@error it threw", int(', "it threw"),
    ],
)
def test_a_driver_that_breaks_the_protocol_gets_no_verdict(in_lua, old, new, cause):
    write("pair/driver.txt", changed(DRIVER, old, new))
    result = check("--adapter", OWN)
    assert (result["verdict"], cause in result["error"]) == ("error", True), result["error"]


@pytest.mark.skipif(not shutil.which("perl"), reason="the example needs perl on the path")
def test_the_driver_that_check_prints_is_whole():
    write("pair/driver.pl", example_driver("Perl").partition("\n\n")[2])
    write("pair/life.pl", "sub will_live { $_[1] == 3 || ($_[0] && $_[1] == 2) } 1;")
    assert check("--adapter", "perl driver.pl", status=0)["verdict"] == "passed"


@pytest.mark.parametrize("file", ["life.go", "Life.kt", "src/lib.rs", "life.hs"])
def test_a_language_with_no_driver_is_shown_the_protocol_and_a_whole_driver(file):
    write(file, "x")
    said = run("check", ".", status=1).stdout
    assert said.count("@life next_state") == 2
    assert "docs/" not in said
