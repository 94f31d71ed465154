"""Outgoing mail, from a row in the outbox to the mail server. `replies` is the way back in."""
