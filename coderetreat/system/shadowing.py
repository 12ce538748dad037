"""Letting a pair's modules win over ours and the standard library's, as in a fresh Python."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

OUR_PACKAGES = ("coderetreat", "katas")


@contextmanager
def first_on_path(folders: list[Path]) -> Iterator[None]:
    """Inside this block, a module in these folders, such as queue.py, wins over any other."""
    ours = unload_namesakes(folders)
    search_path = sys.path.copy()
    sys.path[:0] = map(str, folders)
    try:
        yield
    finally:
        sys.path[:] = dict.fromkeys(search_path + sys.path)
        sys.modules.update(ours)


def unload_namesakes(folders: list[Path]) -> dict[str, ModuleType]:
    """Removes from `sys.modules` whatever a module in these folders would hide, and returns it."""
    paths = [path for folder in folders for path in folder.iterdir()]
    # A package of theirs may have no __init__.py. Ours has one, and so would win.
    bare = [
        path
        for path in paths
        if path.name in OUR_PACKAGES and any(path.glob("*.py")) and not _is_module(path)
    ]
    names = {path.stem for path in [*filter(_is_module, paths), *bare]}
    names -= {"__main__", *sys.builtin_module_names}
    unloaded = {
        name: sys.modules.pop(name) for name in list(sys.modules) if name.split(".")[0] in names
    }
    for path in bare:
        sys.modules[path.name] = ModuleType(path.name)
        sys.modules[path.name].__path__ = [str(path)]
    return unloaded


def _is_module(path: Path) -> bool:
    try:
        return path.suffix == ".py" or (path / "__init__.py").exists()
    except OSError:
        return False
