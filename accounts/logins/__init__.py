"""Whose each session is. Django keeps that inside a session's signed data, where no query can ask for it."""
