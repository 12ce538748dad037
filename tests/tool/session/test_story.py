import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from coderetreat.referee.ruleset import Ruleset
from coderetreat.session import retrospective
from coderetreat.session.deleting import deletable, delete
from coderetreat.session.recording import Recorder, contents_of
from coderetreat.session.restoring import restore
from coderetreat.session.settings import Settings
from coderetreat.session.starting import start
from coderetreat.session.story import Record, Run
from coderetreat.watch.loop import Countdown, Finished, NotRecorded, Options, Reverted, Watcher
from tool.helpers import run, run_json, write

LOG = Path(".coderetreat/story.jsonl")
PASSES_IF_GREEN = f"\"{sys.executable}\" -c \"exit('green' not in open('life.js').read())\""
needs_links = pytest.mark.skipif(sys.platform == "win32", reason="links need privileges on Windows")

# As version 1 wrote it, with a line that a kill cut short.
DIGEST = "c6d9d3e0e4e2a7d0f6f0b7b1a1a6d3d7c1f1e0a9b8c7d6e5f4a3b2c1d0e9f8a7"
VERSION_1 = f"""\
{{"version": 1, "run": {{"time": 1000.0, "light": "green", "passed": 1, "failed": 0, \
"new_tests": ["test_a"], "remarks": [], "files": {{"life.py": "{DIGEST}"}}, "reverted": false}}}}
{{"version": 1, "run": {{"time": 1001.0, "li
{{"version": 1, "run": {{"time": 1012.5, "light": "red", "passed": null, "failed": null, \
"new_tests": [], "remarks": ["life.py: if"], "files": {{"life.py": null}}, "reverted": false}}}}
{{"version": 1, "reverted": true}}
"""
VERSION_1_WITH_OPTIONAL_KEYS = f"""\
{{"version": 1, "run": {{"time": 1000.0, "light": "red", "passed": 0, "failed": 1, \
"new_tests": [], "remarks": [], "files": {{}}, "reverted": false}}, \
"build_files": {{"gradlew": "{DIGEST}"}}, "executables": ["gradlew"]}}
{{"version": 1, "run": {{"time": 1001.0, "light": "green", "passed": 1, "failed": 0, \
"new_tests": [], "remarks": [], "files": {{}}, "reverted": false}}, \
"build_files": {{}}, "executables": []}}
{{"version": 1, "reverted": true, "number": 1}}
"""
VERSION_1_WITH_WHAT_WAS_LEFT_OUT = """\
{"version": 1, "run": {"time": 1000.0, "light": "green", "passed": 1, "failed": 0, \
"new_tests": [], "remarks": [], "files": {}, "reverted": false}, \
"build_files": {}, "executables": [], "left_out": ["build/rules.py", "node_modules/"]}
"""


def recorded(recorder, light="green"):
    return recorder.add(light, (1, 0), [], contents_of(Path()))


def following(events, kind):
    return next(event for event in events if isinstance(event, kind))


def test_a_story_of_version_1_still_opens():
    write(LOG, VERSION_1)
    keys = ("seconds", "light", "passed", "failed", "new_tests", "reverted")
    values = [(0, "green", 1, 0, ["test_a"], False), (12.5, "red", None, None, [], True)]
    runs = [dict(zip(keys, each, strict=True)) for each in values]
    assert run_json("retro") == {"runs": runs, "twist": None}
    assert "+<" in run("retro").stdout


def test_the_optional_keys_of_version_1_still_open():
    write(LOG, VERSION_1_WITH_OPTIONAL_KEYS)
    first, second = Record(Path()).runs()
    assert (first.build_files, first.executables) == ({"gradlew": DIGEST}, ["gradlew"])
    assert (first.reverted, second.reverted) == (True, False)


def test_what_was_left_out_is_read_beside_a_run_and_inside_it():
    write(LOG, VERSION_1_WITH_WHAT_WAS_LEFT_OUT)
    write("build/rules.py", "N = 3")
    write("node_modules/a/index.js", "")
    recorded(Recorder(Record(Path())))
    frozen, fresh = Record(Path()).runs()
    assert replace(fresh, time=1000.0) == frozen
    assert frozen.left_out == ["build/rules.py", "node_modules/"]


def test_a_newer_story_is_neither_read_nor_written_to():
    write(LOG, '{"version": 2}\n')
    assert "newer" in run("retro", status=2).stderr
    assert recorded(Recorder(Record(Path()))) is None


def test_a_story_cannot_name_a_file_outside_its_folder():
    write(LOG, VERSION_1.replace("life.py", "../life.py"))
    assert Record(Path()).runs() == []


