import click

from tablewright.cli.options import json_option, print_json, read_pairs
from tablewright.engine.odds import in_order
from tablewright.engine.refusals import Illegal, shown
from tablewright.registry import find_game

_BAR_WIDTH = 30


@click.command()
@click.argument("game")
@click.argument("roll", required=False)
@click.argument("parameters", nargs=-1, metavar="[KEY=VALUE]...")
@json_option
def odds(game: str, roll: str | None, parameters: tuple[str, ...], as_json: bool) -> None:
    """Show the exact odds of a roll. With no ROLL, list the game's rolls."""
    rolls = find_game(game).odds()
    if roll is None and not as_json:
        for name, known in rolls.items():
            click.echo(f"{name}: {known.summary}")
            for key, question in known.form.fields.items():
                click.echo(f"  {key:18}{question.hint}{' (required)' if question.required else ''}")
        return
    if roll is None or roll not in rolls:
        problem = "Name a roll" if roll is None else f"There is no roll {shown(roll)}"
        raise Illegal(f"{problem}; the rolls are {', '.join(rolls)}.")
    chances = rolls[roll].form.parse(read_pairs(parameters)).chances
    exact = {name: f"{chances[name].numerator}/{chances[name].denominator}" for name in in_order(chances)}
    if as_json:
        print_json({"outcomes": exact})
        return
    from rich.bar import Bar
    from rich.console import Console
    from rich.table import Column, Table

    table = Table.grid(Column(), Column(justify="right"), Column(), Column(overflow="fold"), padding=(0, 2))
    for name, fraction in exact.items():
        bar = Bar(float(max(chances.values())), 0, float(chances[name]), width=_BAR_WIDTH, color="cyan")
        table.add_row(name, f"{float(chances[name]):.1%}", bar, fraction)
    Console().print(table)
