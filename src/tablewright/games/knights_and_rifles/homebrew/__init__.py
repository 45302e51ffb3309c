"""What a table adds to the catalogue, or changes in it."""
