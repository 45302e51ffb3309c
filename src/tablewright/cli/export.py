from contextlib import closing
from pathlib import Path

import click

from tablewright.cli.options import json_option, open_storage, print_json, spare_the_database, storage_options
from tablewright.hosting import transfer, upgrades


@click.command()
@click.argument("table")
@click.option("--out", type=click.Path(path_type=Path, dir_okay=False), required=True, metavar="FILE")
@storage_options
@json_option
def export(table: str, out: Path, data: Path | None, database: str | None, as_json: bool) -> None:
    """Write a whole table, secrets and pictures too, to an archive. TABLE is the id after /t/ in its address."""
    with closing(open_storage(data, database, existing=True)) as storage:
        spare_the_database(out, storage)
        archive = transfer.export(storage, table)
    with upgrades.replacing(out) as draft:
        archive.write(draft)
    if as_json:
        print_json({"id": table})
    else:
        click.echo(f"Wrote {out}.")
