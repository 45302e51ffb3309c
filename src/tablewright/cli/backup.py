from contextlib import closing
from pathlib import Path

import click

from tablewright.cli.options import json_option, open_storage, print_json, spare_the_database, storage_options
from tablewright.engine.log import counted
from tablewright.hosting import upgrades


@click.command()
@click.option("--out", type=click.Path(path_type=Path, dir_okay=False), required=True, metavar="FILE")
@storage_options
@json_option
def backup(out: Path, data: Path | None, database: str | None, as_json: bool) -> None:
    """Copy every table to one file, while the server runs. `restore` reads it."""
    with closing(open_storage(data, database, existing=True)) as storage:
        spare_the_database(out, storage)
        count = upgrades.back_up(storage, out)
    if as_json:
        print_json({"file": str(out), "tables": count})
    else:
        click.echo(f"Wrote {counted(count, 'table')} to {out}.")
