"""Who may sign up, and under which name."""
