"""Doing Work: cultivating, building, seizing land, and anything else that a unit sets out to do."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from tablewright.engine.log import Kind, Seat, Term, counted, tell
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Flag, Form, OneOf, Option, Question, SomeOf
from tablewright.engine.refusals import Illegal
from tablewright.games.to_serve_the_earth import facilities, judging, land, parts, pools, rolls, units
from tablewright.games.to_serve_the_earth.hexes import Design, MapProblem, Stage
from tablewright.games.to_serve_the_earth.sheets import Asset, Part, Trade, Unit
from tablewright.games.to_serve_the_earth.state import World
from tablewright.games.to_serve_the_earth.tray import Pool, Reading
from tablewright.games.to_serve_the_earth.words import ASSETS, TRADES, because, ideas, phrase

OUT_OF_TYPE = 3
ROLLS = {Trade.SOLDIER: Asset.POWER, Trade.UTILITY: Asset.ADAPTABILITY, Trade.DIPLOMAT: Asset.MEMBERSHIP}


class Actor(NamedTuple):
    """A work unit, or an Operations facility, which stands still and reaches the hexes beside it."""

    id: str
    seat: Seat
    name: str
    at: str
    trades: Sequence[str]
    reach: Sequence[str]
    parts: list[Part]


class Job(NamedTuple):
    actor: Actor
    at: str


class Brief(NamedTuple):
    terms: judging.Terms
    stat: Asset
    unsuited: bool
    extreme: bool = False
    barred: Sequence[Part] = ()


def actors(world: World, own: list[Unit], built: units.Works) -> list[Actor]:
    found = [Actor(u.id, u.seat, u.name, u.at, (u.trade,), (u.at,), u.parts) for u in own]
    found += [
        Actor(f.id, f.seat, f.name, at, f.focus, world.atlas.around[at], [])
        for at, f in built
        if f.design is Design.OPERATIONS
    ]
    return [actor for actor in found if units.fresh(world, actor.id)]


def stat_dice(world: World, seat: Seat, asset: Asset, extreme: bool) -> Term:
    stats = world.faction(seat).stats
    if extreme and asset is Asset.POWER and stats[Asset.ADAPTABILITY] < stats[asset]:
        return Term(stats[Asset.ADAPTABILITY], "Power, limited by Adaptability")
    return Term(stats[asset], asset.value)


async def _roll(world: World, actor: Actor, deed: str, trade: Trade, asset: Asset | None = None) -> bool:
    minimum = int(not world.options.no_minimum)
    usual = Brief(judging.Terms(minimum), asset or ROLLS[trade], trade not in actor.trades)

    def form() -> Form[Brief]:
        more: dict[str, Question[Any]] = {
            "stat": OneOf("The stat to roll", ASSETS, initial=usual.stat),
            "unsuited": Flag("Outside the unit's type", usual.unsuited, hint=f"+{OUT_OF_TYPE} Trouble dice"),
            "extreme": Flag("Extreme conditions", hint="Adaptability limits Power"),
            "barred": SomeOf("Parts that do not apply", parts.part_options(actor.parts)),
        }
        return judging.terms_form(minimum, more, Brief)

    label = f"{actor.name}: {deed}"
    hint = f"{label}. It rolls {usual.stat}{', outside its type' * usual.unsuited}."
    brief = await judging.ruling(world, judging.judge(world, actor.seat), usual, judging.go_ahead(minimum), hint, form)
    pool = Pool(Reading.LEVEL, [stat_dice(world, actor.seat, brief.stat, brief.extreme)])
    brief.terms.impose(world, pool, minimum)
    pool.trouble += [Term(OUT_OF_TYPE, "out of type")] * brief.unsuited
    usable = [part for part in actor.parts if part not in brief.barred]
    gamble = pools.Gamble(actor.seat, label, pool, owned=actor.parts, usable=usable)
    cast = await pools.play(world, gamble, await pools.stake_on(world, gamble))
    if not (done := rolls.result(cast.pool, cast.victories, cast.kept) > 0):
        tell(Kind.EVENT, f"{label}. It comes to nothing.", by=actor.seat, rule="work")
    return done


async def _begin(world: World, job: Job) -> bool:
    """Spend the action, if everybody who contests the hex consents."""
    actor = job.actor
    if not await judging.claimants_agree(world, actor.seat, job.at):
        return False
    units.spend_action(world, actor.seat, actor.id)
    return True


async def _labour(world: World, job: Job, deed: str) -> bool:
    return world.options.sure_building or await _roll(world, job.actor, f"{deed} at {job.at}", Trade.UTILITY)


async def _cultivate(world: World, job: Job) -> None:
    if await _begin(world, job) and await _labour(world, job, "cultivate the land"):
        world.hexes[job.at].stage = Stage.CULTIVATED
        tell(Kind.EVENT, f"{job.actor.name} cultivates ", world.place(job.at), ".", by=job.actor.seat, rule="work")


async def _add_step(world: World, job: Job) -> None:
    hex_ = world.hexes[job.at]
    site, cost = hex_.site, facilities.cost(hex_)
    assert site is not None
    if not await _labour(world, job, f"build {site.name}"):
        return
    hex_.steps += 1
    if hex_.steps >= cost:
        hex_.site, hex_.steps = None, 0
        facilities.open_facility(world, job.at, site)
    else:
        left = counted(cost - hex_.steps, "step")
        tell(
            Kind.EVENT, site.ref, " rises at ", world.place(job.at), f": {left} to go.", by=site.seat, rule="facilities"
        )


async def _build(world: World, answer: dict[str, Any]) -> None:
    job = answer["job"]
    facility = await facilities.permitted(world, job.actor.seat, job.at, answer["plan"], answer["name"])
    if facility is not None and await _begin(world, job):
        world.hexes[job.at].site = facility
        await _add_step(world, job)


async def _resume(world: World, job: Job) -> None:
    if await _begin(world, job):
        await _add_step(world, job)


async def _seize(world: World, job: Job) -> None:
    units.spend_action(world, job.actor.seat, job.actor.id)
    if await _roll(world, job.actor, f"seize {job.at}", Trade.SOLDIER):
        land.conquer(world, job.at, job.actor.seat)


async def _work(world: World, answer: dict[str, Any]) -> None:
    job, problem = answer["job"], answer["problem"]
    if await _begin(world, job) and await _roll(world, job.actor, answer["aim"], answer["trade"], answer["stat"]):
        tell(Kind.EVENT, f"{job.actor.name} succeeds at ", world.place(job.at), f": {answer['aim']}", by=job.actor.seat)
        if problem is not None:
            land.resolve(world, job.at, problem)


def _which(jobs: list[Job], refusal: str, rule: str) -> OneOf[Job]:
    options = [Option(f"{job.actor.id}@{job.at}", f"{job.actor.name} at {job.at}", job, job.at) for job in jobs]
    return OneOf("Who, and where?", options, initial=options[0].id, why_not=because(refusal, rule))


def _build_form(world: World, seat: Seat, jobs: list[Job]) -> Form[dict[str, Any]]:
    def check(answer: dict[str, Any]) -> None:
        facilities.check_plan(answer["plan"], answer["name"])
        if answer["plan"].design is Design.OUTPOST and world.hexes[answer["job"].at].outpost is not None:
            raise Illegal("That hex has an Outpost already.", "facilities")

    which = _which(jobs, "A unit builds where it stands, on your own Cultivated or Civilized land.", "facilities")
    return Form("", {"job": which, **facilities.plan_fields(world, seat, outposts=True)}, dict, check)


def _work_form(world: World, jobs: list[Job]) -> Form[dict[str, Any]]:
    def check(answer: dict[str, Any]) -> None:
        at = answer["job"].at
        if answer["problem"] is not None and answer["problem"] not in land.peek(world, at).problems:
            raise Illegal("That map problem is on another hex.", "work")
        if answer["problem"] is not None and land.shielded(world, at):
            raise Illegal("Its owner passed up the GM's seat, so trouble there stays this episode.", "gm")

    near: dict[str, MapProblem] = {p.id: p for job in jobs for p in land.peek(world, job.at).problems}
    targets = [Option(key, problem.text, problem) for key, problem in near.items()]
    first = Trade(jobs[0].actor.trades[0])
    fields: dict[str, Question[Any]] = {
        "job": _which(jobs, "A unit works on its own hex.", "work"),
        "aim": phrase(world, "To do what?", ideas().directives[first]),
        "problem": OneOf("A map problem that this would end", targets, optional=True),
        "trade": OneOf("Whose kind of work is it?", TRADES, initial=first),
        "stat": OneOf("A stat other than the usual one", ASSETS, optional=True),
    }
    return Form("", fields, dict, check)


def offers(world: World, seat: Seat, able: list[Actor]) -> list[Offer]:
    jobs = [Job(actor, at) for actor in able for at in actor.reach]
    raw, ready, sites, foreign = [], [], [], []
    for job in jobs:
        hex_ = land.peek(world, job.at)
        if seat in hex_.claims:
            if hex_.stage is Stage.RAW:
                raw.append(job)
            elif hex_.site is None:
                ready.append(job)
            elif hex_.site.seat == seat:
                sites.append(job)
        if hex_.claims and land.can_change_hands(world, job.at, seat) and not land.defenders(world, job.at, seat):
            foreign.append(job)
    found = []

    def offer(name: str, label: str, run: Any, form: Callable[[], Question[Any]], hint: str, rule: str) -> None:
        found.append(Offer(name, label, partial(run, world), form, hint=hint, rule=rule))

    if raw:
        form = partial(_which, raw, "A unit cultivates where it stands, on your own Raw land.", "work")
        offer("cultivate", "Cultivate", _cultivate, form, "1 action. Cultivated land can be built on.", "work")
    if sites:
        form = partial(_which, sites, "Nothing of yours is half built there.", "facilities")
        offer("resume", "Go on building", _resume, form, "1 action for one more step.", "facilities")
    if ready:
        hint = "1 action a step. A hex's first facility takes 1 step, its second 2, and so on."
        offer("build", "Build", _build, partial(_build_form, world, seat, ready), hint, "facilities")
    if foreign:
        form = partial(_which, foreign, "Only an undefended hex with no Outpost can be seized.", "claims")
        offer("seize", "Seize land", _seize, form, "1 action of Soldiers' work.", "claims")
    if jobs:
        offer("work", "Do Work", _work, partial(_work_form, world, jobs), "1 action, for anything else.", "work")
    return found
