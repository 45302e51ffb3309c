from contextlib import closing
from pathlib import Path

import click

from tablewright.cli.options import data_folder, json_option, open_storage, print_json, storage_options
from tablewright.engine.refusals import Illegal
from tablewright.hosting import archive
from tablewright.hosting.storage import FILE_NAME


@click.command()
@click.argument("table")
@click.option("--out", type=click.Path(path_type=Path, dir_okay=False), required=True, metavar="FILE")
@storage_options
@json_option
def export(table: str, out: Path, data: Path | None, database: str | None, as_json: bool) -> None:
    """Write a table's whole record, secrets too, to an archive. TABLE is the id after /t/ in its address."""
    if not database and not (data_folder(data) / FILE_NAME).exists():
        raise Illegal(f"There are no tables in {data_folder(data)}. Give the server's folder with --data.")
    with closing(open_storage(data, database)) as storage:
        archive.of_table(storage, table).write(out)
    if as_json:
        print_json({"id": table})
    else:
        click.echo(f"Wrote {out}.")
