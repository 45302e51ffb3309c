"""The GM's people, creatures and things, and how a fight with them would go."""
