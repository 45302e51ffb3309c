import shlex
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import click
from msgspec.structs import replace
from rich.console import Console
from rich.table import Column, Table

from tablewright.cli.options import json_option, print_json, read_pairs
from tablewright.engine.log import counted
from tablewright.engine.questions import Flag, Json
from tablewright.engine.refusals import Illegal
from tablewright.lab.results import ALL, Results, Rows
from tablewright.lab.simulation import CRASHES, Job
from tablewright.lab.workers import Heat, Lost, cores, hire, run
from tablewright.registry import find_game

MOST_WORKERS = 256
_FLAGS = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(("0", "false", "no", "off"), False)
_FILE = click.Path(path_type=Path, dir_okay=False)
# What decides the result, besides the game, and so belongs in the report's command.
_DECIDING = ("games", "seed", "bots", "crews", "seats", "option", "versus", "turns", "max_steps")


def _names(text: str | None) -> list[str]:
    return [] if text is None else [name.strip() for name in text.split(",")]


def _options(game: str, pairs: Sequence[str]) -> dict[str, Json]:
    fields = find_game(game).options().fields
    return {
        key: _FLAGS.get(str(value).lower(), value) if isinstance(fields.get(key), Flag) else value
        for key, value in read_pairs(pairs).items()
    }


def _settings(job: Job, versus: Sequence[str]) -> list[Job]:
    others = [
        replace(job, options={**(job.options or {}), **_options(job.game, _names(text))}, label=text, suffix=f"-v{n}")
        for n, text in enumerate(versus, 1)
    ]
    return [one.checked() for one in (job, *others)]


def _command() -> str:
    given = click.get_current_context().params
    words = ["tablewright", "simulate", given["game"]]
    for name in _DECIDING:
        for value in given[name] if isinstance(given[name], tuple) else [given[name]]:
            words += [] if value is None else [f"--{name.replace('_', '-')}", str(value)]
    return shlex.join(words)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], None]]:
    """It has no thread of its own, since workers may be forked while it shows."""
    console, shown = Console(stderr=True), 0.0
    if not console.is_terminal:
        yield lambda finished: None
        return
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, auto_refresh=False, transient=True) as bar:
        task = bar.add_task("Playing", total=total)

        def update(finished: int) -> None:
            nonlocal shown
            if due := time.monotonic() - shown > 0.1:
                shown = time.monotonic()
            bar.update(task, completed=finished, refresh=due)

        yield update


def _summarise(results: Results) -> None:
    console, several = Console(markup=False, highlight=False, emoji=False), len(results.settings) > 1
    games, steps = sum(one.games for one in results.settings), sum(one.steps for one in results.settings)
    rate = steps / results.seconds
    click.echo(f"{counted(games, 'game')}, {steps:,} steps in {results.seconds:.1f} s ({rate:,.0f} a second)")
    for totals in results.settings:
        wins = ", ".join(f"{name} {won}" for name, won in zip(totals.job.bots, totals.wins, strict=True))
        rest = f"Draws: {totals.results['draw']}. Unfinished: {totals.results['unfinished']}."
        crashed = f" Crashed: {totals.results['crashed']}." * bool(totals.causes)
        click.echo(f"{totals.job.label}: " * several + f"Wins: {wins}. {rest}{crashed}")
    figures = (Column(name, justify="right") for name in ("mean", "95% interval", *["change"] * several))
    table = Table(Column("", overflow="fold"), *figures, box=None, pad_edge=False)
    for finding in results.findings():
        # The report has the other figures scenario by scenario.
        rows = [row for row in finding.rows if finding.is_share or row.label == ALL]
        grouped = len({row.label for row in rows}) > 1
        if grouped or several:
            table.add_row(finding.topic, style="bold")
        for row in rows:
            names = [row.label] * grouped + [results.settings[row.setting].job.label] * several
            change = [finding.number(row.change.mean, "+") + " *"[row.change.excludes(0)]] if row.change else []
            label = "  " + ", ".join(names) if names else finding.topic
            table.add_row(label, finding.number(row.estimate.mean), finding.interval(row.estimate), *change)
    if table.rows:
        console.print(table)
    if several:
        click.echo("* The change's own 95% interval leaves out 0.")
    if (first := results.settings[0]).steps:
        click.echo("Played: " + ", ".join(f"{offer} {n / first.steps:.1%}" for offer, n in first.mix.most_common(12)))


