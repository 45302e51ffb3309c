"""Knights + Rifles: a detailed role-playing game for any era."""
