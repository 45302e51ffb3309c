"""Who may do what just now: in free play, in battle, and from the GM's chair."""

from __future__ import annotations

from collections.abc import Awaitable, Sequence
from functools import partial
from random import Random
from typing import Any

from tablewright.engine.log import Kind, Seat, tell
from tablewright.engine.menus import Later, Menu, drawn, listed
from tablewright.engine.offers import Offer, Role
from tablewright.games.knights_and_rifles import directing, hooks, maps
from tablewright.games.knights_and_rifles.battle import arms, attacks, movement, turns
from tablewright.games.knights_and_rifles.battle.turns import action
from tablewright.games.knights_and_rifles.characters import builder, improvement
from tablewright.games.knights_and_rifles.characters.sheets import Sheet, sheet_of
from tablewright.games.knights_and_rifles.damage import obligations
from tablewright.games.knights_and_rifles.state import (
    BUILDING,
    COWERING,
    FLEEING,
    GM,
    HANGING,
    PLAYING,
    PRONE,
    RAMPAGING,
    STUNNED,
    Campaign,
    Character,
    Go,
    Plan,
)
from tablewright.games.knights_and_rifles.tasks import heists, picking, planning
from tablewright.games.knights_and_rifles.tasks.interpreter import force
from tablewright.games.knights_and_rifles.tasks.undertaking import able, immediate_follow_ups, undertake
from tablewright.games.knights_and_rifles.whereabouts import say

_PASS = Role.PASS


def _shortcut(
    state: Campaign, seat: Seat, who: Character, key: str, label: str, task: str, subject: str = "", weight: float = 1
) -> Offer:
    """A task in one tap."""
    return action(state, seat, key, label, partial(_do, state, seat, who, task, subject), weight=weight)


def _do(state: Campaign, seat: Seat, who: Character, task: str, subject: str) -> Awaitable[None]:
    return undertake(planning.checked(state, Plan(who.id, task, subject=subject), seat))


def _shortcuts(state: Campaign, seat: Seat, who: Character, sheet: Sheet) -> Menu:
    menu: Menu = []
    if HANGING in who.conditions:
        menu.append(_shortcut(state, seat, who, "pull_up", "Pull yourself up", "pull-yourself-up", weight=3))
    elif PRONE in who.conditions or COWERING in who.conditions:
        menu.append(_STANDING_UP)
    reloading = 0
    for key in who.fired:
        reloading += key in sheet.arms and not arms.loaded(who, sheet.arms[key])
    stowed = 0 if state.battle is None else len(sheet.arms) - len(sheet.ready)
    if reloading or stowed:
        menu.append(Later(reloading * _RELOADING + stowed * _DRAWING, _readying))
    return menu


