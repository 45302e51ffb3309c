"""The modules that add to `hooks` and that nothing else needs to import."""

from tablewright.games.knights_and_rifles import adventuring, aftermath
from tablewright.games.knights_and_rifles.characters import quirks, wealth
from tablewright.games.knights_and_rifles.damage import effects as damage_effects
from tablewright.games.knights_and_rifles.tasks import effects, negotiation

LOADED = (adventuring, aftermath, quirks, wealth, damage_effects, effects, negotiation)
