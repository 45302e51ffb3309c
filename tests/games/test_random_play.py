"""The short cuts of random play neither slight an offer nor make a move that the rules would refuse."""

from random import Random

import pytest

import tablewright
from tablewright.engine.menus import listed
from tablewright.games.knights_and_rifles import floor as knights
from tablewright.games.ten_million_ad import floor as squad


def knights_menu(state, seat):
    menu, who = knights.menu_of(state, seat)
    return menu, (state, seat, who)


def squad_menu(war, seat):
    return squad.menu_of(war, seat), (war, war.characters.get(seat))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("game", "menu_of"), [("knights-and-rifles", knights_menu), ("ten-million-ad", squad_menu)])
def test_no_offers_outweigh_what_is_allowed_for_them(game, menu_of, seed):
    match, rng, tried = tablewright.new(game, seed=seed, demo=True), Random(seed), 0
    for _ in range(300):
        match.rush(rng, 3)
        for seat in () if match.suspended else match.seats:
            menu, context = menu_of(match.state, seat)
            for entry in menu:
                offers = listed([entry], *context)
                assert sum(each.weight for each in offers) <= entry.weight + 1e-9, offers
                tried += len(offers)
    assert tried > 1000


@pytest.mark.parametrize("game", ["knights-and-rifles", "ten-million-ad"])
def test_rushed_play_is_what_checked_play_would_be(game):
    rushed, checked = (tablewright.new(game, seed=1, demo=True) for _ in range(2))
    rng = Random(1)
    for taken in rushed.rush(Random(1), 400):
        seat = checked.waiting[int(rng.random() * len(checked.waiting))]
        move = checked.any_move(seat, rng)
        assert move.offer == taken
        checked.play(seat, *move)
    assert checked.state == rushed.state
