from pathlib import Path

import click
from rich.console import Console
from rich.progress import track

from tablewright.cli.options import json_option, print_json, read_pairs
from tablewright.lab import simulation
from tablewright.registry import find_game


@click.command()
@click.argument("game")
@click.option("--games", "count", type=click.IntRange(1), default=10, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--bots", default="random", show_default=True, metavar="A,B", help="Dealt to the seats in rotation.")
@click.option("--max-steps", type=click.IntRange(1), default=1000, show_default=True, help="Stop a game here.")
@click.option("--option", "options", multiple=True, metavar="KEY=VALUE", help="A table option. May be repeated.")
@click.option("--workers", type=click.IntRange(1), default=1, help="The most processes to use; at present, one is.")
@click.option("--save", type=click.Path(path_type=Path, file_okay=False), metavar="DIR", help="Archive each game.")
@json_option
def simulate(
    game: str,
    count: int,
    seed: int,
    bots: str,
    max_steps: int,
    options: tuple[str, ...],
    workers: int,
    save: Path | None,
    as_json: bool,
) -> None:
    """Have bots play games, and report the results."""
    job = simulation.Job(game, seed, [name.strip() for name in bots.split(",")], max_steps, read_pairs(options), save)
    find_game(game).options().parse(job.options)
    console = Console(stderr=True)
    numbers = track(range(count), "Playing", console=console, transient=True) if console.is_terminal else range(count)
    totals = simulation.simulate(job, numbers)
    if as_json:
        names = ("games", "steps", "seconds", "wins", "draws", "unfinished", "mix")
        print_json({name: getattr(totals, name) for name in names})
        return
    rate = totals.steps / totals.seconds
    click.echo(f"{totals.games} games, {totals.steps:,} steps in {totals.seconds:.1f} s ({rate:,.0f} a second)")
    wins = ", ".join(f"{name} {won}" for name, won in zip(job.bots, totals.wins, strict=True))
    click.echo(f"Wins: {wins}. Draws: {totals.draws}. Unfinished: {totals.unfinished}.")
    click.echo("Steps: " + ", ".join(f"{offer} {n / totals.steps:.1%}" for offer, n in totals.mix.most_common()))