def _readying(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    offers = []
    for arm in sheet_of(state, who).arms.values():
        if arm.ready and arm.reload and not arms.loaded(who, arm):
            offers.append(
                _shortcut(state, seat, who, f"reload:{arm.id}", f"Reload {arm.name}", "reload", arm.id, _RELOADING)
            )
        elif not arm.ready and state.battle is not None and arms.loaded(who, arm):
            key, label = f"draw:{arm.id}", f"Draw {arm.name}"
            offers.append(_shortcut(state, seat, who, key, label, "draw-weapon", arm.id, _DRAWING))
    return offers


def _standing_up(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    return [_shortcut(state, seat, who, "stand", "Stand up", "change-position", "standing", _STANDING_UP.weight)]


_STANDING_UP, _RELOADING, _DRAWING = Later(3, _standing_up), 2, 0.2


def _free_play(state: Campaign, seat: Seat, who: Character) -> Menu:
    if not who.standing:
        return []
    menu: Menu = []
    for condition, task, label in _SPELLS:
        if condition in who.conditions:
            menu.append(action(state, seat, f"shake_off:{condition}", label, _recovery(state, who, task), weight=5))
    if not able(state, who):
        return menu
    if who.opening is not None:
        menu += map(picking.follow_up, who.opening.tasks)
    if not who.build.thing:
        menu += [picking.PICK, *movement.menu(state, who, None), heists.DOOR]
    sheet = sheet_of(state, who)
    menu += [attacks.later(sheet), *_shortcuts(state, seat, who, sheet), obligations.DEEDS]
    for more in () if who.build.thing else hooks.PERSONAL:
        menu += more(state, who, sheet, None)
    return menu


_SPELLS = (
    (STUNNED, "resist-stun", "Come to your senses"),
    (RAMPAGING, "resist-going-on-a-rampage", "Calm down"),
)


def _recovery(state: Campaign, who: Character, task: str) -> Any:
    async def run() -> None:
        await force(state, who, task)

    return run


def _halt(state: Campaign, who: Character) -> None:
    if (go := state.go_of(who)) is not None:
        go.halted = True


def _ending(weight: float) -> Later:
    def offers(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
        return [action(state, seat, "end_turn", "End turn", partial(_halt, state, who), role=_PASS, weight=weight)]

    return Later(weight, offers)


_END_EARLY, _END = _ending(0.1), _ending(2)


def _stop_stepping(state: Campaign, seat: Seat, who: Character) -> None:
    state.stepless.append(seat)
    _halt(state, who)


def _own_turn(state: Campaign, seat: Seat, who: Character, go: Go) -> Menu:
    end = _END if go.acted else _END_EARLY
    if go.halted or not able(state, who) or not turns.fighting(who):
        return [end]
    sheet = sheet_of(state, who)
    if FLEEING in who.conditions:
        return [*movement.menu(state, who, go), *([] if go.acted else _shortcuts(state, seat, who, sheet)), end]
    if go.acted:
        follows = go.more or (who.opening is not None and immediate_follow_ups(state, who))
        menu: Menu = (
            [*_after_acting(state, seat, who)] if follows or not go.moved or "stride" in who.counts else [_STEPPING]
        )
    elif (RAMPAGING in who.conditions or sheet.values.get("can.bloodlust")) and (
        forced := _compelled(state, seat, who)
    ):
        return forced
    else:
        menu = [attacks.later(sheet)]
        if who.opening is not None:
            menu += map(picking.follow_up, who.opening.tasks)
        menu += movement.menu(state, who, go)
        if state.map is not None and who.at in maps.by_doors(state.map):
            menu.append(heists.DOOR)
        menu.append(picking.PICK_IN_BATTLE)
        menu += _shortcuts(state, seat, who, sheet)
        if sheet.duties or sheet.cues:
            menu.append(obligations.DEEDS)
    for more in hooks.PERSONAL:
        menu += more(state, who, sheet, go)
    menu.append(end)
    return menu


def _compelled(state: Campaign, seat: Seat, who: Character) -> Menu:
    """The only choices of somebody who must attack, if they can."""
    if who.marks.get("holding_back", -1) >= state.clock:
        return []
    menu: Menu = [*attacks.offers(state, seat, who)]
    if menu and RAMPAGING not in who.conditions:
        resist = _recovery(state, who, "resist-going-on-a-rampage")
        menu.append(action(state, seat, "hold_back", "Try to hold back", resist))
    return menu


def _after_acting(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    offers = attacks.offers(state, seat, who) if (go := state.go_of(who)) is not None and go.more else []
    if who.opening is not None:
        offers += listed([*map(picking.follow_up, immediate_follow_ups(state, who))], state, seat, who)
    offers += movement.offers(state, seat, who)
    if len(offers) == 1 and offers[0].id == "step" and seat not in state.stepless and not state.options.late_steps:
        stop = partial(_stop_stepping, state, seat, who)
        offers.append(action(state, seat, "no_steps", "Always skip the step", stop, weight=0.2))
    return offers


_STEPPING = Later(0.8, _after_acting)


def _out_of_turn(state: Campaign, seat: Seat, who: Character) -> list[Offer]:
    if who.work is not None:

        def give_up() -> None:
            who.work = None
            say(state, who, " gives up what they were doing.")

        return [Offer("give_up", "Give up the task", give_up, weight=0.1)]
    if able(state, who) and PRONE not in who.conditions and not who.counts.get("owes_go") and not who.build.thing:
        return [
            _shortcut(
                state,
                seat,
                who,
                "drop_down",
                "Drop down" if who.seat else f"{who.name} drops down",
                "drop-down",
                weight=0.02,
            )
        ]
    return []


def _personal(state: Campaign, seat: Seat, acting: Character | None) -> tuple[Menu, Character | None]:
    if seat in state.plans:
        return [*planning.plan_offers(state, seat)], None
    if acting is not None and (acting.seat or GM) == seat and state.battle is not None:
        return _own_turn(state, seat, acting, state.battle.go), acting
    who = state.played_by(seat)
    if who is None or who.player != seat or who.stage is BUILDING:
        return [], None
    return _free_play(state, seat, who) if state.battle is None else [*_out_of_turn(state, seat, who)], who


def personal(state: Campaign, seat: Seat) -> list[Offer]:
    """What the seat's own character can do, or the one that the GM is playing."""
    own, who = _personal(state, seat, state.acting())
    return listed(own, state, seat, who)


def _let_it_pass(state: Campaign, seat: Seat) -> None:
    state.screen.lull += 1
    turns.hand_on(state, seat)


def menu_of(state: Campaign, seat: Seat) -> tuple[Menu, Character | None]:
    """All that the seat may begin, and the character that it would act as."""
    menu, who = _personal(state, seat, acting := state.acting())
    if seat in state.plans:
        return menu, who
    if seat == GM:
        menu += (directing.OVERSEEING,) if acting is not None else directing.menu(state)
    if state.battle is None and state.spotlight == seat:
        label = "Over to the players" if seat == GM else "Nothing for now"
        menu.append(action(state, seat, "pass", label, partial(_let_it_pass, state, seat), role=_PASS, weight=0.5))
    return menu, who


def actions(state: Campaign, seat: Seat) -> Sequence[Offer]:
    menu, who = menu_of(state, seat)
    return listed(menu, state, seat, who)


def any_action(state: Campaign, seat: Seat, rng: Random) -> Offer | None:
    menu, who = menu_of(state, seat)
    return drawn(menu, rng, state, seat, who)


def preferences(state: Campaign, seat: Seat) -> list[Offer]:
    def ask_again() -> None:
        state.stepless.remove(seat)
        tell(Kind.EDIT, "A step is offered again at the end of your turns.", to=(seat,))

    return [Offer("steps", "Offer me a step after acting", ask_again, role=Role.EDIT)] * (seat in state.stepless)


def owing(state: Campaign) -> list[Seat]:
    seats, cast = [], state.cast
    for seat in state.seats:
        if seat != GM and cast[seat].stage is not PLAYING:
            seats.append(seat)
    return seats


def owed(state: Campaign, seat: Seat) -> list[Offer]:
    if seat == GM or (who := state.cast[seat]).stage is PLAYING:
        return []
    return builder.owed(state, who) if who.stage is BUILDING else improvement.owed(state, who)


def waiting(state: Campaign) -> list[Seat]:
    """Anybody may act in free play, but the table waits for whoever has the spotlight, or has something to finish."""
    seats = owing(state)
    if state.plans:
        for seat in state.plans:
            if seat != GM and seat not in seats:
                seats.append(seat)
    if state.battle is not None:
        if (seat := GM if (acting := state.acting()) is None else acting.seat or GM) not in seats:
            seats.append(seat)
    elif not seats:
        seats.append(state.spotlight)
    return seats
