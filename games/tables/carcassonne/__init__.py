"""Carcassonne's table: its page, art, log and letters."""