@click.command()
@click.argument("game")
@click.option("--games", type=click.IntRange(1), default=10, show_default=True, help="For each setting.")
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--bots", default="random", show_default=True, metavar="A,B", help="random, rules, search or FILE:Class")
@click.option("--crews", metavar="A,B", help="Names or files. One meets itself; several meet one another.")
@click.option("--scenario", help="Play only this one. Default: each in turn.")
@click.option("--seats", type=int, help="How many players.")
@click.option("--option", multiple=True, metavar="KEY=VALUE", help="A table option. May be repeated.")
@click.option("--versus", multiple=True, metavar="KEY=VALUE,…", help="Compare with these options. May be repeated.")
@click.option("--turns", type=click.IntRange(1), help="Stop a game after this many turns or scenes.")
@click.option("--max-steps", type=click.IntRange(1), help="Stop a game here. Default: 1,000 or more, by game.")
@click.option("--workers", type=click.IntRange(1, MOST_WORKERS), help="Processes. Default: one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster instead.")
@click.option("--save", type=click.Path(path_type=Path, file_okay=False), metavar="DIR", help="Archive each game.")
@click.option("--report", type=_FILE, help="Write an HTML report, with plots.")
@click.option("--csv", type=_FILE, help="Write a row for each game.")
@json_option
def simulate(
    game: str,
    games: int,
    seed: int,
    bots: str,
    crews: str | None,
    scenario: str | None,
    seats: int | None,
    option: tuple[str, ...],
    versus: tuple[str, ...],
    turns: int | None,
    max_steps: int | None,
    workers: int | None,
    scheduler: str | None,
    save: Path | None,
    report: Path | None,
    csv: Path | None,
    as_json: bool,
) -> None:
    """Have bots play games, and report the results."""
    if scenario is not None:
        option = click.get_current_context().params["option"] = (*option, f"scenario={scenario}")
    label = ",".join(option) or "usual rules"
    job = Job(game, seed, _names(bots), max_steps, _options(game, option), save, _names(crews), seats, turns)
    jobs = _settings(replace(job, label=label), versus)
    if report is not None and csv is not None and report.resolve() == csv.resolve():
        raise Illegal("--report and --csv name the same file.")
    results, status = Results(jobs), 0
    with ExitStack() as stack:
        hands = stack.enter_context(closing(hire(min(workers or cores(), games), scheduler)))
        if save is not None:
            save.mkdir(parents=True, exist_ok=True)
        # Find out now, and not after an hour, that it cannot be written.
        if report is not None:
            report.open("a").close()
        rows = Rows(stack.enter_context(csv.open("w", encoding="utf-8", newline="")), jobs) if csv else None

        def take(heat: Heat) -> None:
            results.add(heat)
            if rows is not None:
                rows.add(heat)

        began = time.perf_counter()
        try:
            with _progress(games) as progress:
                run(jobs, games, hands, take, progress)
        except KeyboardInterrupt:
            results.stopped, status = "Stopped by Ctrl-C.", 130
        except Lost as loss:
            results.stopped, status = str(loss), 1
        results.seconds = time.perf_counter() - began
        if rows is not None:
            rows.flush()
    if report is not None:
        from tablewright.lab.report import render

        report.write_text(render(results, _command()), encoding="utf-8", errors="replace")
    if as_json:
        print_json(results.plain())
    else:
        _summarise(results)
    if causes := [cause for totals in results.settings for cause in totals.causes]:
        crashed = counted(sum(totals.results["crashed"] for totals in results.settings), "game")
        click.echo(f"tablewright: {crashed} crashed; see {save or CRASHES}. The first was {causes[0]}", err=True)
    if status:
        click.echo(f"tablewright: {results.stopped} Kept {results.settings[0].games} of {games} games.", err=True)
        sys.exit(status)
