import json
import re
from random import Random

import pytest
from msgspec.structs import replace

import tablewright
from tablewright.engine.offers import random_move
from tablewright.games.drowned_earth.pages import DrownedEarthPages, aiming, places
from tablewright.games.drowned_earth.terrain import Teardrop, read_table
from tablewright.web.kit import Scene, whole
from tests.games.drowned_earth.terrain.scenery import at, model, strip, table

PAGES = DrownedEarthPages()
MARKUP = "<script>x"


def scene_of(match, seat):
    offers = match.offers(seat) if seat else ()
    return Scene(seat, match.game.seen_by(match.state, seat), {one: one for one in match.seats}, match.waiting, offers)


def active_at(spot, *pieces):
    """The scene of a player whose model is active at `spot`, with everybody else far to the south."""
    match = tablewright.new("drowned-earth", seed=1, demo=True, options={"scenario": "first_game"})
    battle = match.state
    battle.table = table(*pieces)
    for number, one in enumerate(battle.present()):
        one.at, one.stance = at(2 + 2 * number, 34), model(0).stance
    mover = battle.crew(battle.mover)[0]
    mover.at, mover.card = spot, replace(mover.card, speed=(4, 7))
    match.play(battle.mover, "activate", mover.id)
    return scene_of(match, mover.seat)


def tapped(scene, x, ceiling=9999):
    return places.meant(scene, {"offer": "move", "x": str(round(x * 100)), "y": "1000", "ceiling": str(ceiling)})


def test_a_tap_means_the_highest_floor_that_is_not_cut_away():
    scene = active_at(at(2), strip("floor", 4, 9, 3, 2.8))
    floor, ground = ("On the floor, 3 up", at(7, z=3)), ("Under the floor", at(7))
    assert tapped(scene, 7) == [floor, ground]
    assert tapped(scene, 7, ceiling=150) == [ground, floor]


def test_a_tap_by_a_wall_is_moved_clear_of_it_and_offers_each_inch_of_the_face():
    ground, *holds = tapped(active_at(at(2), strip("ruin", 6, 9, 4)), 5.7)
    assert 530 <= ground[1][0] <= 541  # a base of radius 0.59 touches the wall from 5.41
    assert [(name, spot[2]) for name, spot in holds] == [(f"Cling at {n}″", n * 100) for n in (1, 2, 3)]


def test_a_route_shows_where_each_result_ends():
    scene = active_at(at(2), strip("rough", 3, 5))
    drawing = aiming.draw(scene, {"offer": "move", "answer": json.dumps([at(8)])})
    assert {text: x for x, _, text, _ in drawing.notes} == {"leap 2″": 400, "Fail": 300, "Pass": 600, "Nailed It": 800}


def test_a_teardrop_is_drawn_from_the_base_to_its_length():
    corners = [tuple(map(int, pair.split(","))) for pair in aiming.outline(Teardrop(model(2), at(6))).split()]
    assert (min(corners), max(corners)) == ((250, 1000), (1050, 1000))


@pytest.mark.parametrize("junk", ["", "{", "[[1]]", "[[1,2,99999]]", '{"path": 3}', "[" * 5000, "9" * 5000, "\u00b2"])
def test_a_malformed_query_draws_nothing(junk):
    scene = active_at(at(2))
    for offer in ("move", "manoeuvre", "nothing"):
        assert aiming.draw(scene, {"offer": offer, "answer": junk}) == aiming.Drawing()
        assert places.meant(scene, {"offer": offer, "x": junk, "y": "1", "ceiling": "1"}) == []
    assert read_table(PAGES.file(scene, "table.json")[1]) == scene.view.table
    assert "<svg" in PAGES.panel(scene, "draft", {"seed": junk})


@pytest.mark.parametrize("scenario", ["assassinate", "grudge_match", "attack_and_defend", "couriers", "scavenger_hunt"])
def test_every_position_and_answer_can_be_drawn_and_names_stay_text(scenario):
    match, rng, drawn = tablewright.new("drowned-earth", seed=2, options={"scenario": scenario}), Random(2), ""
    for thing in (*match.state.models.values(), *match.state.sides.values()):
        thing.name = MARKUP
    for step in range(110):
        if match.over:
            break
        seat = match.waiting[0]
        move = match.suggest(seat) if step % 2 else random_move(match.moves(seat), rng)
        scene = scene_of(match, seat)
        html = PAGES.panel(scene, "aim", {"offer": move[0], "answer": json.dumps(move[1])})
        html += PAGES.panel(scene, "places", {"offer": move[0], "x": "300", "y": "300", "ceiling": "0"})
        if step % 5 == 0:
            html += PAGES.board(scene_of(match, rng.choice((*match.seats, None))), whole)
            html += PAGES.card(scene, rng.choice(list(scene.view.models))) + PAGES.panel(scene, "objectives", {})
        assert MARKUP not in html
        assert not re.search(r"\sstyle=", html)
        drawn += html
        match.play(seat, *move)
    for part in ('class="zone', 'class="token ', 'class="way', 'class="ghost', "&lt;script&gt;x"):
        assert part in drawn


def test_the_objectives_show_a_grudge_to_its_owner_alone():
    match = tablewright.new("drowned-earth", seed=2, demo=True, options={"scenario": "grudge_match"})
    shown = [PAGES.panel(scene_of(match, seat), "objectives", {}).count("Grudge Target") for seat in ("red", None)]
    assert shown == [1, 0]


def test_a_guest_can_change_to_any_ready_made_crew(server):
    files = server.http.get("/crews/drowned-earth/ready").raise_for_status().json()
    assert set(files) == {"Lamplighters", "Reed Stalkers", "Rust Barons", "Mire Choir"}
    match = tablewright.new("drowned-earth", seed=1, options={"scenario": "skirmish"})
    match.play("blue", "own_crew", files["Mire Choir"])
    assert match.state.sides["blue"].name == "Mire Choir"
