"""The pages of matches. Each parses a request, calls one function and renders."""
