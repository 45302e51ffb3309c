"""The catalogue's data files, read on first use.

A file holds tables. Each has a `title`, a `kind`, an `about` line, `columns`, and `rows` of cells in that order. The
cell "-" is empty, and a row may end with a TOML table of further figures. `all` holds what every row shares.
`short` is the name in the book, where that makes sense only under the table's title.
"""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, Generic, TypeVar

import msgspec

from tablewright.content import own_toml
from tablewright.games.knights_and_rifles.catalogue.rows import Row, RowKind, slug

R = TypeVar("R", bound=Row, covariant=True)


class Table(msgspec.Struct, forbid_unknown_fields=True):
    """`core` marks one from the rules' own chapters, which is found by name but is no part of the full listing."""

    title: str
    kind: RowKind
    columns: list[str]
    rows: list[list[Any]]
    about: str = ""
    all: dict[str, Any] = {}
    core: bool = False


@cache
def _read(file: str) -> dict[str, Table]:
    text = (files(__name__.rpartition(".")[0]) / "data" / f"{file}.toml").read_text(encoding="utf-8")
    return msgspec.convert(own_toml(text), dict[str, Table])


class Shelf(Mapping[str, R], Generic[R]):
    """Records of one type by id, in the book's order: some tables of a file, or all of them."""

    def __init__(self, record: type[R], file: str, *tables: str) -> None:
        self._record, self._file, self._tables = record, file, tables

    @cached_property
    def tables(self) -> dict[str, Table]:
        found = _read(self._file)
        return {name: found[name] for name in self._tables or found}

    @cached_property
    def printed(self) -> dict[str, dict[str, Any]]:
        """The figures that the data gives for each entry, even where they are zero."""
        entries: dict[str, dict[str, Any]] = {}
        for name, table in self.tables.items():
            for row in table.rows:
                cells = {column: cell for column, cell in zip(table.columns, row, strict=False) if cell != "-"}
                own = cells | table.all | (row[-1] if len(row) > len(table.columns) else {})
                if "like" in own:
                    own = _variant(entries[own["like"]], own)
                key = own.pop("key", None) or slug(own.get("short", own["name"]))
                own["id"], own["kind"] = f"{name}/{key}", table.kind
                entries[own["id"]] = own
        return entries

    @cached_property
    def _by_id(self) -> dict[str, R]:
        return {
            key: msgspec.convert({name: cell for name, cell in entry.items() if name != "short"}, self._record)
            for key, entry in self.printed.items()
        }

    @cached_property
    def rows(self) -> tuple[R, ...]:
        return tuple(self._by_id.values())

    @cached_property
    def _by_table(self) -> dict[str, tuple[R, ...]]:
        return {name: tuple(row for row in self.rows if row.table == name) for name in self.tables}

    def table(self, name: str) -> tuple[R, ...]:
        return self._by_table[name]

    def __getitem__(self, key: str) -> R:
        return self._by_id[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_id)

    def __len__(self) -> int:
        return len(self._by_id)


def _variant(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """The base's doubts carry over, except for figures that the variant gives itself."""
    doubts = [figure for figure in base.get("doubtful", ()) if figure not in own] + own.get("doubtful", [])
    return base | own | {"doubtful": doubts}
