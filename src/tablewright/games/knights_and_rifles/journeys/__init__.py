"""The land and its weather, and travelling and living in it day by day."""
