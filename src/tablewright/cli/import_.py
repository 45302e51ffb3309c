from pathlib import Path

import click
import msgspec

from tablewright.cli.options import json_option, open_storage, print_json, storage_options
from tablewright.engine.log import counted
from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth import DrownedEarth, crews
from tablewright.games.drowned_earth.community.collection import read_collection
from tablewright.games.drowned_earth.community.files import MOST_BYTES
from tablewright.games.drowned_earth.community.importing import SHELF, import_files
from tablewright.registry import find_game


def _read(path: Path) -> tuple[str, bytes]:
    with path.open("rb") as file:
        return path.name, file.read(MOST_BYTES + 1)


@click.command("import")
@click.option("--game", required=True, help="The game that the files are for.")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, dir_okay=False, readable=False))
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="Write a roster as a crew file.")
@storage_options
@json_option
def import_(
    game: str, files: tuple[Path, ...], out: Path | None, data: Path | None, database: str | None, as_json: bool
) -> None:
    """Read BattleScribe catalogues, for this server's crew builder, or a roster."""
    if not isinstance(found := find_game(game), DrownedEarth):
        raise Illegal(f"{found.title} has nothing to import here. Only The Drowned Earth reads BattleScribe files.")
    storage = open_storage(data, database)
    collection, lists, report = import_files(map(_read, files), read_collection(storage.shelved(SHELF)))
    if out is not None:
        if len(lists) != 1:
            raise Illegal(f"--out needs one roster among the files, and there are {len(lists)}.")
        out.write_text(crews.write_crew(lists[0]), encoding="utf-8")
    if collection is not None:
        storage.shelve(SHELF, msgspec.json.encode(collection).decode())
    cards = [card for crew in lists for card in crew.models] or [
        m.profile for m in (collection.models if collection else ())
    ]
    if as_json:
        models = [{"name": card.name, "points": card.points} for card in cards]
        print_json({"models": models, "warnings": [str(remark) for remark in report]})
        return
    for remark in sorted(report, key=lambda remark: remark.kind, reverse=True):
        click.echo(f"{remark.kind}: {remark}.")
    if collection is not None:
        click.echo(f"{counted(len(collection.models), 'model')} are now in the crew builder.")
    for crew in lists:
        click.echo(f"{crew.name}: {counted(len(crew.models), 'model')}, {crews.cost(crew)} of {crew.points} points.")
