"""Putting source and build files back as they were at some run, without losing anything."""

import stat
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from coderetreat.session.recording import (
    content_of,
    contents_of,
    is_among,
    is_executable,
    sources_in,
)
from coderetreat.session.story import Files, Record, Run, digest_of
from coderetreat.sources.listing import PairFile
from coderetreat.system.files import hidden_beside, is_link, move_unless_taken


@dataclass
class Restored:
    changed: list[str]
    left_alone: list[str]
    not_known_as_new: list[str]  # and so not removed


def restore(record: Record, run: Run, runs: list[Run]) -> Restored:
    """Puts the files back as they were at `run`.

    A file is left alone unless one of `runs` holds its present content, so nothing is lost.
    A file is removed only if the story shows that it was not on disk at `run`.
    """
    now, then = _present_contents(record.folder, run), _all_files(run)
    doubtful = {name for name in now.keys() - then if not _is_new_since(run, name)}
    recorded = {version for any_run in runs for version in _all_files(any_run).items()}
    changed, left_alone = [], []
    # Removals come first: where names ignore case, life.java is in the way of Life.java.
    for name in [*sorted(now.keys() - then - doubtful), *sorted(then)]:
        path, content = record.folder / name, now.get(name)
        digest = None if content is None else digest_of(content)
        is_a_script = name in run.executables
        is_same = (name in now) == (name in then) and digest == then.get(name)
        if is_same and (digest is None or not is_a_script or is_executable(path)):
            continue
        wanted = record.content(then.get(name))
        is_kept = (name, digest) in recorded and record.content(digest) is not None
        is_safe = (is_kept or not path.exists()) and not _is_through_a_link(path, record.folder)
        is_possible = wanted is not None or name not in then
        if is_safe and is_possible and _put(path, wanted, content, is_a_script):
            changed.append(name)
        else:
            left_alone.append(name)
    return Restored(sorted(changed), sorted(left_alone), sorted(doubtful))


def _present_contents(folder: Path, run: Run) -> dict[str, bytes | None]:
    """The files that a run would record now, and any of `run`'s that it would now leave out."""
    contents = contents_of(folder)
    if run.build_files is None:
        contents = sources_in(contents)
    now = {file.name: content for file, content in contents.items()}
    # Where names ignore case, Life.java seems to exist when only life.java does.
    listed = {name.casefold() for name in now}
    for name in _all_files(run):
        if name.casefold() not in listed and (folder / name).is_file():
            now[name] = content_of(PairFile(folder / name, name))
    return now


def _is_new_since(run: Run, name: str) -> bool:
    return run.left_out is not None and not is_among(name, run.left_out)


def _all_files(run: Run) -> Files:
    return run.files | (run.build_files or {})


def _is_through_a_link(path: Path, folder: Path) -> bool:
    inner = path.relative_to(folder)
    return any(is_link(folder / part) for part in (inner, *inner.parents[:-1]))


def _put(path: Path, wanted: bytes | None, expected: bytes | None, is_a_script: bool) -> bool:
    """Changes a file's content from `expected` to `wanted`, and returns whether it did.

    None means that there is no file. The file is swapped by renaming, never written over, so that a
    save made at the same moment survives.
    """
    draft = hidden_beside(path)
    try:
        if wanted is not None:
            if expected is not None and not path.stat().st_mode & stat.S_IWUSR:
                return False
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(wanted)
            mode = (draft if expected is None else path).stat().st_mode
            with suppress(OSError):  # some drives have no modes
                draft.chmod(mode | 0o111 if is_a_script else mode)
        if expected is None:
            return move_unless_taken(draft, path)
        return _exchange(path, expected, None if wanted is None else draft)
    except OSError:
        return False
    finally:
        with suppress(OSError):
            draft.unlink()


def _exchange(path: Path, expected: bytes, draft: Path | None) -> bool:
    """The old file is moved aside before it is checked, and put back if it has just been saved."""
    aside = path.rename(hidden_beside(path))
    try:
        is_done = aside.read_bytes() == expected and (not draft or move_unless_taken(draft, path))
        if is_done and aside.read_bytes() != expected:  # an editor already had it open
            aside.replace(path)
            return False
    except BaseException:
        move_unless_taken(aside, path)
        raise
    if not is_done:
        move_unless_taken(aside, path)  # fails only if an even later save has taken the name
    with suppress(OSError):  # it has been put back, or Windows will not remove it
        aside.unlink()
    return is_done
