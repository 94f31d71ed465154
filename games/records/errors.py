class BadRecord(ValueError):
    """A file is no record, or a record is not true. The message is one sentence, and may quote the file."""
