"""A session as one zip file: writing it with `share`, and opening any zip of a session."""

import json
import re
import shutil
import stat
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from coderetreat.session import settings
from coderetreat.session.session_marker import MARK
from coderetreat.session.story import HIDDEN, Files, Record
from coderetreat.sources.listing import PairFile, pair_files
from coderetreat.system.errors import InputError
from coderetreat.system.files import is_link, leads_out, replacing

SIGNATURE = b"coderetreat share, version 1"  # the zip's comment
MOST_FILES, MOST_BYTES = 20_000, 300_000_000
BUILD_SCRIPT = re.compile(r".*\.(config|conf)\.\w+|setup\.py|build\.sbt")
NEEDED_BY_CHECK = re.compile(r"tsconfig.*\.json|go\.mod|Cargo\.toml")
DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def share(folder: Path, archive: Path) -> list[str]:
    """Writes the archive, and gives the names of the pair's files in it."""
    if is_link(archive) or (archive.exists() and not _is_ours(archive)):
        raise InputError(f"{archive} is not from `share`, so it is left alone. Give another NAME.")
    files = [file for file in pair_files(folder) if not is_link(file.path)]
    names = [file.name for file in files if _is_shared(file.name, folder)]
    with TemporaryDirectory() as scratch:
        stage = Path(scratch)
        _copy_the_story(Record(folder), Record(stage), names)
        for name in (*map(Path, names), MARK, settings.OWN_CARDS):
            if (folder / name).is_file() and not leads_out(folder / name, folder):
                (stage / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(folder / name, stage / name)
        if PairFile(folder / "package.json", "package.json") in files:
            _copy_the_module_type(folder / "package.json", stage / "package.json")
            names.append("package.json")
        _pack(stage, archive)
    return names


def _pack(folder: Path, archive: Path) -> None:
    with replacing(archive) as stream, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as opened:
        opened.comment = SIGNATURE
        for path in sorted(filter(Path.is_file, folder.rglob("*"))):
            opened.write(path, path.relative_to(folder))


def _is_shared(name: str, folder: Path) -> bool:
    """Any other build file may hold a password."""
    file = PairFile(folder / name, name)
    if name == settings.FILE or NEEDED_BY_CHECK.fullmatch(file.path.name):
        return True
    return file.is_source and not BUILD_SCRIPT.fullmatch(file.path.name)


def _copy_the_module_type(package: Path, copy: Path) -> None:
    """Node needs this much of a package.json to load their code."""
    try:
        whole = json.loads(PairFile(package, package.name).text())
        kept = {key: whole[key] for key in ("type", "imports") if key in whole}
    except (ValueError, TypeError):
        kept = {}
    copy.write_text(json.dumps(kept), encoding="utf-8")


def _copy_the_story(theirs: Record, copy: Record, shared: list[str]) -> None:
    def copied(files: Files) -> Files:
        kept: Files = {}
        for name, digest in files.items():
            is_gone = not (theirs.folder / name).exists()
            if name in shared or (is_gone and _is_shared(name, theirs.folder)):
                content = theirs.content(digest)
                kept[name] = None if content is None else copy.store(content)
        return kept

    if is_link(theirs.folder / HIDDEN):
        return
    has_a_command = bool(settings.settings_despite_errors(theirs.folder).test)
    for run in theirs.runs():
        why = None if run.command or has_a_command else run.why  # a build tool echoes its file
        bare = replace(run, build_files=None, executables=[], left_out=None, command=None, why=why)
        copy.add(replace(bare, files=copied(run.files)))
    if twist := theirs.twist():
        copy.set_twist(replace(twist, files=copied(twist.files)))


def _is_ours(archive: Path) -> bool:
    try:
        with zipfile.ZipFile(archive) as opened:
            return opened.comment == SIGNATURE
    except DAMAGED:
        return False


def unpack(archive: Path, folder: Path) -> None:
    """Any link in the archive is left out."""
    try:
        with zipfile.ZipFile(archive) as opened:
            entries = opened.infolist()
            _require_it_to_be_safe(archive, entries)
            for entry in entries:
                entry.filename = entry.filename.replace("\\", "/")  # as some Windows tools write it
                mode = entry.external_attr >> 16
                if not stat.S_ISLNK(mode):
                    path = Path(opened.extract(entry, folder))
                    path.chmod(path.stat().st_mode | mode & stat.S_IXUSR)
    except InputError:
        raise
    except DAMAGED:
        raise InputError(f"{archive} is damaged, or has a password. Ask for it again.") from None


def _require_it_to_be_safe(archive: Path, entries: list[zipfile.ZipInfo]) -> None:
    if len(entries) > MOST_FILES or sum(entry.file_size for entry in entries) > MOST_BYTES:
        raise InputError(
            f"{archive} is too large: the limits are {MOST_FILES:,} files and "
            f"{MOST_BYTES // 10**6} MB unpacked. Ask for one that `share` made."
        )
    for entry in entries:
        path = PurePosixPath(entry.filename.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts or re.match("[A-Za-z]:", entry.filename):
            raise InputError(f"{archive} holds a name that climbs out of it: {entry.filename}")
