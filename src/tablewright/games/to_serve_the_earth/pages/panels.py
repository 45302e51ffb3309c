"""What stands around the map: where the episode is, the dice on the table, and the council's choices."""

from typing import Any

from tablewright.games.to_serve_the_earth import attempts, council, pools, rolls
from tablewright.games.to_serve_the_earth.state import Phase, World

TRACK = ("Choose the GM", "New trouble", "Faction turn", "Council", "Robots", "Play", "Close")
_GUIDE = {
    Phase.FOUNDING: (-1, "Everybody founds a faction."),
    Phase.MAPPING: (-1, "Place your Outposts, settle contested land, and survey what is yours."),
    Phase.CHOOSING: (0, "Somebody new takes the GM's seat each episode."),
    Phase.DETAILS: (1, "The GM writes on the map."),
    Phase.AGENDA: (2, "Shall the factions take a turn? All must agree."),
    Phase.ACTIONS: (
        2,
        "Explore, cultivate, then build: Growth facilities are how a faction grows. Tap a hex to read it.",
    ),
    Phase.GROWTH: (2, "Each faction tries to raise a stat."),
    Phase.RECKONING: (2, "Each faction faces the trouble in its land."),
    Phase.CELEBRATION: (2, "Factions with quiet land take a free action."),
    Phase.COUNCIL: (3, "Choose this episode's story. The amber numbers count the map problems on or beside a hex."),
    Phase.CASTING: (4, "Everybody but the GM sends a robot."),
    Phase.PLAY: (5, "The GM frames scenes, and players say what their robots try. Karma buys a friend's Problems."),
    Phase.CLOSING: (6, "Spend Consequences, bad and good."),
}
_CLUSTERS_LISTED = 5


def heading(world: World) -> dict[str, Any]:
    step, guide = _GUIDE[world.phase]
    return {"episode": world.episode, "track": TRACK, "step": step, "guide": guide}


def tray(world: World) -> dict[str, Any]:
    casts = [
        (cast, rolls.verdict(cast.pool, cast.victories, cast.kept), rolls.result(cast.pool, cast.victories, cast.kept))
        for cast in world.casts
    ]
    return {"casts": casts, "sides": world.sides, "itemised": pools.itemised}


def story(world: World) -> dict[str, Any]:
    votes, clusters = list(world.votes.values()), []
    if world.phase is Phase.COUNCIL:
        ranked = sorted(council.candidates(world).items(), key=lambda item: (-votes.count(item[0]), -item[1]))
        clusters = [
            (at, votes.count(at), council.problems_near(world, at), council.cautions(world, at))
            for at, _ in ranked[:_CLUSTERS_LISTED]
        ]
    return {
        "clusters": clusters,
        "mission": world.mission,
        "where": world.place(world.mission.at).name if world.mission else "",
        "threat": council.threat(world),
        "problems": council.mission_problems(world),
        "cast": attempts.cast_of(world),
    }
