from contextlib import closing
from pathlib import Path

import click

from tablewright.cli.options import json_option, link_option, open_storage, print_json, storage_options
from tablewright.engine.log import counted
from tablewright.hosting import archive, transfer


def _backup(file: Path, data: Path | None, database: str | None, as_json: bool) -> None:
    with transfer.opened_backup(file) as backup, closing(open_storage(data, database)) as storage:
        restored, kept = transfer.restore_backup(storage, backup)
    if as_json:
        print_json({"restored": restored, "already_here": kept})
        return
    click.echo(f"Restored {counted(len(restored), 'table')}. Their links work as before.")
    if kept:
        click.echo(f"Already here, and left as they are: {', '.join(kept)}")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@link_option
@storage_options
@json_option
def restore(file: Path, public_url: str, data: Path | None, database: str | None, as_json: bool) -> None:
    """Add the table in an archive, or all those in a backup. Nothing is overwritten."""
    if transfer.is_backup(file):
        _backup(file, data, database, as_json)
        return
    record = archive.read(file)
    transfer.check(record)
    with closing(open_storage(data, database)) as storage:
        table = transfer.restore(storage, record)
    link = f"{public_url}/join/{table.id}/{table.invitation}" if table.invitation else None
    if as_json:
        print_json({"id": table.id, "host_url": link})
        return
    copy = f", as a copy, since {table.was} is here already" if table.was not in ("", table.id) else ""
    click.echo(f"Restored table {table.id}{copy}.")
    if link:
        click.echo(f"This link lets its host in, once: {link}")
    else:
        click.echo(f"If the server's address has changed, get its host a link: tablewright tables --recover {table.id}")
