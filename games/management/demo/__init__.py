"""What `manage.py demo` fills a site with."""
