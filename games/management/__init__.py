"""Commands about matches and mail, and the demo."""
