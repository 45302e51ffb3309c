"""CHANGE, a worldbuilding game by Daumantas Lipskis."""

from tablewright.games.change.game import Change

__all__ = ["Change"]
