"""What a driver or a rider is offered."""

from __future__ import annotations

import math
from contextlib import suppress
from random import Random
from typing import Any

from msgspec.structs import replace

from tablewright.engine.log import Kind, Seat
from tablewright.engine.odds import Forecast
from tablewright.engine.offers import Offer
from tablewright.engine.questions import Form, Json, Number, OneOf, Option
from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.battle import movement
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.catalogue.vehicles import Drive
from tablewright.games.knights_and_rifles.maps import Facing
from tablewright.games.knights_and_rifles.state import Campaign, Character, Plan
from tablewright.games.knights_and_rifles.tasks.attempts import Attempt
from tablewright.games.knights_and_rifles.tasks.interpreter import fire
from tablewright.games.knights_and_rifles.tasks.planning import Fields
from tablewright.games.knights_and_rifles.tasks.reckoning import forecast
from tablewright.games.knights_and_rifles.tasks.undertaking import attempt_of, undertake
from tablewright.games.knights_and_rifles.vehicles import crew, motion
from tablewright.games.knights_and_rifles.vehicles.driving import advance, finish_turn, weightless
from tablewright.games.knights_and_rifles.whereabouts import say
from tablewright.games.knights_and_rifles.world import Helm

_TRIES = 20
_TURNS = {f"{abs(step) * 45}° {'left' if step < 0 else 'right'}": step for step in (-1, 1, -2, 2, -3, 3)} | {
    "Right round": 4
}


def _limits(state: Campaign, vehicle: Character, helm: Helm) -> tuple[float, float]:
    row = crew.figures_of(state, vehicle)
    faster = motion.most_acceleration(row, helm.speed, crew.surroundings(state, vehicle))
    return min(row.deceleration, math.ceil(helm.speed)), faster


def _check(state: Campaign, vehicle: Character, helm: Helm, given: dict[str, int]) -> None:
    row, around = crew.figures_of(state, vehicle), crew.surroundings(state, vehicle)
    change, rise, steps = given["change"] / 4, given["rise"], given["turn"]
    if change > (most := motion.most_acceleration(row, helm.speed, around, given["slope"])):
        raise Illegal(f"{vehicle.name} can gain at most {most:g} just now.", "driving")
    speed = max(0, min(helm.speed + change, max(helm.speed, motion.top_speed(row, around))))
    if rise and not row.dives_to:
        hovering = not speed and row.drive is Drive.VTOL_AIRCRAFT
        if abs(rise) > (motion.MOST_IN_REVERSE if hovering else speed):
            raise Illegal("Altitude changes by no more than the speed.", "driving")
        if row.drive is Drive.AIRCRAFT and rise > 0 and speed < row.turning:
            raise Illegal(f"{vehicle.name} needs a speed of {row.turning} to fly.", "driving")
    if steps:
        if (needed := motion.run_before_turning(row, speed)) is None:
            raise Illegal(f"{vehicle.name} is too slow to steer.", "driving")
        if helm.straight + speed < needed:
            raise Illegal(f"At that speed {vehicle.name} must run {needed} m straight before it turns.", "driving")
        if row.drive in motion.WINGED and abs(rise) >= row.move:
            raise Illegal("It cannot turn while it climbs or dives so steeply.", "driving")


def _form(state: Campaign, who: Character, vehicle: Character, helm: Helm) -> Form[Plan]:
    row, (slower, faster) = crew.figures_of(state, vehicle), _limits(state, vehicle, helm)
    hint = f"Now {helm.speed:g}, facing {helm.facing.word}. It changes by this before the move, and again after."
    fields: Fields = {}
    if fine := row.acceleration % 1 or row.deceleration % 1:
        quarters = range(-int(slower * 4), int(faster * 4) + 1)
        fields["change"] = OneOf("Change of speed", [Option(n, f"{n / 4:+g}", n) for n in quarters], True, 0, hint=hint)
    else:
        usual = {-int(slower): "Full brake", int(faster): "Full ahead", 0: "Hold"}
        fields["change"] = Number(
            "Change of speed", -int(slower), int(faster) + 45, 0, usual=dict(sorted(usual.items())), hint=hint
        )
    fields["turn"] = OneOf("Turn?", [Option(step, name, step) for name, step in _TURNS.items()], True)
    if state.map is not None:
        fields["after"] = Number(
            "Metres before the turn",
            0,
            10**7,
            0,
            hint="0 is as soon as it can. Only a decisive roll turns before the end of the move.",
        )
    if row.drive in motion.FLYING and not weightless(state, vehicle):
        fields["rise"] = Number("Climb, or dive", -vehicle.height, max(0, (row.ceiling or 200_000) - vehicle.height), 0)
    elif row.dives_to:
        fields["rise"] = Number("Rise, or dive", -(vehicle.height > -row.dives_to), int(vehicle.height < 0), 0)
    elif row.drive in motion.ON_THE_GROUND:
        fields["slope"] = Number("Degrees downhill", -45, 45, 0)

    def make(**answers: int | None) -> Plan:
        given = {name: answers.get(name) or 0 for name in ("change", "turn", "after", "rise", "slope")}
        given["change"] *= 1 if fine else 4
        _check(state, vehicle, helm, given)
        return Plan(who.id, "accelerate", given=given)

    def sample(rng: Random) -> Json:
        """Few of all the answers are legal, but holding the course always is."""
        for _ in range(_TRIES):
            answer = {name: field.sample(rng) for name, field in fields.items() if rng.random() < 0.5}
            with suppress(Illegal):
                form.parse(answer)
                return answer
        return {}

    form = Form("", fields, make, lambda plan: None, sample)
    return form


