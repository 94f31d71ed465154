"""The site's speed, measured over HTTP on gunicorn, PostgreSQL and Redis. docs/performance.md has the method."""
