"""The Drowned Earth, a skirmish game by James Baldwin."""

from tablewright.games.drowned_earth.game import DrownedEarth

__all__ = ["DrownedEarth"]