def _drive(state: Campaign, seat: Seat, who: Character, vehicle: Character, helm: Helm) -> Offer:
    async def run(plan: Plan) -> None:
        await fire(state, vehicle, "used")
        if vehicle.marks.get("idle", -1) < state.clock and (attempt := attempt_of(state, plan)) is not None:
            await undertake(attempt)
            trend = ", and gathers speed" if helm.pending > 0 else ", and slows" * (helm.pending < 0 < helm.speed)
            say(state, vehicle, f" goes at {helm.speed:g} m a turn{trend}.", kind=Kind.DETAIL)
        if (go := state.go_of(who)) is None:
            finish_turn(state, vehicle, helm)
        else:
            go.moved = go.acted = True

    def foresee(plan: Plan) -> Forecast:
        speed = max(0, helm.speed + plan.given["change"] / 4)
        if not plan.given["turn"] or (turning := attempt_of(state, replace(plan, task="turn-the-vehicle"))) is None:
            top = motion.top_speed(crew.figures_of(state, vehicle), crew.surroundings(state, vehicle))
            return Forecast(f"{min(speed, max(helm.speed, top)):g} m")
        turning["vehicle.speed"] = int(speed)
        return forecast(turning)

    return action(
        state,
        seat,
        "drive",
        "Drive",
        run,
        lambda: _form(state, who, vehicle, helm),
        rule="driving",
        weight=3,
        forecast=foresee,
    )


def _creep(state: Campaign, seat: Seat, who: Character, vehicle: Character, helm: Helm) -> list[Offer]:
    """At rest most vehicles can reverse, and a VTOL craft can shift any way."""
    row = crew.figures_of(state, vehicle)
    hovers = row.drive is Drive.VTOL_AIRCRAFT
    most = motion.MOST_IN_REVERSE if hovers else min(motion.MOST_IN_REVERSE, row.move)
    if helm.speed or not most or row.drive is Drive.AIRCRAFT or "otorcycle" in row.name:
        return []

    def ask() -> Form[dict[str, Any]]:
        ways: Fields = (
            {"way": OneOf("Which way?", [Option(way.word, way.word.title(), way) for way in Facing])} if hovers else {}
        )
        return Form("", {"metres": Number("Metres", 1, most, most), **ways}, dict)

    async def run(answer: dict[str, Any]) -> None:
        if (go := state.go_of(who)) is not None:
            go.moved = go.acted = True
        say(state, vehicle, f" {'shifts' if hovers else 'reverses'} {answer['metres']} m.", kind=Kind.DETAIL)
        await advance(Attempt(state, who), vehicle, answer["metres"], answer.get("way", Facing((helm.facing + 4) % 8)))

    return [action(state, seat, "reverse", "Shift" if hovers else "Reverse", run, ask, rule="driving", weight=0.2)]


def _ride(state: Campaign, seat: Seat, who: Character, mount: Character) -> list[Offer]:
    def steered(offer: Offer) -> Offer:
        async def run(answer: Any) -> None:
            if (go := state.go_of(who)) is not None:
                go.moved = True
            await offer.run(answer)

        return replace(offer, id="ride", label="Ride", run=run)

    return [steered(offer) for offer in movement.offers(state, seat, mount) if offer.id == "move"]


def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    ride, go = crew.ride_of(state, who), state.go_of(who)
    if ride is None or crew.driver_of(state, ride) is not who or (go is not None and go.moved) or ride.out:
        return []
    if ride.helm is None:
        return _ride(state, seat, who, ride)
    if ride.helm.wild and state.battle is not None:
        return []
    return [_drive(state, seat, who, ride, ride.helm), *_creep(state, seat, who, ride, ride.helm)]
