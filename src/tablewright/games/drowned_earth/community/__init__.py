"""Reading the community's BattleScribe files."""
