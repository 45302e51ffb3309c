import click

from tablewright.cli.options import json_option, print_json
from tablewright.registry import find_game, game_ids


@click.command()
@json_option
def games(as_json: bool) -> None:
    """List the installed games."""
    found = [find_game(game_id) for game_id in game_ids()]
    if as_json:
        print_json([{"id": game.id, "title": game.title, "rolls": list(game.odds())} for game in found])
        return
    width = max(len(game.id) for game in found)
    for game in found:
        click.echo(f"{game.id:{width}}  {game.title}: {game.blurb}")
