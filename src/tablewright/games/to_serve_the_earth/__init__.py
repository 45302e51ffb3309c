"""To Serve the Earth, a game of robots and their factions by Chris Andrews."""

from tablewright.games.to_serve_the_earth.game import ToServeTheEarth

__all__ = ["ToServeTheEarth"]
