"""Template filters about players."""
