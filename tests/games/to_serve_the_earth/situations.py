"""Small situations in the ready-made world.

p1 Verdant Loop (Membership 2, Power 1, Adaptability 2) has a Utility unit on Cultivated A22, and is first to act.
p2 Iron Vigil (2, 2, 1) has Soldiers at A62. p3 Deep Archive (2, 1, 2) has Diplomats at A64. p4 is the GM.
Their robots' Force, Will and Adapt are 1 1 3, 3 1 1 and 0 3 2.
"""

import pytest

import tablewright
from tablewright import Illegal
from tablewright.games.to_serve_the_earth.sheets import Stat, Upgrade
from tablewright.games.to_serve_the_earth.state import Mission, Phase, Scene

GAME = "to-serve-the-earth"


def turn(*dice, first="p1", phase=Phase.ACTIONS, **options):
    match = tablewright.new(GAME, seed=1, demo=True, dice=dice, options=options)
    world = match.state
    world.enter(phase, [first, *(seat for seat in world.order if seat != first)])
    return match


def mission(*dice, at="A32", **options):
    match = turn(*dice, **options)
    world = match.state
    near = [p.id for hex_ in world.atlas.around[at] if hex_ in world.hexes for p in world.hexes[hex_].problems]
    world.mission = Mission(at, "", near, Scene(1))
    world.enter(Phase.PLAY, [])
    for each in list(world.robots.values())[:3]:
        world.players[each.seat].robot = each.id
    return match


def robot(match, seat="p1", stats=None, upgrades=None):
    found = next(each for each in match.state.robots.values() if each.seat == seat)
    if stats:
        found.real, found.now = (dict(zip(Stat, stats, strict=True)) for _ in range(2))
    if upgrades:
        found.parts[0].upgrades = [Upgrade(name) for name in upgrades]
    return found


def unit(match, name):
    return next(each for each in match.state.units.values() if each.name == name)


def ids(match, seat):
    return [offer.id for offer in match.moves(seat)]


def wave_on(match):
    """Everybody passes, and the GM gives the usual terms, until there is a real question."""
    while match.suspended:
        moves = [(seat, name) for seat in match.waiting for name in ids(match, seat) if name in ("pass", "usual")]
        if not moves:
            return
        match.play(*moves[0])


def roll(match, seat="p1", **stake):
    wave_on(match)
    match.play(seat, "roll", stake)
    wave_on(match)


def attempt(match, seat="p1", stat="Adapt", terms=None, set_up=False, **stake):
    """Up to the throw: the market is left open."""
    match.play(seat, "attempt", {"aim": "Fix it", "stat": stat, "set_up": set_up})
    match.play("p4", "rule", {"stat": stat, "kind": "ordinary", **(terms or {})})

    match.play(seat, "roll", stake)
    return match.state.casts[0]


def sizes(cast):
    return len(cast.action), len(cast.trouble)


def points(match, seat):
    player = match.state.players[seat]
    return player.karma, player.darma, player.odd


def refused(match, seat, offer, answer, rule):
    before = match.seen_by(seat)
    with pytest.raises(Illegal) as refusal:
        match.play(seat, offer, answer)
    assert (refusal.value.rule, match.seen_by(seat)) == (rule, before)
    assert rule in match.game.rules()


def play_until(match, done):
    for _ in range(3000):
        if done(match.state) and not match.suspended:
            return match
        match.play(seat := match.waiting[0], *match.suggest(seat))
    raise AssertionError("The bots never got there.")
