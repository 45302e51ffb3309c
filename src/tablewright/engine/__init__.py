"""Prompts, dice, odds and the running match. It does no I/O and knows no game."""
