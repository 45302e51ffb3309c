"""Options and output that several commands share."""

import json
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

import click
import platformdirs

from tablewright.engine.refusals import Illegal, shown

if TYPE_CHECKING:
    from tablewright.hosting.storage import Storage

F = TypeVar("F", bound=Callable[..., Any])

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")


def storage_options(command: F) -> F:
    about = "postgresql://… or sqlite:///…, instead of the data folder."
    command = click.option("--database", metavar="URL", envvar="TABLEWRIGHT_DATABASE", help=about)(command)
    where = click.Path(path_type=Path, readable=False)
    return click.option("--data", type=where, metavar="DIR", help="The data folder. Default: your user's.")(command)


def data_folder(data: Path | None) -> Path:
    return data.expanduser() if data is not None else platformdirs.user_data_path("tablewright", appauthor=False)


def open_storage(data: Path | None, database: str | None, existing: bool = False) -> "Storage":
    """With `existing`, a mistyped place is named and not made."""
    from tablewright.hosting.database import cause, sqlite_file
    from tablewright.hosting.errors import Away
    from tablewright.hosting.storage import FILE_NAME, Storage

    folder = data_folder(data)
    file = sqlite_file(database) if database else folder / FILE_NAME
    if existing and file is not None and not file.exists():
        raise Illegal(f"There are no tables in {file.parent}. Give the server's --data or --database.")
    try:
        storage = Storage(database, None if file else folder / "backups") if database else Storage.in_folder(folder)
    except Away as error:
        raise Illegal(f"The database cannot be opened: {cause(error.__cause__ or error)}") from error
    if storage.backed_up is not None:
        click.echo(f"The database has been upgraded. It is kept as it was in {storage.backed_up}", err=True)
    return storage


def base_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and parts.path in ("", "/"):
            # As a browser spells it in its Host and Origin headers.
            host = parts.netloc.lower().encode("idna").decode()
            return f"{parts.scheme}://{host.removesuffix(':443' if parts.scheme == 'https' else ':80')}"
    raise Illegal(f"--public-url should look like https://games.example.org, with no path, not {shown(url)}.")


def link_option(command: F) -> F:
    about = "The server's address, for the link."
    return click.option(
        "--public-url",
        metavar="URL",
        default="http://127.0.0.1:8000",
        show_default=True,
        callback=lambda _, __, url: base_url(url),
        help=about,
    )(command)


def spare_the_database(out: Path, storage: "Storage") -> None:
    if storage.file is not None and out.resolve() in {Path(f"{storage.file.resolve()}{end}") for end in ("", "-wal")}:
        raise Illegal(f"{out} is the database itself. Give --out another name.")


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
