"""Tasks: their records, their arithmetic, and the one interpreter that runs them."""
