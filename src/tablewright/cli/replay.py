from pathlib import Path

import click

from tablewright.cli.options import json_option, print_json
from tablewright.engine.log import Kind, latest_names
from tablewright.hosting import archive


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--verify", is_flag=True, help="Run the rules again on the recorded dice and answers.")
@json_option
def replay(file: Path, verify: bool, as_json: bool) -> None:
    """Print the public story in an archive."""
    record = archive.read(file)
    if verify:
        archive.verify(record)
    if as_json:
        print_json({"game": record.game, "steps": len(record.steps), "verified": verify})
        return
    public = [entry for entry in record.entries() if entry.to is None]
    names = latest_names(public)
    for entry in public:
        text = "".join(letter if letter.isprintable() else " " for letter in entry.text(names))
        click.echo(f"\n{text}" if entry.kind is Kind.HEADING else f"  {text}")
    click.echo(f"\n{len(record.steps)} steps" + (", and the rules agree with every one." if verify else "."))
