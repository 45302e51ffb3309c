import pytest

from tablewright.games.knights_and_rifles.vehicles import motion
from tablewright.games.knights_and_rifles.vehicles.motion import Salvo, Surroundings, Wind


def vehicle(key, *fits):
    return motion.fitted_out(f"vehicles/{key}", fits)


@pytest.mark.parametrize(
    ("key", "around", "speed"),
    [
        ("sedan", Surroundings(), 140),
        ("sedan", Surroundings(road=False), 17),
        ("wagon", Surroundings(), 21),
        ("main-battle-tank", Surroundings(road=False), 60),
        *(
            ("frigate", Surroundings(wind=Wind.at(angle)), speed)
            for angle, speed in ((0, 0), (45, 6), (90, 24), (180, 18))
        ),
    ],
)
def test_top_speed(key, around, speed):
    assert motion.top_speed(vehicle(key), around) == speed


def test_a_frigate_in_long_turns():
    ship = motion.in_use(vehicle("frigate"), Surroundings(long_turns=True))
    assert (ship.move, ship.acceleration, ship.deceleration) == (60, 50, 25)


@pytest.mark.parametrize(
    ("reload", "salvos"),
    [
        (1, [Salvo(3), Salvo(5), Salvo(10)]),
        (10, [Salvo(1), Salvo(2), Salvo(3)]),
        (20, [Salvo(1, 1), Salvo(1), Salvo(1, pair=True)]),
        (100, [Salvo(1, 9), Salvo(1, 4), Salvo(1, 2)]),
        (400, [Salvo(1, 39), Salvo(1, 19), Salvo(1, 12)]),
    ],
)
def test_fire_in_long_turns(reload, salvos):
    assert [motion.long_salvo(reload, 1, weapons) for weapons in (1, 2, 3)] == salvos


def test_gravity():
    high = Surroundings(gravity="high")
    sedan = motion.in_use(vehicle("sedan"), high)
    assert (sedan.move, sedan.deceleration) == (17, 40)
    assert [motion.in_use(vehicle("space-shuttle"), around).acceleration for around in (high, Surroundings())] == [
        100,
        150,
    ]
    assert not motion.works(vehicle("assault-helicopter"), "high")
    assert motion.works(vehicle("grav-car"), "ultra-high")


def test_acceleration_halves_above_twice_move_and_a_slope_adds():
    assert [motion.most_acceleration(vehicle("sedan"), speed, Surroundings(), 3) for speed in (70, 71)] == [13, 8]


def test_the_run_before_a_turn():
    assert [motion.run_before_turning(vehicle("sedan"), speed) for speed in (35, 36, 105, 140)] == [6, 12, 24, 60]
    assert [motion.run_before_turning(vehicle("motorboat"), speed) for speed in (4, 40)] == [None, 15]


@pytest.mark.parametrize(
    ("rise", "result"),
    [
        (25, (-25, False)),
        (50, (-50, False)),
        (51, (-100, True)),
        (-20, (0, False)),
        (-21, (50, True)),
        (-101, (100, True)),
    ],
)
def test_climbing_and_diving(rise, result):
    assert motion.climb(vehicle("assault-helicopter"), 200, rise) == result


def test_a_collision_adds_the_lesser_brawn():
    assert [motion.collision_impact(speed, 14, 8) for speed in (9, 55, 250)] == [12, 16, 28]


def test_variants():
    shuttle = vehicle("space-shuttle", "Military", "FTL 2")
    assert (shuttle.expense, shuttle.ftl, shuttle.force_field.armor, len(shuttle.weapons)) == (14, 2, 53, 3)
    assert not vehicle("space-shuttle").weapons
    assert motion.top_speed(vehicle("longship", "Under oars"), Surroundings(wind=Wind.AHEAD)) == 12


def test_travel_speed_and_range():
    assert [motion.travel_speed(vehicle("sedan"), mode) for mode in ("economical", "fast", "off-road")] == [70, 105, 17]
    assert [motion.range_km(vehicle(key), "fast") for key in ("sedan", "motorboat", "wagon")] == [100, 200, None]
    assert motion.travel_speed(vehicle("space-shuttle"), "newtonian") == 2_000_000
