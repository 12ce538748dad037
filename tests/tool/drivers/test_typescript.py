"""TypeScript is compiled as its project would be, by each compiler that .ci/run installs."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tool.helpers import checked, environment, write

pytestmark = pytest.mark.skipif(
    sys.platform == "win32" or not shutil.which("node"), reason="it needs node, and links"
)
TSC = ["typescript@5.2", "typescript@6", "typescript@7"]
every_compiler = pytest.mark.parametrize("compiler", [*TSC, "tsx"])
INSTALL = "npm install --save-dev tsx"
RULE = "export const lives = (alive: boolean, n: number) => n == 3 || (alive && n == 2);\n"


def check(compiler=None, *, status):
    """With nothing on the path but Node, so that no other compiler is found."""
    if compiler:
        libraries = Path(os.environ.get("TYPESCRIPT_COMPILERS", ""), f"with-{compiler}")
        if not libraries.exists():
            pytest.skip(f"TYPESCRIPT_COMPILERS has no {libraries.name}")
        Path("pair/node_modules").symlink_to(libraries / "node_modules")
    Path("bin").mkdir()
    Path("bin/node").symlink_to(shutil.which("node"))
    return checked("pair", env=environment(PATH=str(Path("bin").absolute())), status=status)


def pair(life, *, imported="./life", **options):
    write("pair/life.ts", life)
    write("pair/adapter.ts", f'export {{ lives as nextState }} from "{imported}";\n')
    if options:
        write("pair/tsconfig.json", json.dumps({"compilerOptions": options}))


def node_erases_types():
    asking = ["node", "-p", "typeof require('module').stripTypeScriptTypes"]
    return subprocess.check_output(asking, encoding="utf-8").strip() == "function"


@every_compiler
@pytest.mark.parametrize(
    "tsconfig",
    [
        '{ "extends": "./base.json" } // a comment',
        '{ "files": [], "references": [{ "path": "./base.json" }] }',
    ],
    ids=["extends", "references"],
)
def test_their_tsconfig_decides_when_fields_are_set(compiler, tsconfig):
    life = """
        import { State, Count } from "./index";
        class Cell {
          counts = this.state == State.Alive ? [2, 3] : [3];
          constructor(private state: State) {}
        }
        export const lives = (alive: boolean, n: Count) =>
          new Cell(alive ? State.Alive : State.Dead).counts.includes(n);
        """
    pair(life)
    write("pair/index.ts", 'export { State, Count } from "./state";\n')
    write("pair/state.ts", "export const enum State { Dead, Alive }\nexport type Count = number;")
    write("pair/half-written.ts", "export class {{\n")
    options = {"target": "es2020", "module": "commonjs", "outDir": "dist", "noEmit": True}
    write("pair/base.json", json.dumps({"compilerOptions": options}))
    write("pair/tsconfig.json", tsconfig)
    write("pair/package.json", '{ "type": "module" }')
    assert check(compiler, status=0)["verdict"] == "passed"


@every_compiler
def test_a_set_can_be_spread_whatever_the_target(compiler):
    life = """
        export const lives = (alive: boolean, n: number) =>
          [...new Set(alive ? [2, 3] : [3])].includes(n);
        """
    pair(life, target="es5")
    assert check(compiler, status=0)["verdict"] == "passed"


@every_compiler
def test_a_slip_names_their_line(compiler):
    pair(f"{RULE})(\n")
    assert "life.ts:2" in check(compiler, status=1)["error"]


@every_compiler
def test_a_tsconfig_that_cannot_be_read_gives_no_verdict(compiler):
    pair(RULE)
    write("pair/tsconfig.json", '{ "extends": "./missing.json" }')
    assert "missing.json" in check(compiler, status=1)["error"]


@every_compiler
def test_paths_work_or_are_named_as_the_cause(compiler):
    pair(RULE, imported="@/life", paths={"@/*": ["./*"]})
    result = check(compiler, status=int(compiler in TSC))
    assert compiler not in TSC or ("paths" in result["error"] and INSTALL in result["error"])


@pytest.mark.parametrize("compiler", ["typescript@7", "tsx", None])
@pytest.mark.parametrize("adapter", ["adapter.ts", "adapter.mjs"])
def test_old_output_is_never_checked(compiler, adapter):
    write("pair/life.ts", RULE.replace("n == 2", "n == 1"))
    write("pair/life.js", RULE.replace(": boolean", "").replace(": number", ""))
    write(f"pair/{adapter}", 'export { lives as nextState } from "./life.js";\n')
    runs = compiler or node_erases_types()
    assert check(compiler, status=1)["verdict"] == ("failed" if runs else "error")


@pytest.mark.parametrize("compiler", ["typescript@7", "tsx", None])
def test_javascript_is_not_harmed_by_typescript_that_it_does_not_import(compiler):
    write("pair/types.d.ts", "declare let count: number;\n")
    write("pair/adapter.js", "exports.nextState = (alive, n) => (count = n | alive) == 3;\n")
    assert check(compiler, status=0)["verdict"] == "passed"


def test_with_no_compiler_node_erases_types_if_it_can():
    pair(RULE, imported="./life.ts")
    result = check(status=int(not node_erases_types()))
    assert result["verdict"] == "passed" or INSTALL in result["error"]


@pytest.mark.parametrize(
    "opening",
    ["enum State { Dead }", "class Cell { alive!: boolean }", 'import { Count } from "./count";'],
)
def test_with_no_compiler_what_needs_one_gets_the_command(opening):
    pair(f"{opening}\n{RULE}", target="es2020")
    write("pair/count.ts", "export type Count = number;\n")
    result = check(status=1)
    assert (result["verdict"], INSTALL in result["error"]) == ("error", True)
