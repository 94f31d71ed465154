"""Warnings, mutes, suspensions and bans: who may impose them, how they combine, and how the player is told."""
