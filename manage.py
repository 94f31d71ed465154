#!/usr/bin/env python
"""Turnpost's command line: `manage.py serve` runs the site, `manage.py help` lists the rest."""

from config.cli import main

if __name__ == "__main__":
    main()
