"""The packages under katas/: our model answers, and any that the workspace's owner has added.

A variant is another answer beside a kata, named KATA.VARIANT. The first attempt lies among the
katas, but answers no constraint. The kit has none of them.
"""

from functools import cache
from pathlib import Path

from coderetreat.referee.constraints import BUILT_IN, display_name
from coderetreat.system.errors import InputError, unknown
from coderetreat.system.invocation import workspace

FOLDER = workspace() / "katas"
VARIANTS = "variants"
FIRST_ATTEMPT = "first_attempt"
MODEL_ANSWERS = (FIRST_ATTEMPT, *BUILT_IN)
ABSENT = (
    "This kit holds no model answers, so that it spoils no session. Your facilitator can show them."
)


def main_answers() -> list[str]:
    """The first attempt, and then the katas."""
    return [name for name in answer_names() if not is_variant(name)]


def kata_names() -> list[str]:
    return [name for name in main_answers() if name != FIRST_ATTEMPT]


def variant_names(kata: str) -> list[str]:
    """Full names, such as polymorphic.branchless. A variant has none of its own."""
    return [name for name in answer_names() if name.startswith(f"{kata}.")]


def answer_names() -> list[str]:
    """Each main answer, followed by its variants."""
    return sorted(_names_on_disk(), key=lambda name: (name != FIRST_ATTEMPT, name.split(".")))


@cache
def _names_on_disk() -> list[str]:
    names = []
    for module in FOLDER.glob("*/__init__.py"):
        kata = module.parent
        if "." not in kata.name:  # which Python could not import
            stems = [variant.stem for variant in kata.glob(f"{VARIANTS}/[!_.]*.py")]
            names.append(kata.name)
            names += [f"{kata.name}.{stem}" for stem in stems if not stem.startswith("test_")]
    return names


def constraint_of(name: str) -> str:
    return name.partition(".")[0]


def alias_of(name: str) -> str:
    constraint, dot, variant = name.partition(".")
    return display_name(constraint) + dot + variant


def is_variant(name: str) -> bool:
    return "." in name


def is_a_model_answer(name: str | None) -> bool:
    """Whether it is in a package of ours, and not in one that the owner added."""
    return name is not None and constraint_of(name) in MODEL_ANSWERS


def kata_folder(name: str) -> Path:
    """The folder of a kata or, for a variant, of the kata that it belongs to."""
    known = answer_names()
    if not known:
        raise InputError(ABSENT)
    if name not in known:
        raise unknown("kata", name, known if is_variant(name) else main_answers())
    return FOLDER / constraint_of(name)


def answer_file(name: str) -> Path:
    variant = name.partition(".")[2]
    return kata_folder(name) / (f"{VARIANTS}/{variant}.py" if variant else "__init__.py")


def module_name(name: str) -> str:
    file = answer_file(name).relative_to(FOLDER.parent).with_suffix("")
    return ".".join(file.parts).removesuffix(".__init__")
