from itertools import groupby
from pathlib import Path

import click

from tablewright.cli.options import json_option, print_json
from tablewright.engine.reference import label, written
from tablewright.engine.refusals import Illegal, shown
from tablewright.registry import find_game

_MOST_BYTES = 1_000_000


def _read(path: Path) -> tuple[str, bytes]:
    with path.open("rb") as file:
        data = file.read(_MOST_BYTES + 1)
    if len(data) > _MOST_BYTES:
        raise Illegal(f"{path.name} is larger than {_MOST_BYTES:,} bytes.")
    return path.name, data


@click.command()
@click.argument("game")
@click.argument("name", nargs=-1)
@click.option("--kind", default="", metavar="KIND", help="Only entries of this kind, such as weapon.")
@click.option(
    "--with",
    "packs",
    type=click.Path(path_type=Path, readable=False),
    multiple=True,
    metavar="FILE",
    help="Add a homebrew pack or sheet.",
)
@json_option
def lookup(game: str, name: tuple[str, ...], kind: str, packs: tuple[Path, ...], as_json: bool) -> None:
    """Find gear, creatures or rules by name. With no NAME, list them all."""
    query = " ".join(name)
    found = find_game(game).reference([_read(path) for path in packs]).find(query, kind)
    if as_json:
        print_json([listing.plain() for listing in found])
        return
    if not found:
        click.echo(f"Nothing is called {shown(query)}.")
    for (table, sort), listings in groupby(found, lambda listing: (listing.table, listing.kind)):
        click.secho(f"{table} [{sort}]".strip(), bold=True)
        for listing in listings:
            doubtful = listing.figures.get("doubtful", ())
            figures = [
                f"{label(figure)} {written(value)}{'?' * (figure in doubtful)}"
                for figure, value in listing.figures.items()
                if figure != "doubtful"
            ]
            click.echo(f"  {listing.title}: {' · '.join(figures)}")