def test_it_carries_on_after_a_kill_and_stores_each_content_once():
    write("test_a.py", "def test_a(): pass")
    write("huge.py", "#" * 1_000_001)
    recorded(Recorder(Record(Path())))
    LOG.write_bytes(LOG.read_bytes() + b'{"version": 1, "ru')
    write("test_b.py", "def test_a(): pass")
    write("test_c.py", "def test_c(): pass")
    recorded(Recorder(Record(Path())))
    assert [run.new_tests for run in Record(Path()).runs()] == [["test_a"], ["test_a", "test_c"]]
    assert len(list(LOG.with_name("files").iterdir())) == 2


def test_the_facts():
    lights = ["red", "amber", "green", "green", "green", "red"]
    runs = [
        Run(10 * n, light, 1, 0, ["t"] * (n == 3), ["if"] * (n in (1, 2, 5)), {"a": str(n)})
        for n, light in enumerate(lights)
    ]
    assert retrospective.longest_red(runs) == (retrospective.Span(1, 3), 20)
    assert retrospective.changes_on_green(runs) == [5]
    assert retrospective.remarks(runs) == [
        ("if", retrospective.Span(2, 4)),
        ("if", retrospective.Span(6, None)),
    ]


def test_a_session_from_start_to_delete():
    run("start", "no_conditionals", "mute", "--dir", ".")
    assert "Mute" in Path("README.md").read_text(encoding="utf-8")
    run("watch", "--once", status=1)
    write("life.py", "N = 3 or 4")
    write("test_life.py", "def test_born(): pass")
    assert "x+" in run("watch", "--once").stdout
    story = run("retro").stdout
    for fact in ("x+", "test_born", "life.py: and-or", "Where did the decisions go?", "misread"):
        assert fact in story
    assert "+N = 3 or 4" in run("retro", "--run", 2).stdout
    assert "no run 3" in run("retro", "--run", 3, status=2).stderr
    assert "x+" in run("delete", stdin="y\n").stdout
    assert list(Path().iterdir()) == []


def test_nothing_is_recorded_or_reverted_outside_a_session():
    write("test_a.py", "def test_a(): pass")
    run("watch", "--once")
    assert not LOG.parent.exists()
    assert "made by `start`" in run("watch", "--baby-steps", status=2).stderr


def test_a_story_that_cannot_be_written_is_said_once():
    start(Path(), Settings(test=PASSES_IF_GREEN))
    write(LOG.with_name("files"), "in the way")
    write("life.js", "green")
    with closing(Watcher(Path(), Options(Ruleset(), PASSES_IF_GREEN)).events()) as events:
        following(events, NotRecorded)
        following(events, Finished)
        write("life.js", "red")
        assert following(events, NotRecorded | Finished).result.light == "red"


def test_a_slow_step_is_thrown_away_and_can_be_had_back_whole():
    start(Path(), Settings(test=PASSES_IF_GREEN))
    write("life.js", "red")
    with closing(
        Watcher(Path(), Options(Ruleset(), PASSES_IF_GREEN, None, 0.005)).events()
    ) as events:
        for text in ("still red", "green"):
            assert isinstance(following(events, Finished | Countdown), Finished)
            write("life.js", text)
        write("old.js", "kept")
        assert following(events, Finished).result.light == "green"
        write("life.js", "too ambitious")
        write("new/idea.js", "also")
        Path("old.js").unlink()
        write("notes.txt", "mine")
        reverted = following(events, Reverted)
        assert following(events, Finished).strip.endswith("+<+")
    assert reverted.files.changed == ["life.js", "new/idea.js", "old.js"]
    assert [file.name for file in contents_of(Path())] == ["life.js", "old.js"]
    run("retro", "--run", reverted.discarded, "--restore")
    assert list(contents_of(Path()).values()) == [b"too ambitious", b"also"]
    assert Path("notes.txt").exists()


def test_what_is_not_in_the_record_is_never_replaced():
    recorder = Recorder(Record(Path()))
    write("a.py", "green")
    green = recorded(recorder)
    write("a.py", "unrecorded")
    write("huge.py", "#" * 1_000_001)
    assert restore(recorder.record, green, recorder.runs).left_alone == ["a.py", "huge.py"]
    assert Path("a.py").read_bytes() == b"unrecorded"


@pytest.mark.parametrize(
    ("hidden", "revealing", "removed"),
    [
        ({"build/rules.py": "N = 3"}, "build/__init__.py", ["build/__init__.py"]),
        ({"rules.py": "N = 3", ".gitignore": "rules.py"}, ".gitignore", []),
        ({"rules.js": "// Code generated. DO NOT EDIT"}, "rules.js", []),
        ({"rules.roc": "n = 3"}, "rules_test.roc", ["rules_test.roc"]),
    ],
)
def test_a_file_that_was_there_but_left_out_is_not_removed(hidden, revealing, removed):
    start(Path(), Settings())
    recorder, name = Recorder(Record(Path())), next(iter(hidden))
    for file, text in hidden.items():
        write(file, text)
    green = recorded(recorder)
    write(revealing, "x = 1")
    recorded(recorder)
    files = restore(recorder.record, green, recorder.runs)
    assert (files.changed, files.not_known_as_new) == (removed, [name])
    assert Path(name).exists()
    run("retro", "--run", 2, "--restore")
    assert Path(revealing).exists()


