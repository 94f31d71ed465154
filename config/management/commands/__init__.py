"""`serve`, which runs the whole site in one process, and `proxy_pages`."""
