"""Battle: turns, movement, attacks and hits."""
