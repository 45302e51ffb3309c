"""TOML files: the games' own, read into typed records, and those that people write."""

import re
import sys
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar

import msgspec

from tablewright.engine.game import Rule
from tablewright.engine.refusals import Illegal

T = TypeVar("T")


def read_data(module: str, name: str, shape: type[T]) -> T:
    """Read `data/<name>` from the package that holds `module`."""
    text = (files(module.rpartition(".")[0]) / "data" / name).read_text(encoding="utf-8")
    return msgspec.convert(own_toml(text), shape)


def own_toml(text: str) -> dict[str, Any]:
    """A game's own data. Its equal strings become one object, with which looking things up is quicker."""

    def interned(data: Any) -> Any:
        if isinstance(data, dict):
            return {sys.intern(key): interned(value) for key, value in data.items()}
        return list(map(interned, data)) if isinstance(data, list) else sys.intern(data) if type(data) is str else data

    found: dict[str, Any] = interned(tomllib.loads(text))
    return found


@cache
def read_rules(module: str) -> dict[str, Rule]:
    """The answers to "why?", from `data/rules.toml`."""
    return read_data(module, "rules.toml", dict[str, Rule])


def text_of(file: str, data: bytes | str) -> str:
    """Text in any of the encodings that editors and spreadsheets save, with plain line ends."""
    wide = data[:2] in (b"\xff\xfe", b"\xfe\xff")
    for encoding in ("utf-16",) if wide else ("utf-8", "cp1252"):
        try:
            text = data if isinstance(data, str) else data.decode(encoding)
        except UnicodeError:
            continue
        if not re.search("[\x00-\x08\x0e-\x19\x1b-\x1f\ud800-\udfff]", text):
            return re.sub(r"\r\n?", "\n", text).removeprefix("\ufeff").rstrip("\x1a")
    raise Illegal(f"{file} is not a text file.")


def pasted(file: str, data: bytes | str) -> str:
    """Text that may have come from a chat or a web page, without their fences and no-break spaces."""
    return re.sub(r"(?m)^```\w*[ \t]*$", "", text_of(file, data).replace("\xa0", " "))


def read_toml(file: str, data: bytes | str) -> dict[str, Any]:
    text = pasted(file, data)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Illegal(f"{file} is not TOML: {error}.") from error
