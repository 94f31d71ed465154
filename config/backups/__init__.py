"""A backup is a folder: the database, as its own tools copy it, and the secret key. docs/backups.md is the manual."""
