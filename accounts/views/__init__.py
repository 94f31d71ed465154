"""A player's own pages: access, settings, blocks, data and standing."""
