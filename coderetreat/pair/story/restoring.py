"""Putting the source files back as they were at some run, without ever losing anything."""

from dataclasses import dataclass, field
from pathlib import Path

from coderetreat.pair.story.record import Record, Run, digest_of
from coderetreat.pair.story.recording import contents_of
from coderetreat.system.errors import InputError
from coderetreat.system.files import is_link, replacing


@dataclass
class Restored:
    changed: list[str] = field(default_factory=list)
    left_alone: list[str] = field(default_factory=list)


def restore(record: Record, run: Run, runs: list[Run]) -> Restored:
    """A file is changed only if one of the runs holds what is in it now."""
    now = {file.name: content for file, content in contents_of(record.folder).items()}
    recorded = {(name, digest) for each in runs for name, digest in each.files.items()}
    outcome = Restored()
    for name in sorted(now.keys() | run.files.keys()):
        content = now.get(name)
        digest = None if content is None else digest_of(content)
        if (name in now) == (name in run.files) and digest == run.files.get(name):
            continue
        path, wanted = record.folder / name, record.content(run.files.get(name))
        is_kept = (name, digest) in recorded and record.content(digest) is not None
        is_safe = (is_kept or not path.exists()) and not _is_through_a_link(path, record.folder)
        is_done = (
            is_safe
            and (wanted is not None or name not in run.files)
            and _put(path, wanted, content)
        )
        (outcome.changed if is_done else outcome.left_alone).append(name)
    return outcome


def _is_through_a_link(path: Path, folder: Path) -> bool:
    inner = path.relative_to(folder)
    return any(is_link(folder / each) for each in (inner, *inner.parents[:-1]))


def _put(path: Path, wanted: bytes | None, expected: bytes | None) -> bool:
    try:
        if expected is not None and path.read_bytes() != expected:  # saved this very moment
            return False
        if wanted is None:
            path.unlink()
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as stream:
                stream.write(wanted)
    except (OSError, InputError):
        return False
    return True
