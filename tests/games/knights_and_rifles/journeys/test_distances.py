from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.catalogue.shelves import ORBITS
from tablewright.games.knights_and_rifles.catalogue.vehicles import Going
from tablewright.games.knights_and_rifles.journeys import distances


def test_a_journey_takes_the_newest_transport_and_the_quicker_reading():
    sedan = next(row for row in distances.transports(Period.LATE_ATOMIC) if row.vehicle == "Sedan")
    times = [distances.journey_time(sedan, Going.ROAD, km) for km in (20, 110, 130, 50_000)]
    assert times == ["15 minutes", "2 hours", "3 hours", None]
    assert distances.journey_time(sedan, Going.WATER, 5) is None


def test_leaving_a_planet():
    assert [distances.escape_turns("medium", a) for a in (100, 200, 300, 400)] == [200, 100, 67, 50]
    assert (distances.turns_to_leave("medium", 200), distances.turns_to_leave("huge", 200)) == (137, None)
    assert all(
        distances.escape_turns(size, row.acceleration) == n for row in ORBITS.rows for size, n in row.escape.items()
    )


def test_between_planets_and_stars():
    assert [distances.between_planets(200, size, "inner", 2) for size in (4, 5)] == ["80 days", "10 days"]
    assert [distances.ftl_hours(500, ftl) for ftl in (1, 2, 3)] == [500, 250, 167]
