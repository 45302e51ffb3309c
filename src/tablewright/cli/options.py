"""Options and output that several commands share."""

import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click
import platformdirs

from tablewright.engine.refusals import Illegal, shown

if TYPE_CHECKING:
    from tablewright.hosting.storage import Storage

F = TypeVar("F", bound=Callable[..., Any])

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")


def storage_options(command: F) -> F:
    command = click.option("--database", metavar="URL", help="An SQLAlchemy URL, instead of the data folder.")(command)
    where = click.Path(path_type=Path, readable=False)
    return click.option("--data", type=where, metavar="DIR", help="The data folder. Default: your user's.")(command)


def data_folder(data: Path | None) -> Path:
    return data.expanduser() if data is not None else platformdirs.user_data_path("tablewright", appauthor=False)


def open_storage(data: Path | None, database: str | None) -> "Storage":
    from tablewright.hosting.storage import Storage

    return Storage(database) if database else Storage.in_folder(data_folder(data))


def print_json(value: object) -> None:
    click.echo(json.dumps(value))


def read_pairs(pairs: Iterable[str]) -> dict[str, int | str]:
    """`key=value` arguments. Whole numbers become integers."""
    values: dict[str, int | str] = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals or not key:
            raise Illegal(f"{shown(pair)} should look like key=value.")
        if key in values:
            raise Illegal(f"{shown(key)} is given twice.")
        values[key] = int(value) if re.fullmatch(r"[+-]?[0-9]{1,18}", value) else value
    return values
