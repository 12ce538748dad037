"""A bug's name, and the message from diagnoses.toml that explains it to the pair."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

WORDING = tomllib.loads(Path(__file__).with_name("diagnoses.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Diagnosis:
    id: str
    message: str


def named(name: str, **details: str) -> Diagnosis:
    return Diagnosis(name, WORDING[name].format(**details))
