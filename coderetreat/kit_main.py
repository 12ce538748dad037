"""The kit's __main__.py. Any Python must be able to parse it, so its types are in comments."""

import sys

if sys.version_info < (3, 11):
    sys.exit(
        "coderetreat needs Python 3.11 or newer, but this is Python %d.%d." % sys.version_info[:2]
    )

import atexit
import os
import shutil
import tempfile
import time
import zipfile
from pathlib import Path

ATTEMPTS, PAUSE = 50, 0.1  # five seconds in all


def unpacked(kit, cache):
    # type: (zipfile.ZipFile, Path) -> Path
    """Unpacks beside the final place and renames, so that nobody sees half a kit."""
    home = cache / ("kit-" + kit.read("KIT-ID").decode())
    if is_whole(kit, home):
        return home
    cache.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix="unpacking-", dir=cache))
    try:
        kit.extractall(scratch / "new")
        if home.exists() and not is_whole(kit, home):  # a cache cleaner has been at it
            rename_patiently(home, scratch / "old")
        rename_patiently(scratch / "new", home)
    except OSError:
        if not is_whole(kit, home):  # or else another copy got there first
            raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    return home


def rename_patiently(folder, target):
    # type: (Path, Path) -> None
    """Windows refuses to rename a folder while a virus scanner has one of its files open."""
    for attempt in range(1, ATTEMPTS + 1):
        try:
            folder.rename(target)
            return
        except PermissionError:
            if attempt == ATTEMPTS or target.exists():
                raise
            time.sleep(PAUSE)


def is_whole(kit, home):
    # type: (zipfile.ZipFile, Path) -> bool
    return all(os.path.exists(os.path.join(home, name)) for name in kit.namelist())


def home_of(kit):
    # type: (zipfile.ZipFile) -> Path
    # The same place as coderetreat.system.files.cache_folder, which cannot be imported yet.
    variable = "LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME"
    try:
        return unpacked(
            kit, Path(os.environ.get(variable) or Path.home() / ".cache", "coderetreat")
        )
    except (OSError, RuntimeError):  # no home folder to write in
        scratch = tempfile.mkdtemp(prefix="coderetreat-")
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        return unpacked(kit, Path(scratch))


if __name__ == "__main__":
    try:
        with zipfile.ZipFile(sys.path[0]) as archive:
            sys.path[0] = str(home_of(archive).resolve())
    except (OSError, zipfile.BadZipFile) as error:
        sys.exit("The kit could not be unpacked: %s" % error)

    from coderetreat.cli import main

    main()
