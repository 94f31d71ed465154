"""Incoming mail: from the bytes of a reply to a move, and the answer that it is owed."""
