"""The pages from which staff repair a match. Each says what will happen, and asks for a reason."""
