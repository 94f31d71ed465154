"""Players and their preferences. This app knows nothing of games."""
