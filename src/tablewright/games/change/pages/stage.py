"""The Challenge in progress, or the last one."""

from tablewright.games.change.commitments import side_name
from tablewright.games.change.forecasts import verdict_odds
from tablewright.games.change.state import World
from tablewright.web.kit import Scene


def values(world: World, scene: Scene) -> dict[str, object]:
    contest, chance = world.contest, None
    if contest is not None and contest.sides and contest.won is None:
        odds = verdict_odds(world, contest, *(side.bonus for side in contest.sides))
        chance = odds.chance(lambda verdict: verdict.actor_wins)
    titles = [side_name(world, contest, index) for index in range(len(contest.sides))] if contest else []
    return {"world": world, "contest": contest, "scene": scene, "chance": chance, "titles": titles}
