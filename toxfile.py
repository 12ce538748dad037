"""Gives each package under katas/ a tox environment, which bare `tox` runs."""

from pathlib import Path

from tox.config.loader.memory import MemoryLoader
from tox.config.sets import ConfigSet
from tox.config.types import EnvList
from tox.plugin import impl
from tox.report import HandledError

AFTER_THE_KATAS = ["replay", "tool", "lint"]
ONLY_IF_ASKED = ["carry", "bench", "mutants"]


@impl
def tox_add_core_config(core_conf: ConfigSet) -> None:
    modules = sorted(Path(__file__).parent.glob("katas/*/__init__.py"))
    katas = [module.parent.name for module in modules if "." not in module.parent.name]
    for name in katas:
        if name in AFTER_THE_KATAS + ONLY_IF_ASKED:
            raise HandledError(f"Rename katas/{name}: tox has an environment of that name.")
    core_conf.loaders.insert(0, MemoryLoader(env_list=EnvList(katas + AFTER_THE_KATAS)))
