"""A whole game in a few files, written as a model. The site itself knows nothing of it.

Throw a die as often as you dare. Each throw adds to the pot, but a one empties it and ends your turn. Bank the pot to
keep it. The first to bank the goal wins.
"""