def test_a_new_file_goes_from_an_empty_folder_but_not_from_one_too_large_to_list():
    recorder = Recorder(Record(Path()))
    Path("src/main/java").mkdir(parents=True)
    for number in range(60):
        write(f"patterns/{number}.rle", "o!")
    green = recorded(recorder)
    write("src/main/java/Life.java", "class Life {}")
    write("patterns/Reader.java", "class Reader {}")
    recorded(recorder)
    files = restore(recorder.record, green, recorder.runs)
    assert files.changed == ["src/main/java/Life.java"]
    assert files.not_known_as_new == ["patterns/Reader.java"]


def test_a_story_that_does_not_say_what_was_left_out_has_nothing_removed():
    start(Path(), Settings(test="any"))
    write(LOG, VERSION_1_WITH_OPTIONAL_KEYS)
    write("extra.js", "x")
    recorded(Recorder(Record(Path())))
    said = run("retro", "--run", 2, "--restore").stdout
    assert "may have been there at run 2: extra.js" in said
    assert Path("extra.js").exists()


LIVE = "class TestLive:\n  def test_three(self): pass\n"
DEAD = LIVE.replace("Live", "Dead")
BLOCK = "describe('live', () => it('three', f))\n"


@pytest.mark.parametrize(
    ("before", "after", "new"),
    [
        ({"test_a.py": LIVE}, {"test_a.py": DEAD + LIVE}, ["test_three"]),
        ({"test_a.py": LIVE}, {"test_b.py": LIVE}, ["test_three"]),
        ({"a.test.js": BLOCK}, {"a.test.js": BLOCK + BLOCK.replace("live", "dead")}, ["three"]),
        ({"test_a.py": LIVE}, {"test_a.py": DEAD}, []),
        ({"test_a.py": LIVE}, {"test_a.py": "", "test_b.py": LIVE}, []),
        ({"test_a.py": LIVE}, {"test_a.py": LIVE + "  def test_three(self): pass"}, []),
    ],
)
def test_a_namesake_is_a_new_test_but_one_that_has_moved_is_not(before, after, new):
    for files in (before, after, after):
        for name, text in files.items():
            write(name, text)
        recorded(Recorder(Record(Path())))
    runs = Record(Path()).runs()
    assert [run.new_tests for run in runs[1:]] == [new, []]
    assert retrospective.changes_on_green(runs) == ([] if new else [2])


def test_namesakes_that_an_older_story_listed_once_are_not_new_later():
    record, content = Record(Path()), write("test_a.py", LIVE + DEAD).read_bytes()
    record.add(Run(0, "green", 2, 0, ["test_three"], [], {"test_a.py": record.store(content)}))
    assert recorded(Recorder(record)).new_tests == []


@needs_links
def test_nothing_is_restored_through_a_link(tmp_path_factory):
    recorder, outside = Recorder(Record(Path())), tmp_path_factory.mktemp("outside")
    write("inner/a.py", "green")
    green = recorded(recorder)
    Path("inner").rename(".aside")
    Path("inner").symlink_to(outside)
    assert restore(recorder.record, green, recorder.runs).left_alone == ["inner/a.py"]
    assert list(outside.iterdir()) == []


def test_a_watch_does_not_carry_on_into_the_next_session(monkeypatch):
    # This watch shares our thread, so `delete` would wait in vain for it to stop.
    monkeypatch.setattr("coderetreat.session.deleting.STOP_TIMEOUT", 0.05)
    start(Path(), Settings(test=PASSES_IF_GREEN))
    with closing(Watcher(Path(), Options(Ruleset(), PASSES_IF_GREEN)).events()) as events:
        following(events, Finished)
        delete(deletable(Path()))
        start(Path(), Settings())
        [last] = list(events)
    assert "deleted" in last.result.trouble
    assert Record(Path()).runs() == []


def test_the_starters_test_and_the_talk_before_the_first_test_are_not_the_pairs():
    run("start", "--dir", ".")
    recorder = Recorder(Record(Path()))
    recorded(recorder, "red")
    assert "in the red" not in run("retro").stdout
    write("test_life.py", "def test_lonely(): assert False")
    recorded(recorder, "red")
    recorded(recorder, "green")
    said = run("retro").stdout
    assert "from run 2 until run 3" in said
    assert "test_replace_me" not in said
