"""Template tags for clocks and for admin's front page."""
