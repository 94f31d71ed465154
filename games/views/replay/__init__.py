"""A match afterwards: its replay, the graph of its scores, and its record."""
