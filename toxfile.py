"""Gives each package under katas/ a tox environment, so that a stray one is told where to go."""

from pathlib import Path

from tox.plugin import impl


@impl
def tox_extend_envs() -> list[str]:
    return [module.parent.name for module in Path(__file__).parent.glob("katas/*/__init__.py")]
