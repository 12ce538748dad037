"""Where the model answers lie: beside this package, except in the kit, which has none.

A kata is the main answer to a constraint, and has the constraint's name. A variant is another
answer to it, named KATA.VARIANT. The first attempt lies among the katas, but answers no constraint.
"""

from pathlib import Path

from coderetreat.system.errors import InputError, unknown

FOLDER = Path(__file__).resolve().parents[2] / "katas"
VARIANTS = "variants"
FIRST_ATTEMPT = "first_attempt"
ABSENT = (
    "This kit holds no model answers, so that it spoils no session. Your facilitator can show them."
)


def main_answers() -> list[str]:
    """The first attempt, and then the katas."""
    names = [module.parent.name for module in FOLDER.glob("*/__init__.py")]
    return sorted(names, key=lambda name: (name != FIRST_ATTEMPT, name))


def kata_names() -> list[str]:
    return [name for name in main_answers() if name != FIRST_ATTEMPT]


def variant_names(kata: str) -> list[str]:
    """Full names, such as polymorphic.branchless. A variant has none of its own."""
    stems = [module.stem for module in (FOLDER / kata / VARIANTS).glob("[!_.]*.py")]
    return sorted(f"{kata}.{stem}" for stem in stems if not stem.startswith("test_"))


def answer_names() -> list[str]:
    """Each main answer, followed by its variants."""
    return [name for main in main_answers() for name in (main, *variant_names(main))]


def constraint_of(name: str) -> str:
    return name.partition(".")[0]


def is_variant(name: str) -> bool:
    return "." in name


def kata_folder(name: str) -> Path:
    """The folder of a kata or, for a variant, of the kata that it belongs to."""
    if not kata_names():
        raise InputError(ABSENT)
    if name not in answer_names():
        raise unknown("kata", name, answer_names() if is_variant(name) else main_answers())
    return FOLDER / constraint_of(name)


def answer_file(name: str) -> Path:
    variant = name.partition(".")[2]
    return kata_folder(name) / (f"{VARIANTS}/{variant}.py" if variant else "__init__.py")


def module_name(name: str) -> str:
    file = answer_file(name).relative_to(FOLDER.parent).with_suffix("")
    return ".".join(file.parts).removesuffix(".__init__")
