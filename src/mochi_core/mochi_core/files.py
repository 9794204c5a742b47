"""Reading YAML and JSON into checked types, and writing files without losing the old one."""

import os
import re
from pathlib import Path
from typing import Annotated, Any, TypeVar

import pydantic
import yaml

from mochi_core.errors import InputError, choices_hint

MAX_FILE_BYTES = 1_000_000
MAX_NESTING = 16

Positive = Annotated[float, pydantic.Field(gt=0)]
NonNegative = Annotated[float, pydantic.Field(ge=0)]
Fraction = Annotated[float, pydantic.Field(ge=0, le=1)]


def _ordered(bounds: tuple[float, float]) -> tuple[float, float]:
    if bounds[0] > bounds[1]:
        raise ValueError("the lower bound must come first")
    return bounds


Range = Annotated[tuple[float, float], pydantic.AfterValidator(_ordered)]


class Section(pydantic.BaseModel):
    """A mapping in a file: immutable, finite, and with no keys but its fields."""

    model_config = pydantic.ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    @pydantic.model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown key '{key}'; {choices_hint(str(key), cls.model_fields)}")
        return given


SectionT = TypeVar("SectionT", bound=Section)


class _Loader(yaml.SafeLoader):
    """Refuses what PyYAML would let pass: a repeated key, and nesting or aliases without end."""

    _depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):
            raise ValueError(f"line {self.line + 1}: aliases (*name) are not supported")
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise ValueError(f"nested more than {MAX_NESTING} deep")
        node = super().compose_node(parent, index)
        self._depth -= 1
        return node

    def construct_tuple(self, node: Any) -> tuple:
        return tuple(self.construct_sequence(node, deep=True))

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if str(key.value) in seen:
                raise ValueError(f"line {key.start_mark.line + 1}: the key '{key.value}' is repeated")
            seen.add(str(key.value))
        return super().construct_mapping(node, deep)


# Sections are immutable, so their sequences are tuples.
_Loader.add_constructor("tag:yaml.org,2002:seq", _Loader.construct_tuple)
# YAML 1.1 reads 1e-3 as text; people and JSON mean a number.
_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"^[-+]?(\d+\.?\d*|\.\d+)[eE][-+]?\d+$"), list("-+0123456789.")
)


def read_bytes(path: Path, max_bytes: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(max_bytes + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(content) > max_bytes:
        raise InputError(f"{path}: larger than the limit of {max_bytes:,} bytes")
    return content


def parse(kind: type[SectionT], content: bytes | str, source: object) -> SectionT:
    """Check YAML or JSON against `kind`. Errors start with `source` and name the key."""
    try:
        document = yaml.load(content, _Loader)
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{source}: {' '.join(str(error).split())}") from None
    if not isinstance(document, dict):
        raise InputError(f"{source}: expected keys and values, such as 'format: 1'")
    return check(kind, document, source)


def check(kind: type[SectionT], document: dict[str, Any], source: object, *, strict: bool = True) -> SectionT:
    """Strictly, an integer still fills a float, but `yes` is no number. Loosely, text fills either."""
    try:
        return kind.model_validate(document, strict=strict)
    except pydantic.ValidationError as error:
        raise InputError(f"{source}: " + "; ".join(map(_describe, error.errors()[:5]))) from None


def _describe(problem: Any) -> str:
    key = ".".join(map(str, problem["loc"]))
    message = problem["msg"].removeprefix("Value error, ")
    if key == "format" and problem["type"] == "literal_error":
        message = f"this release reads format {problem['ctx']['expected']}"
    if isinstance(problem["input"], str | int | float):
        message += f" (got {problem['input']!r})"
    return f"{key}: {message}" if key else message


def load(kind: type[SectionT], path: Path) -> SectionT:
    return parse(kind, read_bytes(path), path)


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make the folder {path}: {error.strerror}") from None
    if not os.access(path, os.W_OK):
        raise InputError(f"cannot write in {path}: permission denied")


def write_atomically(path: Path, content: bytes | str) -> None:
    """Leave either the old file or the whole new one, whenever the process dies."""
    make_folder(path.parent)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with partial.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        if partial.exists():
            partial.unlink()
        raise InputError(f"cannot write {path}: {error.strerror}") from None
