"""Damage, conditions, and the clock that runs whatever repeats or expires."""
