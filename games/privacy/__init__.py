"""What matches add to a copy of a player's data, and what becomes of them when the account is deleted."""
