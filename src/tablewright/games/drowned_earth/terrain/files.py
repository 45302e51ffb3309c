"""Table files: JSON or TOML, with the fields of `Table` and `Piece`."""

import json
import re
import unicodedata

import msgspec

from tablewright.content import pasted, read_toml
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.terrain.pieces import Kind, Table, inches

LARGEST = 500_000


def _refuse(cause: str) -> Illegal:
    return Illegal(f"The table file cannot be used: {cause}.", "terrain")


def _no_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if key in fields:
            raise _refuse(f"the field {key[:40]!r} is given twice")
        fields[key] = value
    return fields


def _number(digits: str) -> float:
    return int(number) if (number := float(digits)).is_integer() else number


def _parse(data: str | bytes) -> object:
    if len(data) > LARGEST:
        raise _refuse(f"it is larger than {LARGEST // 1000} kB")
    text = re.sub(r"(?m)^[ \t]*//.*", "", pasted("The table file", data))
    if not text.lstrip().startswith("{"):
        return read_toml("The table file", text)
    try:
        return json.loads(text, object_pairs_hook=_no_repeats, parse_float=_number)
    except Illegal:
        raise
    except json.JSONDecodeError as error:
        raise _refuse(f"{error.msg} (at line {error.lineno}, column {error.colno})") from None
    except RecursionError:
        raise _refuse("it is nested too deeply") from None
    except ValueError as error:
        raise _refuse(str(error)[:200]) from None


def _explain(error: msgspec.ValidationError) -> str:
    cause, _, path = str(error).partition(" - at `$.")
    place = re.sub(r"pieces\[(\d+)\]", lambda found: f"piece {int(found[1]) + 1}", path.rstrip("`")).replace(".", ", ")
    cause = cause[:1].lower() + cause[1:200].replace("`int`", "a whole number of hundredths of an inch")
    if place.endswith("kind"):
        cause += f"; the kinds are {', '.join(Kind)}"
    return f"{place}: {cause}" if place else cause


def read_table(data: str | bytes) -> Table:
    """The table in a file's contents, or `Illegal` with the place and the cause."""
    plain = _parse(data)
    if not plain:
        raise _refuse("it is empty")
    try:
        table = msgspec.convert(plain, Table)
    except msgspec.ValidationError as error:
        raise _refuse(_explain(error)) from None
    except UnicodeError:
        raise _refuse("it holds a broken character") from None
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in table.name):
        raise _refuse("name: it holds a character that cannot be shown")
    for number, piece in enumerate(table.pieces, 1):
        if piece.x > table.width or piece.y > table.depth:
            size = f"{inches(table.width)} by {inches(table.depth)}"
            raise _refuse(f"piece {number}: its middle, {inches(piece.x)} by {inches(piece.y)}, is off a table {size}")
    return table


def write_table(table: Table) -> str:
    """JSON, with a piece to a line."""
    pieces = ",\n".join(f"  {msgspec.json.encode(piece).decode()}" for piece in table.pieces)
    head = f'"name": {json.dumps(table.name, ensure_ascii=False)}, "width": {table.width}, "depth": {table.depth}'
    return f'{{{head}, "pieces": [\n{pieces}\n]}}\n'
