"""Characters: strengths and restrictions, derived values, building and improving them."""
