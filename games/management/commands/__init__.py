"""`demo`, `receive_mail` and `verify_matches`."""
