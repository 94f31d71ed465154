"""What players write beside the game: chat, notes and reports. None of it changes a match."""
