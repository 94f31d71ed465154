"""The forms of signing up, logging in and the settings, and what all forms share."""
