from itertools import permutations

import pytest

from tablewright.games.drowned_earth.terrain import (
    Figure,
    Kind,
    Mix,
    Stance,
    Table,
    advice,
    generate,
    levels,
    look,
    stance_at,
)
from tablewright.games.drowned_earth.terrain.advice import open_patches, patch
from tablewright.games.drowned_earth.terrain.survey import box_of
from tests.games.drowned_earth.terrain.scenery import strip, table


@pytest.mark.parametrize(("seed", "width"), [*((seed, 3600) for seed in range(12)), (1, 4800), (2, 4800)])
def test_a_generated_table_follows_the_advice_with_room_for_crews_and_a_marker(seed, width):
    city, person = generate(seed, width, 3600), Figure("", (0, 0, 0))
    assert advice(city) == []
    assert {Kind.FLOOR, Kind.WALL, Kind.FOLIAGE, Kind.WATER} <= {piece.kind for piece in city.pieces}
    assert stance_at(city, person, (width // 2, 1800, 0)) is Stance.STANDING
    for xs in (range(60, 560, 120), range(width - 60, width - 560, -120)):
        for ys in (range(60, 560, 120), range(3540, 3040, -120)):
            stances = [stance_at(city, person, (x, y, 0)) for x in xs for y in ys]
            assert Stance.SWIMMING not in stances
            assert stances.count(Stance.STANDING) >= 8


def test_a_seed_always_gives_the_same_table_and_another_seed_another():
    assert generate.__wrapped__(5) == generate.__wrapped__(5) != generate(6)


def test_a_bare_table_with_one_tower_is_warned_about_on_every_count():
    notes = advice(table(strip("ruin", 10, 16, 6, north=10, south=16)))
    for note, words in zip(
        notes, ("Terrain covers", "Water covers 0%", "no cover", "clear across", "tall"), strict=True
    ):
        assert words in note


def test_a_table_can_be_asked_to_be_drier_and_more_open():
    def amounts(mix):
        pieces = [piece for seed in range(3) for piece in generate(seed, mix=mix).pieces]
        return sum(piece.kind == "water" for piece in pieces), sum(
            piece.kind.solid and piece.top > 150 for piece in pieces
        )

    (water, walls), (_, usual) = amounts(Mix(30, 20, 0)), amounts(Mix())
    assert (water, walls < usual < amounts(Mix(50, 50))[1]) == (0, True)


def spots(city, step, id):
    person, along = Figure(id, (0, 0, 0)), range(step // 2, 3600, step)
    places = [(x, y, z) for x in along for y in along for z in levels(city, x, y)]
    return [person.moved(place) for place in places if stance_at(city, person, place)]


@pytest.mark.parametrize("seed", range(3))
def test_no_place_has_a_clear_view_of_half_the_ground_and_no_tower_sees_it_all(seed):
    city = generate(seed)
    ground = [one for one in spots(city, 400, "target") if not one.at[2]]
    for viewer in spots(city, 300, "viewer"):
        sights = [look(city, viewer, target, [], []) for target in ground]
        assert sum(sight.seen and not (sight.hard or sight.soft) for sight in sights) < len(ground) / 2
        assert sum(sight.seen for sight in sights) < len(ground) * 0.9


@pytest.mark.parametrize("seed", range(6))
def test_a_city_has_towers_in_each_half_low_scatter_and_gaps_for_both_kinds_of_leap(seed):
    pieces = generate(seed).pieces
    towers = [piece for piece in pieces if piece.kind is Kind.FLOOR and piece.top >= 600]
    assert len(towers) >= 3
    assert {tower.x < 1800 for tower in towers} == {tower.y < 1800 for tower in towers} == {False, True}
    assert all(piece.top - piece.bottom < 150 for piece in pieces if piece.kind is Kind.CRATE)
    decks = [box_of(piece) for piece in pieces if piece.top == 300 and min(piece.length, piece.width) > 200]
    gaps = [min(one.outside(*corner) for corner in other.corners()) for one, other in permutations(decks, 2)]
    assert any(100 < gap <= 400 for gap in gaps) and any(400 < gap <= 600 for gap in gaps)


def test_open_patches_come_from_west_to_east_and_heed_new_cover():
    bare = Table(1200, 1200)
    # On 12 by 12, a patch of 7 by 7 can begin at 0 to 5 each way. These two leave (0, 5), (4, 0) and (5, 0).
    cover = [patch(bare, range(3, 4), range(4, 5)) | patch(bare, range(7, 8), range(7, 8))]
    found = open_patches(bare, lambda: cover[0])
    assert [next(found), next(found)] == [(0, 5), (4, 0)]
    cover[0] |= patch(bare, range(11, 12), range(1))
    assert list(found) == []
