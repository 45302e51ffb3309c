"""Reading a TOML pack into entries that remember their lines."""

import re
import tomllib
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from tablewright.content import read_toml
from tablewright.engine.refusals import Illegal, shown
from tablewright.games.knights_and_rifles.catalogue.entry import MOST_ENTRIES, Fault, suggestion

_HEADER = re.compile(r"""\s*\[\[?\s*["']?([\w -]+?)["']?\s*\]""")
_DEEPEST = 12


class Entry(NamedTuple):
    """`lines` are its own, from its header on line `first`."""

    section: str
    figures: dict[str, Any]
    first: int
    lines: list[str]

    def refusal(self, file: str, fault: Fault) -> Illegal:
        key = re.compile(
            rf"""\s*(?:\[+[\w-]+\.)?["']?{re.escape(fault.figure).replace("_", "[_ -]")}\b""", re.IGNORECASE
        )
        offset = next((at for at, line in enumerate(self.lines) if at and fault.figure and key.match(line)), 0)
        name = self.figures.get("name")
        called = f" {shown(name)}" if isinstance(name, str) and name else ""
        return Illegal(f"{file}, line {self.first + offset}, {self.section}{called}: {str(fault).rstrip('.')}.")


def looks_like_a_pack(text: str) -> bool:
    return bool(re.search(r"^[ \t]*(\[\[?[\w\"' .-]+\]\]?[ \t]*(#.*)?$|\w+[ \t]*=[ \t]*[\[\"'])", text, re.MULTILINE))


def _section(key: str, sections: Collection[str]) -> str:
    word = key.lower().replace("armor", "armour").replace("_", "-")
    return word if word in sections else word.removesuffix("s")


def _deeper(value: Any, most: int) -> bool:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return parts is not None and (not most or any(_deeper(part, most - 1) for part in parts))


def read_entries(file: str, text: str, sections: Collection[str]) -> list[Entry]:
    """In the order that they are written, so that one can be like an earlier one."""
    try:
        document = read_toml(file, text)
    except Illegal as refusal:
        if not isinstance(error := refusal.__cause__, tomllib.TOMLDecodeError):
            raise Illegal(f"{file} is nested too deeply, or holds far too long a number.") from None
        cause, _, place = str(error).partition(" (at ")
        line = found[1] if (found := re.match(r"line (\d+)", place)) else text.count("\n") + 1
        curly = " Use straight quotation marks." if re.search("= *[“‘„]", text) else ""
        raise Illegal(f"{file}, line {line}: this is not TOML. {cause[:200]}.{curly}") from None
    if _deeper(document, _DEEPEST):
        raise Illegal(f"{file} is nested more than {_DEEPEST} deep.")
    entries = sorted(_entries(file, document, text.split("\n"), sections), key=lambda entry: entry.first)
    if not entries:
        raise Illegal(f"{file} holds no entries. Each begins with a line such as [[weapon]].")
    return entries


def _entries(file: str, document: dict[str, Any], lines: list[str], sections: Collection[str]) -> Iterator[Entry]:
    headers = [
        (at, found[1]) for at, line in enumerate(lines) if (found := _HEADER.match(line)) and found[1] in document
    ]
    ends = dict(zip([at for at, _ in headers], [*(at for at, _ in headers[1:]), len(lines)], strict=False))
    if sum(len(value) for value in document.values() if isinstance(value, list)) > MOST_ENTRIES:
        raise Illegal(f"{file} holds more than {MOST_ENTRIES:,} entries.")
    for key, value in document.items():
        if key in ("title", "author", "note") and isinstance(value, str):
            continue
        starts = [at for at, name in headers if name == key]
        fallback = next((at for at, line in enumerate(lines) if line.lstrip("[ \t").startswith(key)), 0)
        section, tables = _section(key, sections), value if isinstance(value, list) else [value]
        if section not in sections or not all(isinstance(table, dict) for table in tables):
            hint = suggestion(section, sections) if section not in sections else ""
            known = hint or f"; each entry begins with [[{']], [['.join(sections)}]]"
            raise Illegal(f"{file}, line {fallback + 1}: {shown(key)} is not a list of entries{known}.")
        for number, table in enumerate(tables):
            start = starts[number] if number < len(starts) else fallback
            figures = {re.sub("[ -]", "_", name.lower()): figure for name, figure in table.items()}
            yield Entry(section, figures, start + 1, lines[start : ends.get(start, start)])
