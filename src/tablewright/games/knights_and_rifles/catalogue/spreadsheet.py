"""Gear from and to CSV, as spreadsheets really save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

import msgspec

from tablewright.engine.reference import words
from tablewright.engine.refusals import Illegal, shown
from tablewright.games.knights_and_rifles.catalogue.entry import MOST_ENTRIES, Fault, nearest
from tablewright.games.knights_and_rifles.catalogue.homebrew import brewed
from tablewright.games.knights_and_rifles.catalogue.items import AnyItem, Armour, Gear, Weapon

_FIRST = ("name", "kind", "period", "expense", "load")
_LAST = ("note", "like", "id")
_EVERY = [name for shape in (Weapon, Armour, Gear) for name in shape.__struct_fields__ if name != "doubtful"]
COLUMNS = (*_FIRST, *(name for name in dict.fromkeys(_EVERY) if name not in _FIRST + _LAST), *_LAST)
_HEADINGS = {name.replace("_", ""): name for name in COLUMNS} | {
    "item": "name",
    "type": "kind",
    "category": "kind",
    "era": "period",
    "cost": "expense",
    "price": "expense",
    "imp": "impact",
    "dmg": "damage",
    "acc": "accuracy",
    "def": "deflection",
    "grd": "grade",
    "radius": "blast_radius",
    "keyword": "keywords",
    "notes": "note",
    "description": "note",
}
_TEXT = {*_LAST, "name", "kind", "period", "material", "ammunition", "use", "expertise", "signal", "serves", "bane"}
_LISTS = {"keywords", "features", "two_hands", "temperatures"}
_LARGE = {"range", "blast_radius", "radiation", "rope", "hours", "days", "stamina", "uses"}
_METRES = {"range", "blast_radius", "rope", "depth"}
_NOTHING = ("", "-", "–", "—")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_YES, _NO = ("yes", "y", "true", "1", "x", "wahr", "vrai"), ("no", "n", "false", "0", "falsch", "faux")
_TOTALS = ("total", "totals", "subtotal", "grandtotal", "sum")
_HEADER_WITHIN = 30


class GearSheet(NamedTuple):
    """`items` leaves out the rows that change nothing."""

    items: dict[str, AnyItem]
    warnings: list[str]


def _inert(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell.lstrip("'")) else cell


def _cell(value: Any) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return str(value).removesuffix(".0")
        case dict():
            return ", ".join(f"{use} {grade}" for use, grade in value.items())
        case list() | tuple():
            return _inert(", ".join(value))
    return _inert(str(value))


def write_sheet(items: Iterable[AnyItem]) -> bytes:
    """UTF-8 with the mark that Excel looks for. Text that a spreadsheet would run gets a leading apostrophe."""
    rows = [
        {"load": item.load, "expense": item.expense, "period": item.period} | msgspec.to_builtins(item)
        for item in items
    ]
    columns = [name for name in COLUMNS if name in _FIRST or any(name in row for row in rows)]
    text = io.StringIO()
    csv.writer(text).writerows([columns, *([_cell(row.get(name, "")) for name in columns] for row in rows)])
    return text.getvalue().encode("utf-8-sig")


def _number(column: str, cell: str) -> int | float:
    text = re.sub(r"(?<=\d)(?=[¼½¾])", " ", cell)
    text = unicodedata.normalize("NFKC", text).lower().replace("⁄", "/").replace("−", "-").replace("–", "-")
    scale = 1
    if column in _METRES and (unit := re.search(r" ?(k?)m$", text)):
        text, scale = text[: unit.start()], 1000 if unit[1] else 1
    text = re.sub(r"^([+±-]) ?", lambda sign: "-" * (sign[1] == "-"), text)
    if column in _LARGE and (grouped := re.fullmatch(r"([1-9]\d{0,2}([,. '’])\d{3}(?:\2\d{3})*)(?:[.,]0{1,2})?", text)):
        text = re.sub(r"\D", "", grouped[1])
    if part := re.fullmatch(r"(?:([0-9]{1,6}) )?([0-9]{1,2})/([248])", text):
        value = int(part[1] or 0) + Fraction(int(part[2]), int(part[3]))
    elif re.fullmatch(r"-?(?:[0-9]{1,12}[.,]?|[0-9]{0,12}[.,][0-9]{1,16})(?:e[+-]?[0-9]{1,2})?", text):
        value = Fraction(text.replace(",", "."))
    else:
        date = column == "load" and re.search(r"\d[-./ ](?:jan|feb|0?[12]\b)", text)
        hint = "; a spreadsheet may have turned 1/2 into a date, so write 0.5" if date else ""
        raise Fault(f"{column}: {shown(cell)} is not a number{hint}")
    value *= scale
    return int(value) if value.denominator == 1 else float(value)


def read_cell(column: str, cell: str) -> dict[str, Any]:
    """A cell may be written as the book prints it: `3*`, `×20`, `4 mgz`."""
    if column in _TEXT or column in _LISTS:
        return {column: cell}
    if column == "adds_valor":
        if cell.lower() not in _YES + _NO:
            raise Fault(f"adds valor: {shown(cell)} should be yes or no")
        return {column: cell.lower() in _YES}
    if column == "also":
        uses = (each.strip().lower().rpartition(" ") for each in re.split("[,;]", cell))
        return {column: {use: _number(column, grade) for use, _, grade in uses}}
    if column in ("impact", "damage") and cell.endswith("*"):
        return {column: _number(column, cell[:-1].strip()), "adds_valor": True}
    if column == "range" and cell[0] in "×xX":
        return {"range_per_valor": _number(column, cell[1:].strip())}
    if column == "ammo" and (named := re.fullmatch(r"(\d{0,6}) ?([^\W\d][^\d]*)", cell)):
        return {"ammunition": named[2]} | ({"ammo": int(named[1])} if named[1] else {})
    return {column: _number(column, cell)}


def _column(heading: str) -> str:
    return _HEADINGS.get("".join(words(re.sub(r"\((?:m|metres|meters)\)", "", heading[:80].lower()))), "")


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    for row in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True):
        cells = (cell.strip().strip("\u200b\ufeff") for cell in row)
        yield [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell.lstrip("'")) else cell for cell in cells]


def find_header(text: str) -> tuple[str, int] | None:
    """The delimiter, and the number of the first row that has a name column and another that is known."""
    best = None
    for delimiter in ",;\t|":
        try:
            for number, row in zip(range(1, _HEADER_WITHIN + 1), _rows(text, delimiter), strict=False):
                known = set(map(_column, row[:200])) - {""}
                if "name" in known and len(known) > 1:
                    best = max(best or (0, "", 0), (len(known), delimiter, number))
                    break
        except csv.Error:
            continue
    return best and best[1:]


def _columns(header: list[str], warnings: list[str]) -> list[str]:
    columns = [_column(heading) for heading in header]
    for heading, column in zip(header, columns, strict=True):
        if column and columns.count(column) > 1:
            raise Fault(f"two columns give the {column}")
        if heading and not column:
            if near := nearest("".join(words(heading)), _HEADINGS, 82):
                raise Fault(f"there is no column {shown(heading)} (did you mean {_HEADINGS[near]!r}?)")
            warnings.append(f"The column {shown(heading)} is not a figure, so it went into the notes.")
    return columns


def _item(header: list[str], columns: list[str], row: list[str], known: Mapping[str, AnyItem]) -> AnyItem:
    if any(cell and not "".join(header[place : place + 1]) for place, cell in enumerate(row)):
        raise Fault("it has a cell under no heading; a cell with a comma in it needs quotation marks")
    figures: dict[str, Any] = {}
    remarks = []
    for heading, column, cell in zip(header, columns, row, strict=False):
        if cell not in _NOTHING and column:
            figures |= read_cell(column, cell)
        elif cell not in _NOTHING:
            remarks.append(f"{heading}: {cell}")
    if remarks:
        figures["note"] = " ".join([figures.get("note", ""), "; ".join(remarks)]).strip()
    # In an exported row, an empty cell is a figure that the item does not have.
    if old := known.get(figures.get("id", "")):
        absent = {name: value for name, value in msgspec.to_builtins(old).items() if name not in columns}
        figures = absent | figures
    return brewed(figures, known, whole=old is not None)


def read_sheet(file: str, text: str, known: Mapping[str, AnyItem]) -> GearSheet:
    if (found := find_header(text)) is None:
        raise Illegal(f"{file} has no header: a row with Name and another column, such as Expense or Load.")
    (delimiter, first), sheet = found, GearSheet({}, [])
    known, rows_of = dict(known), dict[str, int]()
    header: list[str] = []
    columns: list[str] = []
    number = 0
    try:
        for number, row in enumerate(_rows(text, delimiter), 1):
            if number == first:
                header, columns = row, _columns(row, sheet.warnings)
            elif number > first and any(row) and row != header:
                if sum(map(bool, row)) == 1:
                    sheet.warnings.append(f"Row {number}, {shown(max(row))}, has no figures and was passed over.")
                    continue
                if "".join(words(row[0] or "".join(row[columns.index("name") :][:1]))) in _TOTALS:
                    sheet.warnings.append(f"Row {number} looks like a total, and was passed over.")
                    continue
                item = _item(header, columns, row, known)
                if rows_of.setdefault(item.id, number) != number:
                    raise Fault(f"{item.name} is already in row {rows_of[item.id]}")
                if len(rows_of) > MOST_ENTRIES:
                    raise Fault(f"a sheet holds at most {MOST_ENTRIES:,} items")
                if known.get(item.id) != item:
                    known[item.id] = sheet.items[item.id] = item
    except Fault as fault:
        raise Illegal(f"{file}, row {number}: {fault}.") from None
    except csv.Error:
        raise Illegal(f"{file}, row {number + 1}: a cell is far too long; is a quotation mark left open?") from None
    if not rows_of:
        raise Illegal(f"{file} has a header and no items.")
    return sheet
