"""What staff can do to a match. Each repair takes a reason for the players, and the `stamp` that its author saw."""
