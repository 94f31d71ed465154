"""The pages of a player's decks."""
