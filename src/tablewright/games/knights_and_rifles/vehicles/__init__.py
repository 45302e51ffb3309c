"""Vehicles, mounts and spacecraft: driving, gunnery and damage."""
