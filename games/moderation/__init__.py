"""Judging reports, and who may judge them."""
