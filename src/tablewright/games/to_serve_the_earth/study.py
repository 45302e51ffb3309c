"""To Serve the Earth in the lab: how far the world has been mended, and how the factions stand."""

from collections.abc import Mapping

from tablewright.engine.study import Study
from tablewright.games.to_serve_the_earth.hexes import Stage
from tablewright.games.to_serve_the_earth.state import World


class WorldStudy(Study[World]):
    def measures(self, state: World) -> Mapping[str, float]:
        players, land = state.players.values(), state.hexes.values()
        return {
            "Episodes": state.episode,
            "Hexes cultivated or civilized": sum(one.stage >= Stage.CULTIVATED for one in land),
            "Problems on the map": sum(len(one.problems) for one in land),
            "Sum of a faction's stats": sum(player.faction.strength for player in players) / len(players),
            "Karma, for each player": sum(player.karma for player in players) / len(players),
            "Darma, for each player": sum(player.darma for player in players) / len(players),
        }
