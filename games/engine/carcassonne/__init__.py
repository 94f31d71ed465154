"""Carcassonne: the base game, and in `expansions` one file for each addition to it."""
