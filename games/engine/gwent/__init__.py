"""The rules of Gwent."""
