"""Bots, simulation and the conformance suite."""
