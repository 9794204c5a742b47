"""What the files of every kind of suite share: where they are found, and how they are checked."""

from pathlib import Path
from typing import Annotated

import pydantic

from mochi_core.errors import InputError, choices_hint
from mochi_core.paths import CONFIG_DIR

SUITE_DIR = CONFIG_DIR / "suites"
EpisodeCount = Annotated[int, pydantic.Field(gt=0, le=5000)]


def one_of(choices: dict, what: str) -> pydantic.AfterValidator:
    def check(name: str) -> str:
        if name not in choices:
            raise ValueError(f"unknown {what}; {choices_hint(name, choices)}")
        return name

    return pydantic.AfterValidator(check)


def shipped_suite(name: str) -> Path:
    paths = {path.stem: path for path in SUITE_DIR.glob("*.yaml")}
    if name not in paths:
        raise InputError(f"unknown suite '{name}'; {choices_hint(name, paths)}; or give a .yaml file")
    return paths[name]


def suite_path(name_or_path: str) -> Path:
    is_file = name_or_path.lower().endswith((".yaml", ".yml", ".json"))
    return Path(name_or_path) if is_file else shipped_suite(name_or_path)
