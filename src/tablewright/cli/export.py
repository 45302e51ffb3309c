from pathlib import Path

import click

from tablewright.cli.options import json_option, open_storage, print_json, storage_options
from tablewright.hosting import archive


@click.command()
@click.argument("table")
@click.option("--out", type=click.Path(path_type=Path, dir_okay=False), required=True, metavar="FILE")
@storage_options
@json_option
def export(table: str, out: Path, data: Path | None, database: str | None, as_json: bool) -> None:
    """Write a table's whole record, secrets too, to an archive. TABLE is the id after /t/ in its address."""
    archive.of_table(open_storage(data, database), table).write(out)
    if as_json:
        print_json({"id": table})
    else:
        click.echo(f"Wrote {out}.")
