"""Personal tokens, with which a program acts for a player."""
