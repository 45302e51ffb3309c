"""CHANGE in the lab: what has become of the societies. A figure is the mean over the groups, unless it says not."""

from collections.abc import Mapping

from tablewright.engine.study import Study
from tablewright.games.change.state import Column, Rank, World

_WORTH = {Rank.GREAT: 2, Rank.GOOD: 1, Rank.NEUTRAL: 0, Rank.POOR: -1, Rank.BAD: -2}


class WorldStudy(Study[World]):
    def measures(self, state: World) -> Mapping[str, float]:
        cells, groups = list(state.cells()), len(state.groups)
        worth = [sum(_WORTH[cell.trait.rank] for cell in group.cells()) for group in state.groups.values()]
        return {
            **{f"{c.title()} traits": sum(cell.column is c for cell in cells) / groups for c in Column},
            "Pluses less minuses": sum(worth) / groups,
            "Gap from best group to worst": max(worth) - min(worth),
            "Institutions": sum(len(group.institutions) for group in state.groups.values()) / groups,
            "Arena Segments in the world": sum(len(arena.segments) for arena in state.arenas),
        }
