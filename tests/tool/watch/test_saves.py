import os
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from coderetreat.referee.judging import Remarks
from coderetreat.referee.ruleset import Ruleset
from coderetreat.session.deleting import deletable, delete
from coderetreat.session.recording import Recorder, contents_of
from coderetreat.session.restoring import restore
from coderetreat.session.settings import Settings
from coderetreat.session.starting import start
from coderetreat.session.story import Record
from coderetreat.watch import loop, saves
from coderetreat.watch.light import Result
from coderetreat.watch.loop import Finished, StoryKeeper
from tool.helpers import write


def watching(monkeypatch, run):
    monkeypatch.setattr(loop.CommandRunner, "run", lambda _, __, is_overtaken: run(is_overtaken))
    return closing(loop.Watcher(Path(), loop.Options(Ruleset(), "fake")).events())


def recorded(recorder):
    return recorder.add("green", (1, 0), [], contents_of(Path()))


def test_a_save_in_each_of_three_runs_never_leaves_green_on_broken_code(monkeypatch):
    monkeypatch.setattr(saves, "RETRIES", (0, 0, 0, 0))
    life, edits = write("life.js", "right"), ["right again", "still right", "broken"]

    def run(_):
        is_right = b"right" in life.read_bytes()
        if edits:
            write(life, edits.pop(0))
        return Result(int(is_right), int(not is_right))

    with watching(monkeypatch, run) as events:
        lights = (each.result.light for each in events if isinstance(each, Finished))
        assert [next(lights), next(lights)] == ["amber", "red"]


def test_delete_stops_a_run_that_keeps_writing(monkeypatch):
    start(Path(), Settings(test="fake"))
    deleting = threading.Thread(target=delete, args=[deletable(Path())])

    def run(is_overtaken):
        deleting.start()
        while not is_overtaken():
            write("target/log.txt", "busy")

    with watching(monkeypatch, run) as events:
        assert list(events)[-1].result.trouble == loop.OVER
    deleting.join()
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("moment", ["before", "after"])
def test_a_save_at_the_moment_of_a_revert_survives(monkeypatch, moment):
    recorder, life = Recorder(Record(Path())), write("life.js", "green")
    green = recorded(recorder)
    write(life, "red")
    recorded(recorder)

    def rename(path, target):
        if moment == "before":
            write(life, "precious")
        os.rename(path, target)  # noqa: PTH104
        if moment == "after":
            write(life, "precious")
        return target

    monkeypatch.setattr(Path, "rename", rename)
    assert restore(recorder.record, green, recorder.runs).left_alone == ["life.js"]
    assert life.read_bytes() == b"precious"


def test_a_revert_restores_names_scripts_and_build_files_and_spares_notes():
    recorder = Recorder(Record(Path()))
    write("Life.java", "class Life {}")
    write("package.json", "{}")
    write("run.sh", "true").chmod(0o755)
    green = recorded(recorder)
    Path("Life.java").rename("aside").rename("life.java")  # Wine ignores a change of case alone
    Path("run.sh").unlink()
    for name in ("package.json", "ideas.org", "notes.rtf", "glider.lif"):
        write(name, "new")
    Path("life.java").chmod(0o444)
    recorded(recorder)
    files = restore(recorder.record, green, Record(Path()).runs())
    assert files.changed == ["Life.java", "life.java", "package.json", "run.sh"]
    assert sys.platform == "win32" or os.access("run.sh", os.X_OK)


def test_with_a_second_watch_a_revert_names_the_run_that_holds_the_step():
    start(Path(), Settings(test="fake"))
    one, other, runs = StoryKeeper(Path()), StoryKeeper(Path()), []
    for text in ("green", "red"):
        write("life.js", text)
        runs += [each.add(Result(1), Remarks(), each.contents()) for each in (one, other)]
    assert one.go_back_to(runs[0]).discarded == 3
    assert [run.reverted for run in Record(Path()).runs()] == [False, False, True, False]
