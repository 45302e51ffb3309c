"""Every table of the game as typed data, and the ways to search it and add to it."""
