import time
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from tablewright.cli.options import json_option, link_option, open_storage, print_json, storage_options
from tablewright.engine.refusals import Illegal, Unreadable
from tablewright.hosting import transfer
from tablewright.hosting.errors import Missing
from tablewright.hosting.storage import Listed, Storage
from tablewright.hosting.table import read_snapshot


def _describe(storage: Storage, table: Listed) -> dict[str, Any]:
    def when(seconds: int) -> str:
        return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))

    found = table._asdict() | {"created": when(table.created), "last_played": when(table.last_played)}
    try:
        members = read_snapshot(storage.snapshot(table.id, table.steps)).room.members.values()
    except (Unreadable, Missing) as error:
        return found | {"people": [], "problem": str(error)}
    return found | {"people": [member.name for member in members], "problem": None}


def _list(storage: Storage, as_json: bool) -> None:
    found = [_describe(storage, table) for table in storage.listing()]
    if as_json:
        print_json(found)
        return
    click.echo(f"{'Table':14}{'Game':20}{'Last played':13}{'Steps':>6}  People" if found else "There are no tables.")
    for table in found:
        people = "".join(c if c.isprintable() else " " for c in table["problem"] or ", ".join(table["people"]))
        click.echo(f"{table['id']:14}{table['game']:20}{table['last_played'][:10]:13}{table['steps']:6}  {people}")


@click.command()
@click.option("--recover", metavar="TABLE", help="Print a new link for its host. The old one stops working.")
@click.option("--delete", metavar="TABLE", help="Delete it for good.")
@link_option
@storage_options
@json_option
def tables(
    recover: str | None, delete: str | None, public_url: str, data: Path | None, database: str | None, as_json: bool
) -> None:
    """List the stored tables, let a host back in, or delete a table. All are safe while the server runs."""
    if recover is not None and delete is not None:
        raise Illegal("Give --recover or --delete, not both.")
    with closing(open_storage(data, database, existing=True)) as storage:
        if recover is not None:
            link = f"{public_url}/join/{recover}/{transfer.recover(storage, recover)}"
            said, done = f"This link lets the host in, once: {link}", {"id": recover, "host_url": link}
        elif delete is not None:
            storage.delete(delete)
            said, done = f"Deleted table {delete}.", {"id": delete}
        else:
            _list(storage, as_json)
            return
    if as_json:
        print_json(done)
    else:
        click.echo(said)
