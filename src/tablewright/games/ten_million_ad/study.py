"""10 Million A.D. in the lab: how the war stands, and what it has cost the squad."""

from collections.abc import Mapping

from tablewright.engine.study import Study
from tablewright.games.ten_million_ad.state import War


class WarStudy(Study[War]):
    def measures(self, state: War) -> Mapping[str, float]:
        squad = state.members
        ties = [tie.rating for pc in squad for tie in pc.trust.values()]
        return {
            "The planet's meter": state.planet,
            "Campaigns decided": len(state.past),
            "Campaigns won": sum(campaign.won for campaign in state.past),
            "Scenes": state.scene,
            "Lines marked, for each character": sum(len(pc.marked) for pc in squad) / max(1, len(squad)),
            "Mean Trust": sum(ties) / max(1, len(ties)),
        }
