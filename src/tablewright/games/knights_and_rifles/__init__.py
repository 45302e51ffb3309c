"""Knights + Rifles: a detailed role-playing game for any era."""

from tablewright.games.knights_and_rifles.game import KnightsAndRifles

__all__ = ["KnightsAndRifles"]
