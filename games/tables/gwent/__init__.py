"""Gwent's table: its page, cards, log, letters and deck builder."""
