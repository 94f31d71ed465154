"""Everything about matches, from the rules to the pages."""
