import os
import sys
from pathlib import Path

import pytest

from coderetreat.session.settings import read_settings
from coderetreat.system import files
from tool.helpers import run, write

NPM = '{"scripts": {"test": "node --test"}}'


def files_in(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_libraries_come_but_history_and_output_do_not_and_the_project_is_never_changed():
    coming = ["src/build/rules.js", "node_modules/left/dist/index.js", "bin/rspec", ".babelrc"]
    staying = [".git/HEAD", "dist/life.js", "target/Life.class", "obj/a", ".venv/pyvenv.cfg"]
    for name in (*coming, *staying, "README.md", "coderetreat.toml"):
        write(f"mine/{name}", "theirs\n")
    write("mine/package.json", NPM)
    before = files_in("mine")
    assert "npm test" in run("start", "no_loops", "--from", "mine").stdout
    ours = {"README.md", "coderetreat.toml", ".coderetreat/made-by-start"}
    assert set(files_in("session-1")) == {*coming, "package.json", "PROJECT.md", *ours}
    run("delete", "session-1", "--yes")
    assert (files_in("mine"), Path("session-1").exists()) == (before, False)


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"pom.xml": "", "mvnw": ""}, "./mvnw test"),
        ({"pom.xml": "", "Makefile": "test:"}, "mvn test"),
        ({"build.gradle.kts": "", "gradlew": ""}, "./gradlew test"),
        ({"build.gradle": ""}, "gradle test"),
        ({"package.json": "\ufeff" + NPM}, "npm test"),
        ({"package.json": "{}", "Makefile": "all test: life\n"}, "make test"),
        ({"package.json": NPM.replace("--test", "test/*.js")}, "node --test test/*.js"),
        ({"package.json": NPM.replace("--test", "--test test/*.js")}, "npm test"),
        ({"Life.sln": ""}, "dotnet test"),
        ({"Life.fsproj": ""}, "dotnet test"),
        ({"Cargo.toml": ""}, "cargo test"),
        ({"go.mod": ""}, "go test ./..."),
        ({"Gemfile": "gem 'rspec'\n", ".rspec": ""}, "bundle exec rspec"),
        ({".rspec": ""}, "rspec"),
        ({"test_life.py": "def test(): pass", "Makefile": "test:"}, None),
    ],
)
def test_the_command_comes_from_the_build_file(files, command):
    for name, text in files.items():
        write(f"mine/{name}", text)
    assert (command or "pytest") in run("start", "--from", "mine").stdout
    assert read_settings(Path("session-1")).test == command
    assert not Path("session-1/life.py").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "no folder nowhere"),
        (["mine"], "Add --test"),
        ([".", "--test", "make"], "copied into itself"),
        (["mine", "--dir", "mine/one", "--test", "make"], "copied into itself"),
        ([Path.home(), "--test", "make"], "home folder"),
        (["large", "--test", "make"], "too large"),
    ],
)
def test_a_refusal_leaves_nothing(arguments, cause, monkeypatch):
    monkeypatch.setattr(files, "MOST_FILES", 3)
    write("mine/package.json", '{"scripts": {"test": "echo Error: no test specified"}}')
    write("mine/Gemfile", "# gem 'rspec'\ngem 'minitest'\n")
    for name in "abcd":
        write(f"large/{name}.c", "")
    before = set(Path().rglob("*"))
    assert cause in run("start", "--from", *arguments, status=2).stderr
    assert set(Path().rglob("*")) == before


def test_a_copy_that_fails_leaves_nothing(monkeypatch):
    write("mine/go.mod", "")
    write("mine/src/life.go", "")
    monkeypatch.setattr(files.shutil, "copy2", lambda *_: os.stat("nowhere"))  # noqa: PTH116
    run("start", "--from", "mine", "--dir", "new/one", status=2)
    assert [path.name for path in Path().iterdir()] == ["mine"]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs links and the execute bit")
def test_a_link_leads_into_the_copy_and_a_wrapper_can_be_run():
    write("mine/gradlew", "#!/bin/sh\n")
    Path("mine/link.java").symlink_to(write("mine/src/Life.java", "theirs").resolve())
    run("start", "--from", "mine")
    write("session-1/link.java", "edited")
    assert (files_in("mine")["src/Life.java"], files_in("session-1")["src/Life.java"]) == (
        b"theirs",
        b"edited",
    )
    assert os.access("session-1/gradlew", os.X_OK)


def test_the_card_names_only_the_rules_that_are_refereed_in_their_language():
    write("mine/life.js", "exports.a = 1;")
    run("start", "no_conditionals", "immutable", "--from", "mine", "--test", "node --test")
    card = Path("session-1/README.md").read_text(encoding="utf-8")
    assert "(`if`)" in card
    assert " check` |" in card
    assert not any(words in card for words in ("(`rebinding`)", "strict", "cannot see"))


def test_a_slip_in_package_json_is_named():
    write("project/package.json", '{"scripts": {"test": "node --test",}}')
    assert "package.json is not valid JSON" in run("start", "--from", "project", status=2).stderr


def test_a_folder_that_is_taken_for_output_is_named():
    for name in ("go.mod", "out/board.go", "scripts/build/all.sh"):
        write(f"mine/{name}", "")
    assert "build output: out/, scripts/build/" in run("start", "--from", "mine").stdout


@pytest.mark.parametrize(
    ("output", "chosen", "other"),
    [("target", "mvn test", "./gradlew test"), ("build", "./gradlew test", "mvn test")],
)
def test_of_two_builds_the_one_that_has_been_run_is_taken(output, chosen, other):
    for name in ("pom.xml", "gradlew", "build.gradle", f"{output}/Life.class"):
        write(f"mine/{name}", "")
    text = run("start", "--from", "mine").stdout
    assert read_settings(Path("session-1")).test == chosen
    assert (text.count("other build"), f'--test "{other}"' in text) == (1, True)
