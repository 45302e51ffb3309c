"""Games' data files: TOML, read into typed records."""

import tomllib
from importlib.resources import files
from typing import TypeVar

import msgspec

T = TypeVar("T")


def read_data(module: str, name: str, shape: type[T]) -> T:
    """Read `data/<name>` from the package that holds `module`."""
    text = (files(module.rpartition(".")[0]) / "data" / name).read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), shape)
